// Identifiers that carry a check digit. The rules are restated from python-stdnum's documentation of each scheme.

const weigh = (digits: string, weights: readonly number[]) =>
  weights.reduce((total, weight, index) => total + weight * Number(digits[index]), 0);

function luhnSum(digits: string): number {
  const doubled = (digit: number) => (digit > 4 ? digit * 2 - 9 : digit * 2);
  return [...digits]
    .reverse()
    .reduce((total, digit, index) => total + (index % 2 ? doubled(Number(digit)) : Number(digit)), 0);
}

export const passesLuhn = (digits: string) => luhnSum(digits) % 10 === 0;

function mod97(text: string): number {
  return Number(BigInt(text.replace(/[A-Z]/g, (letter) => String(letter.charCodeAt(0) - 55))) % 97n);
}

/** ISO 7064 MOD 11,10, over a number with its check digit. */
function passesMod11And10(digits: string): boolean {
  const product = [...digits.slice(0, -1)].reduce((p, digit) => (((Number(digit) + p) % 10 || 10) * 2) % 11, 10);
  return (11 - product) % 10 === Number(digits.at(-1));
}

const CREDIT_CODE_ALPHABET = "0123456789ABCDEFGHJKLMNPQRTUWXY";
const CREDIT_CODE_WEIGHTS = [1, 3, 9, 27, 19, 26, 16, 17, 20, 29, 25, 13, 8, 24, 10, 30, 28];

function passesCreditCode(code: string): boolean {
  const total = CREDIT_CODE_WEIGHTS.reduce(
    (s, weight, i) => s + weight * CREDIT_CODE_ALPHABET.indexOf(code.charAt(i)),
    0,
  );
  return CREDIT_CODE_ALPHABET[(31 - (total % 31)) % 31] === code[17];
}

function passesSpanish(id: string): boolean {
  if (/^\d/.test(id)) return "TRWAGMYFPDXBNJZSQVHLCKE"[Number(id.slice(0, 8)) % 23] === id[8];
  const check = (10 - (luhnSum(`${id.slice(1, 8)}0`) % 10)) % 10;
  return id[8] === String(check) || id[8] === "JABCDEFGHI"[check];
}

function passesIrish(id: string): boolean {
  const letters = "WABCDEFGHIJKLMNOPQRSTUV";
  return letters[(weigh(id, [8, 7, 6, 5, 4, 3, 2]) + 9 * Math.max(0, letters.indexOf(id[8] ?? "W"))) % 23] === id[7];
}

function passesBritish(id: string): boolean {
  const rest = weigh(id, [8, 7, 6, 5, 4, 3, 2, 10, 1]) % 97;
  return rest === 0 || (!id.startsWith("0") && (rest === 42 || rest === 55));
}

type Scheme = readonly [shape: RegExp, passes: (id: string) => boolean];

/** By country, each without its country prefix. */
// biome-ignore format: a table
const TAX_ID_SCHEMES: Record<string, Scheme> = {
  AT: [/^U\d{8}$/, (id) => (((6 - luhnSum(id.slice(1, 8))) % 10) + 10) % 10 === Number(id[8])],
  AU: [/^\d{11}$/, (id) => (weigh(id, [10, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19]) - 10) % 89 === 0],
  BE: [/^[01]\d{9}$/, (id) => (Number(id.slice(0, 8)) + Number(id.slice(8))) % 97 === 0],
  CH: [/^E\d{9}$/, (id) => weigh(id.slice(1), [5, 4, 3, 2, 7, 6, 5, 4, 1]) % 11 === 0],
  CN: [/^[1-9Y][0-9A-HJ-NP-RTUWXY]{17}$/, passesCreditCode],
  CZ: [/^\d{8}$/, (id) => (11 - (weigh(id, [8, 7, 6, 5, 4, 3, 2]) % 11)) % 10 === Number(id[7])],
  DE: [/^[1-9]\d{8}$/, passesMod11And10],
  DK: [/^\d{8}$/, (id) => weigh(id, [2, 7, 6, 5, 4, 3, 2, 1]) % 11 === 0],
  ES: [/^([A-HJNP-SUVW]\d{7}[\dA-J]|\d{8}[A-Z])$/, passesSpanish],
  FI: [/^\d{8}$/, (id) => weigh(id, [7, 9, 10, 5, 8, 4, 2, 1]) % 11 === 0],
  FR: [/^\d{11}$/, (id) => (Number(id.slice(2)) * 100 + 12) % 97 === Number(id.slice(0, 2))],
  GB: [/^\d{9}(\d{3})?$/, passesBritish],
  HR: [/^\d{11}$/, passesMod11And10],
  IE: [/^\d{7}[A-W]{1,2}$/, passesIrish],
  IT: [/^\d{11}$/, passesLuhn],
  KR: [/^\d{10}$/, (id) => (weigh(id, [1, 3, 7, 1, 3, 7, 1, 3, 5, 1]) + Math.floor(Number(id[8]) / 2)) % 10 === 0],
  NL: [/^\d{9}B\d\d$/, (id) => weigh(id, [9, 8, 7, 6, 5, 4, 3, 2, -1]) % 11 === 0 || mod97(`NL${id}`) === 1],
  PL: [/^\d{10}$/, (id) => weigh(id, [6, 5, 7, 2, 3, 4, 5, 6, 7]) % 11 === Number(id[9])],
  PT: [/^[1-9]\d{8}$/, (id) => ((11 - (weigh(id, [9, 8, 7, 6, 5, 4, 3, 2]) % 11)) % 11) % 10 === Number(id[8])],
  SE: [/^\d{10}(01)?$/, (id) => passesLuhn(id.slice(0, 10))],
};

/** Capitals and digits only, so that two printings of one identifier compare equal. */
export function compactIdentifier(text: string): string {
  return text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z\d]/g, "");
}

/** The country whose check the tax id passes: the one in its prefix, or else `country`. */
export function countryOfTaxId(text: string, country = ""): string | undefined {
  const id = compactIdentifier(text).replace(/^XI/, "GB");
  const hasPrefix = id.slice(0, 2) in TAX_ID_SCHEMES;
  const [issuer, body] = hasPrefix ? [id.slice(0, 2), id.slice(2)] : [country, id];
  const [shape, passes] = TAX_ID_SCHEMES[issuer] ?? [];
  return shape?.test(body) && passes?.(body) ? issuer : undefined;
}

export function isValidTaxId(text: string, country?: string): boolean {
  return countryOfTaxId(text, country) !== undefined;
}

export function isValidGtin(code: string): boolean {
  if (!/^(\d{8}|\d{12,14})$/.test(code)) return false;
  return [...code].reverse().reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 3 : 1), 0) % 10 === 0;
}

export function isValidIban(text: string): boolean {
  const iban = compactIdentifier(text);
  return /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(iban) && mod97(iban.slice(4) + iban.slice(0, 4)) === 1;
}

/** A Chinese drug approval number has a fixed shape and no check digit. */
export const DRUG_APPROVAL = /国药准字 ?(?:[HZS][JC]?|[JBCFT])\d{8}/;

/** Fills the `?` in `pattern` with the character that makes it valid, if any does: `DE13669597?` gives `DE136695976`. */
export function withCheckDigit(pattern: string, isValid: (id: string) => boolean): string | undefined {
  return [..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    .map((character) => pattern.replace("?", character))
    .find((id) => isValid(id));
}
