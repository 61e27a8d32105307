// Bank statements: how to read one, and how its lines stand against the documents.
import type { DecimalMark } from "./amounts.ts";
import type { DateOrder } from "./dates.ts";

// biome-ignore format: those a statement needs, then those it may have
export const COLUMN_ROLES = [
  "date", "amount", "debit", "credit", "direction", "payee", "text",
  "currency", "fee", "balance", "reference", "status", "account", "originalAmount", "originalCurrency",
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** How a single column of amounts shows a purchase. */
export const PURCHASE_SIGNS = ["negative", "positive"] as const;

/** What a table does not say about itself. Whatever is left out is worked out from the file, or asked. */
export interface StatementChoices {
  encoding?: string;
  /** The role of each column, from the left. */
  columns?: (ColumnRole | null)[];
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  purchases?: (typeof PURCHASE_SIGNS)[number];
  currency?: string;
  account?: string;
}

export interface StatementLine {
  date: string;
  /** Money out is negative. */
  amount: string;
  currency: string | null;
  /** Empty where the statement names none. */
  account: string;
  payee: string;
  /** The payee and everything else that the bank says. */
  text: string;
  /** The bank's own id for the line. */
  reference: string | null;
  /** What was charged abroad. */
  originalAmount: string | null;
  originalCurrency: string | null;
}

/** Why a pair is suggested and not made. */
export type Doubt = "ambiguous" | "otherName" | "otherAmount" | "otherCurrency";

export const DIFFERENCES = ["tip", "fee"] as const;
export type Difference = (typeof DIFFERENCES)[number];

export const BANK_REPORTS = ["lines", "receipts", "employees"] as const;
export type BankReport = (typeof BANK_REPORTS)[number];

/** What banks and spreadsheets save text in, besides UTF-8. */
export const ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "gbk", "euc-kr", "big5", "shift_jis"] as const;
