// What fiscal and payment QR codes state about their document.
import { parseAmount } from "../../domain/amounts.ts";
import { isDate } from "../../domain/dates.ts";
import type { FieldName } from "../../domain/document.ts";
import { type Amount, isAmount, negate, round, sum } from "../../domain/money.ts";

export interface Statement {
  values: Partial<Record<FieldName, string>>;
  /** What the code gives that may rightly differ from the print: a sum to pay, a payee, a date in another time zone. */
  hints?: Partial<Record<FieldName, string>>;
}

const amount = (text = ""): Amount | undefined => (isAmount(text) ? round(text, 2) : undefined);

function day(text = ""): string | undefined {
  const date = text.replace(/^(\d{4})-?(\d\d)-?(\d\d).*$/s, "$1-$2-$3");
  return isDate(date) ? date : undefined;
}

function sumOf(texts: string[]): Amount | undefined {
  const amounts = texts.flatMap((text) => parseAmount(text) ?? []);
  return amounts.length === 5 ? round(sum(amounts), 2) : undefined;
}

/** Older invoices state the amount before tax, and fully digital ones the amount with it. */
function chineseInvoice(text: string): Statement | undefined {
  const [, number, stated, date] = /^01,\d\d,\d{0,12},(\d{8}|\d{20}),(-?[\d.]+),(\d{8}),/.exec(text) ?? [];
  if (!number) return undefined;
  const sums = number.length === 20 ? { total: amount(stated) } : { subtotal: amount(stated) };
  return { values: { number, date: day(date), currency: "CNY" }, hints: sums };
}

function swissBill(text: string): Statement | undefined {
  const lines = text.split(/\r?\n/);
  if (lines[0] !== "SPC" || lines.length < 31) return undefined;
  const currency = /^(?:CHF|EUR)$/.exec(lines[19] ?? "")?.[0];
  return { values: {}, hints: { merchant: lines[5], total: amount(lines[18]), currency } };
}

function giroCode(text: string): Statement | undefined {
  const lines = text.split(/\r?\n/);
  if (lines[0] !== "BCD" || lines[3] !== "SCT") return undefined;
  return { values: {}, hints: { merchant: lines[5], total: amount(lines[7]?.slice(3)), currency: "EUR" } };
}

function austrianTill(text: string): Statement | undefined {
  const parts = text.split("_");
  if (!/^_R1-AT\d/.test(text) || parts.length < 11) return undefined;
  return {
    values: { date: day(parts[4]), currency: "EUR" },
    hints: { number: parts[3], total: sumOf(parts.slice(5, 10)) },
  };
}

function germanTill(text: string): Statement | undefined {
  const parts = text.split(";");
  const [kind, amounts = ""] = parts[3]?.split("^") ?? [];
  if (parts[0] !== "V0" || kind !== "Beleg" || !/[1-9]/.test(amounts)) return undefined;
  // Its times are in UTC; the Swedish locale prints a date in ISO order.
  const instant = new Date(parts[7] ?? "");
  const date = Number.isNaN(instant.getTime())
    ? undefined
    : instant.toLocaleDateString("sv", { timeZone: "Europe/Berlin" });
  return { values: { total: sumOf(amounts.split("_")), currency: "EUR" }, hints: { date: day(date) } };
}

function portugueseInvoice(text: string): Statement | undefined {
  if (!/^A:\d{9}\*B:/.test(text)) return undefined;
  const parts = new Map(
    text.split("*").map((part) => [part.slice(0, part.indexOf(":")), part.slice(part.indexOf(":") + 1)]),
  );
  const signed = (key: string) => {
    const value = amount(parts.get(key));
    return value && parts.get("D") === "NC" ? negate(value) : value;
  };
  return {
    values: { date: day(parts.get("F")), total: signed("O"), currency: "EUR" },
    hints: { taxId: parts.get("A"), number: parts.get("G"), tax: signed("N") },
  };
}

function saudiInvoice(text: string): Statement | undefined {
  if (!/^A[Q-Z][A-Za-z\d+/]{40,}={0,2}$/.test(text)) return undefined;
  const bytes = Buffer.from(text, "base64");
  const records = new Map<number | undefined, string>();
  for (let at = 0; at + 1 < bytes.length; at += 2 + (bytes[at + 1] ?? 0)) {
    records.set(bytes[at], bytes.toString("utf8", at + 2, at + 2 + (bytes[at + 1] ?? 0)));
  }
  if (!/^\d{15}$/.test(records.get(2) ?? "")) return undefined;
  return {
    values: { total: amount(records.get(4)), tax: amount(records.get(5)), currency: "SAR" },
    hints: { merchant: records.get(1), taxId: records.get(2), date: day(records.get(3)) },
  };
}

const FORMATS = [chineseInvoice, swissBill, giroCode, austrianTill, germanTill, portugueseInvoice, saudiInvoice];

export function statementOf(text: string): Statement | undefined {
  return FORMATS.map((read) => read(text)).find(Boolean);
}
