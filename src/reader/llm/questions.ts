// What the model is asked, and which runs of words can be an answer.
import { amountReadings, commonDecimalMark, parseAmount } from "../../domain/amounts.ts";
import { dateReadings, parseTime, possibleDateOrders } from "../../domain/dates.ts";
import type { FieldName } from "../../domain/document.ts";
import { monthNamed } from "../text/lexicon.ts";
import { GAP, type Row, type Span, textOf } from "../text/print.ts";
import { wordsOf } from "./page.ts";

export type Shape = "text" | "amount" | "date" | "time" | "currency";

export interface Question {
  /** The name that the model gives the value in its JSON. */
  key: string;
  about: string;
  shape: Shape;
  /** In a long document, whether to look from the end. */
  isAtFoot?: boolean;
}

const text = (key: string, about: string): Question => ({ key, about, shape: "text" });
const amount = (key: string, about: string): Question => ({ key, about, shape: "amount", isAtFoot: true });

export const FIELD_QUESTIONS = {
  merchant: text("seller", "the name of the shop or company that issued the document"),
  address: text("address", "the seller's address"),
  phone: text("phone", "the seller's phone number"),
  taxId: text("tax_id", "the seller's tax or VAT number"),
  number: text("number", "the number of the receipt or invoice"),
  date: { key: "date", about: "the date on which it was issued", shape: "date" },
  time: { key: "time", about: "the time of day", shape: "time" },
  dueDate: { key: "due_date", about: "the date by which it must be paid", shape: "date" },
  currency: { key: "currency", about: "the currency code", shape: "currency" },
  subtotal: amount("subtotal", "the sum of the items before tax"),
  tax: amount("tax", "the amount of tax"),
  total: amount("total", "the total charged, not the cash handed over"),
} satisfies Partial<Record<FieldName, Question>>;
export type AskedField = keyof typeof FIELD_QUESTIONS;
export const ASKED_FIELDS = Object.keys(FIELD_QUESTIONS) as AskedField[];

/** `March 4th, 2026` and `2026年3月4日` are the longest. */
const MOST_WORDS = { amount: 3, date: 6, time: 2, currency: 1 };
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

function hasShape(text: string, shape: Exclude<Shape, "text">): boolean {
  if (shape === "currency") return CURRENCIES.has(text);
  if (shape === "time") return text.includes(":") && parseTime(text) !== undefined;
  if (shape === "amount")
    return /^-?\d[\d.,'’ ]*(?<! )-?$/.test(text) && text.length < 16 && amountReadings(text) !== undefined;
  const isWholeDate = Object.values(dateReadings(text, monthNamed)).some((date) => date?.length === 10);
  return isWholeDate && /^[\p{L}\d].*[\d日일]$/u.test(text) && !text.includes(":");
}

/** Every run of words in one line that has this shape. */
export function spansShaped(rows: Row[], shape: Exclude<Shape, "text">): Span[] {
  return rows.flatMap((row) => {
    const words = wordsOf(row);
    const runs = words.flatMap(({ start }, index) =>
      words.slice(index, index + MOST_WORDS[shape]).map(({ end }) => ({ row, start, end })),
    );
    const shaped = runs.filter((span) => !textOf(span).includes(GAP) && hasShape(textOf(span), shape));
    // Without its sign, a refund would be a purchase.
    const isSigned = ({ start, end }: Span) =>
      /(?<![\p{L}\d-])-$/u.test(row.text.slice(0, start)) || /^-(?![\p{L}\d-])/u.test(row.text.slice(end));
    return shape === "amount" ? shaped.filter((span) => !isSigned(span)) : shaped;
  });
}

/** Printed text in the normal form of a value. The page's other figures and dates break ties. */
export function normalValue(text: string, shape: Shape, rows: Row[]): string | undefined {
  const others = (shape: "amount" | "date") => spansShaped(rows, shape).map(textOf);
  if (shape === "amount") return parseAmount(text, commonDecimalMark(others("amount")));
  if (shape === "time") return parseTime(text);
  if (shape !== "date") return text;
  const readings = dateReadings(text, monthNamed);
  const orders = possibleDateOrders(others("date"), monthNamed);
  return [...orders.map((order) => readings[order]), ...Object.values(readings)].find(Boolean);
}
