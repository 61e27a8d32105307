// The marks on a document by which its supplier can be told.
import type { Business, DocumentLine, Fields } from "../../domain/document.ts";
import { compactIdentifier } from "../../domain/identifiers.ts";
import { nameKey } from "../search.ts";

/** Each is empty where the document has none. All but `isNameClear` are folded for comparing. */
export interface Marks {
  taxId: string;
  phone: string;
  /** The name and address as the reader found them, right or wrong. */
  name: string;
  address: string;
  isNameClear: boolean;
  /** The top of the paper, run together. */
  heading: string;
}

const HEADING_LINES = 8;
const HEADING_LENGTH = 240;
const LEAST_TAX_ID_DIGITS = 6;
/** The end of a phone number is the same with or without its country and area codes. */
const PHONE_DIGITS = 8;

/** Without a country prefix, which one supplier prints on its invoices and not on its receipts. */
export function taxIdKey(text = ""): string {
  const id = compactIdentifier(text).replace(/^[A-Z]{2}(?=[A-Z]?\d)/, "");
  return id.replace(/\D/g, "").length >= LEAST_TAX_ID_DIGITS ? id : "";
}

export function phoneKey(text = ""): string {
  const digits = text.replace(/\D/g, "").slice(-PHONE_DIGITS);
  return digits.length >= PHONE_DIGITS - 1 ? digits : "";
}

/** The business's own name and number are on many suppliers' invoices, and tell none of them. */
export function marksOf(fields: Fields, lines: DocumentLine[], business: Business): Marks {
  const taxId = taxIdKey(fields.taxId?.value);
  const name = nameKey(fields.merchant?.value ?? "");
  const top = lines.slice(0, HEADING_LINES).map(({ text }) => text);
  return {
    taxId: taxId === taxIdKey(business.taxId) ? "" : taxId,
    phone: phoneKey(fields.phone?.value),
    name: name === nameKey(business.name ?? "") ? "" : name,
    address: nameKey(fields.address?.value ?? ""),
    isNameClear: name !== "" && fields.merchant?.state !== "doubtful",
    heading: nameKey(top.join("")).slice(0, HEADING_LENGTH),
  };
}

/** What stands for a supplier whose name the reader did not find: what it found in its place, and the address. */
export function aliasOf({ name, address, heading }: Marks): string {
  return name + address || heading.slice(0, HEADING_LENGTH / 4);
}

/** A Chinese or Korean character tells about as much as three letters. */
export function weightOf(key: string): number {
  return key.length + 2 * (key.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0);
}

export function pairsOf(key: string): Set<string> {
  return new Set(Array.from({ length: Math.max(1, key.length - 1) }, (_, index) => key.slice(index, index + 2)));
}
