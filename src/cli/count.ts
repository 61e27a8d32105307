export const count = (number: number, thing: string) => `${number} ${thing}${number === 1 ? "" : "s"}`;
