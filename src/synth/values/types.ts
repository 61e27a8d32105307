// The values that a schema can ask for by `type`.
import type { Role } from "../../domain/wordings.ts";

// biome-ignore format: grouped by subject
export const FACT_TYPES = [
  "title", "merchant", "tradeName", "address", "phone", "taxId", "website", "iban", "buyer", "buyerAddress", "buyerTaxId",
  "number", "date", "time", "dateTime", "currency", "dueDate", "paymentMethod", "cardNumber", "person",
  "subtotal", "discount", "service", "net", "taxableNets", "taxAdded", "taxIncluded", "taxTotal", "beforeRounding", "rounding",
  "beforeTip", "tip", "total", "totalInWords", "cash", "card", "change", "deposit", "balance",
  "itemCount", "otherAmount", "otherDate", "otherNumber", "suggestedTips", "carriedForward",
] as const;
export type FactType = (typeof FACT_TYPES)[number];

// biome-ignore format: goods, medicines, then what is no field
export const ITEM_TYPES = [
  "item.name", "item.brand", "item.code", "item.quantity", "item.unit", "item.unitPrice", "item.discount", "item.taxRate", "item.total",
  "item.form", "item.strength", "item.manufacturer", "item.holder", "item.approval", "item.lot", "item.made", "item.expiry",
  "item.position", "item.at", "item.count", "item.times", "item.each", "item.taxLetter", "item.tax", "item.option", "item.section", "item.saving", "item.ordered",
] as const;
export type ItemType = (typeof ITEM_TYPES)[number];

export const TAX_TYPES = ["tax.letter", "tax.rate", "tax.net", "tax.amount", "tax.gross"] as const;
export type TaxType = (typeof TAX_TYPES)[number];

/** One printed value. */
export interface Fact {
  text: string;
  /** A field's name, `item.…`, `tax.…`, `title`, or `other`. */
  class: string;
  /** Normal form, where `truth.jsonl` should hold the value. */
  value?: string;
  /** The item or tax row that it belongs to. */
  row?: number;
  /** What labels it, unless the schema says otherwise. */
  roles?: Role[];
  /** A label that goes with this very value, such as the kind of card. */
  label?: string;
  /** Printed after the label: a tax's rate, say. */
  inLabel?: Fact;
  before?: Fact;
  after?: Fact;
  isFigure?: boolean;
}

export type Row = Partial<Record<ItemType | TaxType, Fact>>;

/** Made when asked for, since a document prints few of them. A value that this sale lacks is left out. */
export type Facts = Record<FactType, () => Fact | Fact[] | undefined | false>;
