import type { Slip } from "../support/slips.ts";

export const doubtful = (value: string, more = {}) =>
  ({ value, state: "doubtful", reason: "unclearPrint", ...more }) as const;

export function receipt(merchant: string, fields: Slip["fields"] = {}, more: Partial<Slip> = {}): Slip {
  const isInDoubt = Object.values(fields).some((cell: any) => cell?.state === "doubtful");
  return {
    fields: { merchant, date: "2026-03-04", currency: "USD", total: "12.00", ...fields },
    status: isInDoubt ? "review" : "ready",
    ...more,
  };
}

export const CAFE = receipt(
  "Corner Cafe",
  {
    date: doubtful("2026-03-04", { reason: "dateOrderUnknown", runnersUp: [{ value: "2026-04-03", boxes: [] }] }),
    subtotal: { value: "10.00", state: "proven", reason: "sumsAgree" },
    tax: "2.00",
    total: doubtful("72.00"),
  },
  {
    items: [
      { name: "Soup", total: "6.00" },
      { name: "Bread", total: "4.00" },
    ],
    taxes: [{ rate: "20", net: "10.00", amount: "2.00" }],
    text: "Card paid\t12.00\nThe Corner Cafe Ltd",
  },
);
