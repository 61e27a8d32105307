// A document as a library holds it: the reading, with what a person typed laid over it, and how it is booked.
import type { DateOrder } from "./dates.ts";
import type {
  Box,
  Field,
  FieldName,
  Item,
  ItemFieldName,
  Kind,
  Reading,
  Status,
  TaxFieldName,
  TaxRow,
} from "./document.ts";
import type { Quad } from "./geometry.ts";
import type { OwnValue } from "./own-fields.ts";

export const ROTATIONS = [0, 90, 180, 270] as const;
export type Rotation = (typeof ROTATIONS)[number];

/** One piece of paper in a document. Several slips on the glass are several sheets of one page. */
export interface StoredSheet {
  id: number;
  /** What `Box.page` holds throughout a stored document, since page numbers repeat from file to file. */
  pageId: number;
  fileId: number;
  fileName: string;
  /** The page's number in its file. */
  number: number;
  width: number;
  height: number;
  /** How far the user has turned it, clockwise. The image and its boxes are served unturned. */
  rotation: Rotation;
  /** Where the paper lies on the page. */
  outline: Quad;
}

export interface Word extends Box {
  text: string;
  /** Words of one printed line share this. */
  line: number;
}

export const SPLIT_METHODS = ["item", "amount", "percent"] as const;
export type SplitMethod = (typeof SPLIT_METHODS)[number];

export interface SplitPart {
  categoryId: number | null;
  isPrivate: boolean;
  /** A gross amount or a percentage. Null when splitting by item. */
  value: string | null;
  /** Row ids, when splitting by item. */
  items: number[];
}

/** Whatever the parts leave over goes to the document's own category. */
export interface Split {
  method: SplitMethod;
  parts: SplitPart[];
}

/** What one category bears at one tax rate. A document's shares add up to its total and its tax exactly. */
export interface Share {
  categoryId: number | null;
  isPrivate: boolean;
  /** A percentage; null where none is printed, and for an untaxed remainder such as a tip. */
  rate: string | null;
  net: string;
  tax: string;
  gross: string;
}

export interface Booking {
  doNotBook: boolean;
  note: string;
  categoryId: number | null;
  paidFromId: number | null;
  /** These two override the category's own. */
  account: string | null;
  taxCode: string | null;
  /** The document that this one is attached to. An attachment is never booked. */
  supportsId: number | null;
}

/** A row of the document list. */
export interface DocumentSummary {
  id: number;
  kind: Kind;
  status: Status;
  merchant: string | null;
  number: string | null;
  date: string | null;
  currency: string | null;
  tax: string | null;
  total: string | null;
  /** How many values are doubtful, or needed and missing. */
  doubts: number;
  isSuspectedDuplicate: boolean;
  isTrashed: boolean;
  doNotBook: boolean;
  note: string;
  categoryId: number | null;
  paidFromId: number | null;
  supplierId: number | null;
  supportsId: number | null;
  fileName: string | null;
  firstPageId: number | null;
  pageCount: number;
  createdAt: string;
}

export interface Row<Cells> {
  id: number;
  cells: Cells;
}

export interface StoredDocument extends Booking, Pick<Reading, "kind" | "status" | "pairs" | "checks" | "lines"> {
  id: number;
  /** A value that a person has cleared is `typed` and empty. */
  fields: Partial<Record<FieldName, Field>>;
  items: Row<Item>[];
  taxes: Row<TaxRow>[];
  own: OwnValue[];
  sheets: StoredSheet[];
  /** The file that it came from, which one entered by hand may have without any sheet. */
  fileId: number | null;
  fileName: string | null;
  supplierId: number | null;
  split: Split | null;
  shares: Share[];
  attachments: DocumentSummary[];
  duplicates: DocumentSummary[];
  isTrashed: boolean;
  /** It waits to be read again. */
  isQueued: boolean;
  createdAt: string;
  confirmedAt: string | null;
  /** The last day on which erasing it needs an override. Null if it has never been confirmed. */
  keepUntil: string | null;
}

export type TableName = "items" | "taxes";
export type CellName = ItemFieldName | TaxFieldName;

/** Values are in normal form. An empty one says "not on the document"; null goes back to what was read. */
export type Edit =
  | { op: "field"; name: FieldName; value: string | null; boxes?: Box[] }
  | { op: "cell"; row: number; name: CellName; value: string | null; boxes?: Box[] }
  | { op: "addRow"; table: TableName; position?: number; values?: Partial<Record<CellName, string>> }
  | { op: "removeRow"; row: number };

export interface Category {
  id: number;
  name: string;
  account: string | null;
  taxCode: string | null;
  isArchived: boolean;
}

export const PAID_FROM_KINDS = ["cash", "card", "bank", "employee", "unpaid"] as const;
export type PaidFromKind = (typeof PAID_FROM_KINDS)[number];

export interface PaidFrom {
  id: number;
  kind: PaidFromKind;
  /** Empty for the two that every library starts with, which the app names by their kind. */
  name: string;
  account: string | null;
  isArchived: boolean;
}

export const SUPPLIER_KEY_KINDS = ["taxId", "phone", "header"] as const;
export type SupplierKeyKind = (typeof SUPPLIER_KEY_KINDS)[number];

export interface SupplierKey {
  kind: SupplierKeyKind;
  key: string;
}

export const PLACE_RELATIONS = ["beside", "below"] as const;

/** Where a supplier prints a field: beside or below this label. */
export interface FieldPlace {
  field: FieldName;
  label: string;
  relation: (typeof PLACE_RELATIONS)[number];
}

export interface SupplierDetails {
  name: string;
  address: string | null;
  currency: string | null;
  dateOrder: DateOrder | null;
  categoryId: number | null;
  account: string | null;
  taxCode: string | null;
}

export interface Supplier extends SupplierDetails {
  id: number;
  documentCount: number;
  keys: SupplierKey[];
  places: FieldPlace[];
}

export interface HistoryDetail {
  /** A field's name, `items.2.total`, or a part of the booking such as `category`. */
  subject: string;
  before: string | null;
  after: string | null;
}

export interface HistoryEntry {
  id: number;
  at: string;
  actor: string;
  action: string;
  details: HistoryDetail[];
}

export type FileState = "waiting" | "reading" | "read" | "failed";

export interface StoredFile {
  id: number;
  name: string;
  size: number;
  state: FileState;
  importedAt: string;
  /** Why it could not be read, or which of its pages could not. */
  failures: { code: string; message: string; page: number | null; member: string | null }[];
  documentIds: number[];
}

export interface QueueProgress {
  isPaused: boolean;
  /** Files and documents still to be read, those under way included. */
  remaining: number;
  /** Finished since the queue was last empty. */
  done: number;
  /** Files in the inbox that need attention. */
  failed: number;
  secondsLeft: number | null;
}

/** Every condition that is given must hold. The trash is left out unless asked for. */
export interface DocumentFilter {
  search?: string;
  /** Matches whichever of O and 0, or I and 1, was read. */
  lot?: string;
  statuses?: Status[];
  kinds?: Kind[];
  from?: string;
  to?: string;
  currency?: string;
  minTotal?: string;
  maxTotal?: string;
  supplierId?: number;
  /** Null finds those that have none. A split document is found under each of its categories. */
  categoryId?: number | null;
  paidFromId?: number | null;
  isSuspectedDuplicate?: boolean;
  isBookable?: boolean;
  isTrashed?: boolean;
}

export const SORT_KEYS = ["added", "date", "merchant", "total", "status"] as const;

export interface DocumentQuery extends DocumentFilter {
  /** Unset, the latest added come first. */
  sort?: (typeof SORT_KEYS)[number];
  isDescending?: boolean;
  offset?: number;
  limit?: number;
}

export type DocumentCounts = Record<Status | "duplicates" | "trash" | "all", number>;

/** What was spent in one currency, private shares apart. A null key gathers the documents that lack one. */
export interface Spending {
  currency: string | null;
  documents: number;
  /** How many of them still need review, so that their figures may change. */
  unreviewed: number;
  /** How many may be counted twice. */
  suspectedDuplicates: number;
  total: string;
  tax: string;
  privateTotal: string;
  byMonth: { month: string | null; total: string }[];
  byCategory: { categoryId: number | null; total: string }[];
  /** The largest first. */
  bySupplier: { name: string | null; total: string }[];
  taxByRate: { rate: string | null; net: string; tax: string }[];
}

export interface BulkConfirmation {
  ids: number[];
  skippedDuplicates: number[];
  /** Names that no person has passed yet, each once, those in doubt first. */
  newSuppliers: { name: string; isDoubtful: boolean; categoryId: number | null; documentIds: number[] }[];
}
