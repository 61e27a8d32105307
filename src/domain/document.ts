// A document as `counterfoil read` prints it. These names are a public contract: add freely, rename nothing.
import type { Quad } from "./geometry.ts";

export const KINDS = ["receipt", "invoice", "shippingNote", "form", "other"] as const;
export type Kind = (typeof KINDS)[number];

export const isBookedKind = (kind: Kind) => kind === "receipt" || kind === "invoice";

export const STATUSES = ["review", "ready", "confirmed"] as const;
export type Status = (typeof STATUSES)[number];

export type FieldState = "proven" | "likely" | "doubtful" | "typed";

// biome-ignore format: grouped by subject
export const FIELD_NAMES = [
  "merchant", "address", "phone", "taxId", "number", "date", "time", "dueDate", "currency",
  "subtotal", "discount", "service", "tip", "rounding", "tax", "total", "tendered", "change", "paymentMethod",
  "buyer", "buyerAddress",
] as const;
export type FieldName = (typeof FIELD_NAMES)[number];

// biome-ignore format: goods, then medicines
export const ITEM_FIELD_NAMES = [
  "name", "brand", "code", "quantity", "unit", "unitPrice", "discount", "taxRate", "total",
  "form", "strength", "manufacturer", "holder", "approval", "lot", "made", "expiry",
] as const;
export type ItemFieldName = (typeof ITEM_FIELD_NAMES)[number];

export const TAX_FIELD_NAMES = ["rate", "net", "amount"] as const;
export type TaxFieldName = (typeof TAX_FIELD_NAMES)[number];

// biome-ignore format: fields, then cells
export const AMOUNT_NAMES: string[] = [
  "subtotal", "discount", "service", "tip", "rounding", "tax", "total", "tendered", "change",
  "quantity", "unitPrice", "taxRate", "rate", "net", "amount",
];
/** Without these a receipt or an invoice cannot be booked. */
export const NEEDED_FIELDS: FieldName[] = ["merchant", "date", "currency", "total"];
/** What `ready` vouches for. */
export const BOOKED_FIELDS: FieldName[] = ["date", "currency", "tax", "total"];

/** Why a field has its state. The app words each one in the user's language. */
export const REASONS = [
  "sumsAgree",
  "checkDigit",
  "barcodeAgrees",
  "xmlAgrees",
  "wordsAgree",
  "printedTwice",
  "clearPrint",
  "inferred",
  "learnt",
  "repaired",
  "unclearPrint",
  "unclearLabel",
  "notFound",
  "sumsDisagree",
  "evidenceDisagrees",
  "twoReadings",
  "dateOrderUnknown",
  "currencyUnknown",
  "tipMayBeWritten",
  "suggested",
] as const;
export type Reason = (typeof REASONS)[number];

/** A place in pixels of the page as the user sees it. */
export interface Box {
  page: number;
  quad: Quad;
}

export interface Field {
  /** Normal form: a signed decimal with a point, an ISO date or month, an ISO 4217 code, or text. Rates are percents. */
  value: string;
  /** As read from the page, so a repair shows as a difference from `value`. */
  text: string;
  confidence: number;
  state: FieldState;
  reason?: Reason;
  boxes: Box[];
  /** Set where the language model supplied the value. */
  source?: "llm";
  /** Other values that it may have, most probable first. */
  runnersUp?: { value: string; boxes: Box[] }[];
}

export type Fields = Partial<Record<FieldName, Field>>;
export type Item = Partial<Record<ItemFieldName, Field>>;
export type TaxRow = Partial<Record<TaxFieldName, Field>>;

export interface Check {
  name: string;
  passed: boolean;
}

export interface DocumentLine extends Box {
  text: string;
  confidence: number;
}

export interface Reading {
  pages: number[];
  kind: Kind;
  status: Status;
  fields: Fields;
  taxes: TaxRow[];
  items: Item[];
  pairs: { key: string; value: string }[];
  checks: Check[];
  /** All text, in reading order. */
  lines: DocumentLine[];
}

/** Whose books these are. It breaks ties only, and keeps the business's own name from being taken for the supplier. */
export interface Business {
  name?: string;
  taxId?: string;
  /** ISO 3166-1 alpha-2. */
  country?: string;
  currency?: string;
}
