// The codes on medicine packs: GS1 DataMatrix, the German PPN, and China's traceability number.
import { type IsoDate, isoDate } from "./dates.ts";
import { isValidGtin } from "./identifiers.ts";

export const GROUP_SEPARATOR = "\x1D";

export interface Pack {
  /** A GTIN of 14 digits, or a PPN. */
  product?: string;
  lot?: string;
  /** A month where the code gives the day as 00. */
  expiry?: IsoDate;
}

export type Code =
  | { kind: "trace" }
  | { kind: "unknown" }
  /** `pack` is what the standard makes of it. `others` are what it may be if the scanner dropped its separators. */
  | { kind: "pack"; pack?: Pack; others: Pack[] };

// biome-ignore format: application identifiers, with the length of their value or its limit
const FIELDS: { id: RegExp; length: number; isVariable?: true; isText?: true }[] = [
  { id: /^00/, length: 18 }, { id: /^0[12]/, length: 14 }, { id: /^1[123567]/, length: 6 }, { id: /^20/, length: 2 },
  { id: /^(10|21|22|71\d)/, length: 20, isVariable: true, isText: true }, { id: /^3[07]/, length: 8, isVariable: true },
  { id: /^(24[01]|90)/, length: 30, isVariable: true, isText: true }, { id: /^9[1-9]/, length: 90, isVariable: true, isText: true },
  { id: /^3[1-6]\d\d/, length: 6 }, { id: /^7003/, length: 10 },
];
/** Only these are looked for where a separator may be missing. The rarer ones would fit anywhere. */
const USUAL_ID = /^(01|10|11|17|21|71\d)/;
const MAX_LENGTH = 300;

function dateOf(digits: string): IsoDate | undefined {
  const day = Number(digits.slice(4));
  return /^\d{6}$/.test(digits)
    ? isoDate(2000 + Number(digits.slice(0, 2)), Number(digits.slice(2, 4)), day || undefined)
    : undefined;
}

function isValid(id: string, value: string, isText?: boolean): boolean {
  if (id === "01" || id === "02") return isValidGtin(value);
  if (/^1[123567]$/.test(id)) return dateOf(value) !== undefined;
  return isText ? /^[!-z]+$/.test(value) : /^\d+$/.test(value);
}

type Values = Record<string, string>;

/** Every way to read `text` to its end. With `mayCut`, a variable field may also end where no separator says so. */
function* readings(text: string, values: Values, mayCut: boolean): Generator<Values> {
  if (text === "") return yield values;
  if (text.startsWith(GROUP_SEPARATOR)) return yield* readings(text.slice(1), values, mayCut);
  const field = FIELDS.find(({ id }) => id.test(text));
  const id = field?.id.exec(text)?.[0];
  if (!field || !id || id in values) return;
  const rest = text.slice(id.length);
  const whole = field.isVariable ? (rest.split(GROUP_SEPARATOR)[0] ?? "").length : field.length;
  for (let length = Math.min(whole, field.length); length > 0; length--) {
    const isEnd = length === whole || (mayCut && field.isVariable && USUAL_ID.test(rest.slice(length)));
    const value = rest.slice(0, length);
    if (isEnd && value.length === length && isValid(id, value, field.isText))
      yield* readings(rest.slice(length), { ...values, [id]: value }, mayCut);
  }
}

const packOf = (values: Values): Pack => ({
  product: values["01"] ?? values["02"],
  lot: values["10"],
  expiry: dateOf(values["17"] ?? ""),
});

/** ISO 15434: `[)>`, a format, then fields that each start with their identifier. */
function ppnCode(text: string): Code {
  const fields = text.split(GROUP_SEPARATOR).map((field) => field.replace(/\p{Cc}/gu, ""));
  const value = (id: string) => fields.find((field) => field.startsWith(id))?.slice(id.length);
  const product = value("9N") ?? value("8P");
  return {
    kind: "pack",
    pack: product ? { product, lot: value("1T"), expiry: dateOf(value("D") ?? "") } : undefined,
    others: [],
  };
}

export function readCode(scanned: string): Code {
  if (scanned.length > MAX_LENGTH) return { kind: "unknown" };
  // A scanner may put the symbology first, and stand-ins where its keyboard has no separator.
  const text = scanned
    .trim()
    .replace(/^\][A-Za-z]\d/, "")
    .replace(/<GS>|\{GS\}|[␝↔~|^]/g, GROUP_SEPARATOR);
  if (text.startsWith("[)>")) return ppnCode(text);
  const isBracketed = /^\(\d{2,4}\)/.test(text);
  const plain = isBracketed ? text.replace(/ ?\((\d{2,4})\) ?/g, `${GROUP_SEPARATOR}$1`) : text;
  if (/^[1-9]\d{19}$/.test(plain)) return { kind: "trace" };
  if (isValidGtin(plain)) return { kind: "pack", pack: { product: plain.padStart(14, "0") }, others: [] };
  const packsOf = (mayCut: boolean) => [...readings(plain, {}, mayCut)].map(packOf).filter(({ product }) => product);
  const [pack] = packsOf(false);
  const hasSeparators = isBracketed || plain.includes(GROUP_SEPARATOR, 1);
  const others = hasSeparators
    ? []
    : packsOf(true).filter(({ lot, expiry }) => lot !== pack?.lot || expiry !== pack?.expiry);
  return pack || others.length > 0 ? { kind: "pack", pack, others } : { kind: "unknown" };
}
