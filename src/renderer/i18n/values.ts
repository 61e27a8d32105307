// Values as a person sees and types them, to and from the normal form that the library keeps.
import { decimalMarkOfLocale, parseAmount } from "../../domain/amounts.ts";
import { dateOrderOfLocale, type MonthNames, parseDate, parseTime, today } from "../../domain/dates.ts";
import { formatDate, formatDecimal, locale } from "./format.ts";

export type ValueKind = "text" | "amount" | "date" | "time" | "currency";

/** Signs that only one currency uses. */
const CURRENCY_SIGNS: Record<string, string> = { "€": "EUR", "£": "GBP", "₩": "KRW", 원: "KRW", 元: "CNY", 円: "JPY" };

export function showValue(kind: ValueKind, value: string): string {
  if (kind === "amount") return formatDecimal(value);
  return kind === "date" ? formatDate(value) : value;
}

function monthNamesOf(tag: string): MonthNames {
  const names = [tag, "en"].flatMap((language) => {
    const format = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)).toLowerCase());
  });
  return (word) => {
    const index = word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word.toLowerCase()));
    return index < 0 ? undefined : (index % 12) + 1;
  };
}

/** A day and month alone take the year of the value that they replace, or else the last time that they came round. */
function typedDate(text: string, tag: string, previous: string | undefined): string | undefined {
  const [order, months] = [dateOrderOfLocale(tag), monthNamesOf(tag)];
  const inYear = (year: number) =>
    parseDate(order === "ymd" ? `${year} ${text}` : `${text} ${year}`, order === "dmy" ? order : "mdy", months);
  const whole = parseDate(text, order, months);
  if (whole) return whole;
  const now = today();
  const year = Number.parseInt(previous || now, 10);
  const date = inYear(year);
  if (date?.length !== now.length) return undefined;
  return !previous && date > now ? inYear(year - 1) : date;
}

function typedCurrency(text: string): string | undefined {
  const code = CURRENCY_SIGNS[text] ?? text.toUpperCase();
  return Intl.supportedValuesOf("currency").includes(code) ? code : undefined;
}

/** Undefined when the text is no value of that kind. Empty text is the empty value. */
export function readValue(kind: ValueKind, typed: string, previous?: string, tag = locale()): string | undefined {
  const text = typed.trim();
  if (text === "" || kind === "text") return text;
  if (kind === "amount") return parseAmount(text.replace(/\s*%$/, ""), decimalMarkOfLocale(tag));
  if (kind === "date") return typedDate(text, tag, previous);
  return kind === "time" ? parseTime(text) : typedCurrency(text);
}

/** The longest run of these words that is a value of that kind, so that a box may take in a label as well. */
export function findValue(kind: ValueKind, words: string[], tag = locale()): string | undefined {
  const longestValue = kind === "text" ? words.length : 6;
  for (let length = Math.min(words.length, longestValue); length > 0; length--) {
    for (let start = words.length - length; start >= 0; start--) {
      const value = readValue(kind, words.slice(start, start + length).join(" "), undefined, tag);
      if (value) return value;
    }
  }
  return undefined;
}
