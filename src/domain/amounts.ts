// Amounts as people print and type them, to the normal form of `money.ts`.
import { type Amount, isZero } from "./money.ts";

export type DecimalMark = "." | ",";

/** What a printed amount is when a point is the decimal mark, and when a comma is. They differ only for `1.234`. */
export type AmountReadings = Record<DecimalMark, Amount>;

const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Za-z]{2,3}\.?|zł|Kč|[元원円R])`;
const FIGURE = String.raw`[.,]?\d(?:[\d.,' ]*\d)?(?:[.,](?:-{1,2})?)?`;
const AMOUNT = new RegExp(
  `^(?<before>[-+( ]*(?:${CURRENCY})?[-+( ]*)(?<figure>${FIGURE})(?<after>[-+) ]*(?:${CURRENCY})?[-+) ]*)$`,
  "u",
);
// Thousands, or the Indian lakh: 1,234,567 and 12,34,567.
const GROUPED = /^[1-9]\d{0,2}(?:(?<mark>[.,' ])\d{2,3}(?:\k<mark>\d{2,3})*)$(?<=\D\d{3})/;

function normalForm(whole: string, fraction: string, isMinus: boolean): Amount {
  const digits = whole.replace(/\D/g, "").replace(/^0+/, "") || "0";
  const amount = fraction ? `${digits}.${fraction}` : digits;
  return isMinus && !isZero(amount) ? `-${amount}` : amount;
}

/** Reads digits with grouping and a decimal mark, and nothing else. */
export function figureReadings(figure: string, isMinus = false): AmountReadings | undefined {
  const both = (amount: Amount) => ({ ".": amount, ",": amount });
  if (/^\d+$/.test(figure)) return both(normalForm(figure, "", isMinus));
  const [, whole = "", mark, fraction = ""] = /^(.*)([.,])(\d*)$/.exec(figure) ?? [];
  const isDecimal = mark !== undefined && !whole.includes(mark) && (/^\d*$/.test(whole) || GROUPED.test(whole));
  const decimal = isDecimal ? normalForm(whole, fraction, isMinus) : undefined;
  const grouped = GROUPED.test(figure) ? normalForm(figure, "", isMinus) : undefined;
  if (decimal && grouped) return mark === "." ? { ".": decimal, ",": grouped } : { ".": grouped, ",": decimal };
  const only = decimal ?? grouped;
  return only === undefined ? undefined : both(only);
}

/** Accepts a currency on either side, and a minus before, after, or as brackets. */
export function amountReadings(text: string): AmountReadings | undefined {
  const plain = text
    .normalize("NFKC")
    .replace(/[−–—‐]/g, "-")
    .replace(/[’´`]/g, "'")
    .trim();
  const { before = "", figure, after = "" } = AMOUNT.exec(plain)?.groups ?? {};
  if (figure === undefined) return undefined;
  const isMinus = `${before}${after}`.includes("-") || (before.includes("(") && after.includes(")"));
  return figureReadings(figure.replace(/-+$/, ""), isMinus);
}

/** `decimalMark` only breaks the tie in `1.234`; `43,60` is 43.60 whatever it says. */
export function parseAmount(text: string, decimalMark: DecimalMark = "."): Amount | undefined {
  return amountReadings(text)?.[decimalMark];
}

/** The decimal mark that this one amount shows beyond doubt, if any. */
export function evidentDecimalMark(text: string): DecimalMark | undefined {
  const readings = amountReadings(text);
  if (!readings || readings["."] !== readings[","]) return undefined;
  const last = /([.,])\d+\D*$/.exec(text)?.[1] as DecimalMark | undefined;
  if (!last || readings["."].includes(".")) return last;
  return last === "." ? "," : ".";
}

/** The decimal mark that most of these amounts show, if any do. */
export function commonDecimalMark(texts: Iterable<string>): DecimalMark | undefined {
  let lead = 0;
  for (const text of texts) {
    const mark = evidentDecimalMark(text);
    if (mark) lead += mark === "." ? 1 : -1;
  }
  if (lead === 0) return undefined;
  return lead > 0 ? "." : ",";
}

export function decimalMarkOfLocale(locale: string): DecimalMark {
  return new Intl.NumberFormat(locale).format(1.5).includes(",") ? "," : ".";
}
