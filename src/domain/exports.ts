// What can be asked of an export, and what its preview says.
import type { PaidFromKind } from "./stored.ts";

// biome-ignore format: tables, accounting software, plain-text ledgers, the rest
export const EXPORT_FORMATS = [
  "xlsx", "csv", "xero", "quickbooks", "quickbooks-bank", "datev", "beancount", "hledger", "json", "pack",
] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const ROW_KINDS = ["document", "item", "tax"] as const;
export type RowKind = (typeof ROW_KINDS)[number];

// biome-ignore format: the document, its booking, one tax rate's share, one item
export const COLUMN_NAMES = [
  "id", "date", "supplier", "taxId", "number", "kind", "status", "dueDate", "currency", "net", "tax", "total",
  "category", "account", "paidFrom", "extra", "homeCurrency", "homeTotal", "homeSource", "note", "file",
  "rate", "taxCode", "isPrivate",
  "item", "code", "quantity", "unit", "unitPrice", "lot", "expiry",
] as const;
export type ColumnName = (typeof COLUMN_NAMES)[number];

const HEADING = ["id", "date", "supplier", "number", "currency"] as const;

// biome-ignore format: a table
export const DEFAULT_COLUMNS: Record<RowKind, ColumnName[]> = {
  document: [
    ...HEADING, "net", "tax", "total", "category", "account", "paidFrom", "extra",
    "homeCurrency", "homeTotal", "homeSource", "taxId", "dueDate", "kind", "status", "note", "file",
  ],
  item: [...HEADING, "item", "code", "quantity", "unit", "unitPrice", "rate", "total", "lot", "expiry"],
  tax: [...HEADING, "rate", "net", "tax", "total", "category", "account", "taxCode", "isPrivate"],
};

export const SEPARATORS = [",", ";", "\t"] as const;
export const DECIMAL_MARKS = [".", ","] as const;
export const DATE_FORMS = ["YYYY-MM-DD", "DD/MM/YYYY", "MM/DD/YYYY", "DD.MM.YYYY"] as const;
export type DateForm = (typeof DATE_FORMS)[number];

export interface CsvStyle {
  separator: (typeof SEPARATORS)[number];
  decimalMark: (typeof DECIMAL_MARKS)[number];
  dateForm: DateForm;
}

export interface TableLayout extends CsvStyle {
  rowKind: RowKind;
  columns: ColumnName[];
}

/** Both ends are included, and either may be open. */
export interface Period {
  from?: string;
  to?: string;
}

export interface ExportRequest extends Period {
  format: ExportFormat;
  /** Only what no earlier export in this format holds. */
  onlyNew?: boolean;
  includeDoubtful?: boolean;
  includeDuplicates?: boolean;
  layout?: Partial<TableLayout>;
}

/** `paid` is a till receipt that does not say how. */
export type Payment = PaidFromKind | "paid";

export type HomeSource = "bank" | "typed" | "rate";

/** Why a document is not in the export. */
// biome-ignore format: the library's reasons, then the target's
export const OMISSIONS = [
  "doubtful", "duplicate", "undated", "noTotal", "notBooked", "exported",
  "noCurrency", "noHomeAmount", "unpaid", "zeroTotal", "tooManyLines",
] as const;
export type Omission = (typeof OMISSIONS)[number];

/** What a person should know before the files reach the books. */
// biome-ignore format: about earlier exports, about the booking, about the target's limits
export const REMARKS = [
  "late", "changed", "removed", "again",
  "notConverted", "foreignTax", "noAccount", "noTaxCode",
  "numberChanged", "textChanged", "longNumber", "asPayment", "asJournal", "asCreditNote", "withoutTax",
] as const;
export type Remark = (typeof REMARKS)[number];

export interface Mention {
  id: number;
  date: string | null;
  supplier: string | null;
  currency: string | null;
  total: string | null;
  /** Such as the number as the target will have it. */
  detail?: string;
}

export interface Group<Reason> {
  reason: Reason;
  count: number;
  /** No more than a screen can show. */
  documents: Mention[];
}

export interface Sums {
  net: string;
  tax: string;
  gross: string;
}

/** Of the amounts as printed. */
export interface CurrencyTotals extends Sums {
  currency: string | null;
  count: number;
  rates: (Sums & { rate: string | null })[];
}

export interface ExportPreview {
  count: number;
  totals: CurrencyTotals[];
  /** What accounting formats book: home amounts where known, tips and fees added, and only the tax that is claimed. */
  booked: (Sums & { currency: string | null })[];
  omitted: Group<Omission>[];
  remarks: Group<Remark>[];
}

export type FileRole = "table" | "bills" | "payments" | "journal" | "ledger" | "batch" | "pack";

export interface ExportFile {
  /** What follows the stem of the first file's name, as in `-2-paid-cash.csv`. */
  suffix: string;
  role: FileRole;
  /** Which account or year it is for. */
  label: string;
  documentCount: number;
}

export interface ExportRun {
  id: number;
  createdAt: string;
  format: ExportFormat;
  from: string | null;
  to: string | null;
  documentCount: number;
  /** A name for the files, without their suffixes. */
  stem: string;
  files: ExportFile[];
}

export const INPUT_TAX_RULES = ["home", "all", "none"] as const;
export const TARGETS = ["xero", "quickbooks", "datev", "ledger"] as const;
export type Target = (typeof TARGETS)[number];

/** The accounts that no category or means of payment names. */
// biome-ignore format: costs, then where the money comes from
export const ACCOUNT_ROLES = [
  "expense", "private", "fee", "inputTax", "cash", "card", "bank", "employee", "unpaid", "paid",
] as const;
export type AccountRole = (typeof ACCOUNT_ROLES)[number];

export const STARTER_SETS = ["plain", "xero", "quickbooks", "skr03", "skr04"] as const;
export type StarterSet = (typeof STARTER_SETS)[number];
