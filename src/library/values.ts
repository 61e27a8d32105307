// The values in force for one document: what was typed, else what its supplier has taught, else what was read.

import { CHECK_NAMES, checkSums } from "../domain/checks.ts";
import type { Check, DocumentLine, Field, FieldName, Fields, Item, Kind, Status, TaxRow } from "../domain/document.ts";
import { BOOKED_FIELDS, isBookedKind, NEEDED_FIELDS } from "../domain/document.ts";
import type { OwnValue } from "../domain/own-fields.ts";
import { computeShares } from "../domain/shares.ts";
import type { Booking, Row, Share, Split, SplitMethod, TableName } from "../domain/stored.ts";
import { statusOf as readerVerdict } from "../reader/prove/verdict.ts";
import { notFound } from "./errors.ts";
import type { Library } from "./library.ts";
import { ownValuesOf } from "./own-values.ts";

/** The `row_id` of a field that belongs to the document itself. */
export const NO_ROW = 0;

export interface Values extends Booking {
  id: number;
  kind: Kind;
  status: Status;
  fields: Fields;
  /** The fields as the reader left them. */
  readFields: Fields;
  items: Row<Item>[];
  taxes: Row<TaxRow>[];
  own: OwnValue[];
  checks: Check[];
  split: Split | null;
  shares: Share[];
  supplierId: number | null;
  fileId: number | null;
  mergedInto: number | null;
  isTrashed: boolean;
  createdAt: string;
  confirmedAt: string | null;
}

interface DocumentRow
  extends Omit<Booking, "doNotBook">,
    Pick<Values, "id" | "kind" | "supplierId" | "fileId" | "mergedInto" | "createdAt" | "confirmedAt"> {
  doNotBook: number;
  isTrashed: number;
  readStatus: Status | null;
  supplierCurrency: string | null;
  splitMethod: SplitMethod | null;
}

const DOCUMENT = `
  SELECT d.id, coalesce(d.kind, r.kind, 'receipt') AS kind, r.status AS readStatus, created_at AS createdAt,
    confirmed_at AS confirmedAt, trashed_at IS NOT NULL AS isTrashed, do_not_book AS doNotBook, note,
    coalesce(d.category_id, l.category_id) AS categoryId, paid_from_id AS paidFromId,
    -- A supplier's account goes with its category, and not with another that a person has chosen.
    coalesce(d.account, iif(coalesce(d.category_id, l.category_id) IS l.category_id, l.account, NULL)) AS account,
    coalesce(d.tax_code, iif(coalesce(d.category_id, l.category_id) IS l.category_id, l.tax_code, NULL)) AS taxCode,
    supports_id AS supportsId, supplier_id AS supplierId, file_id AS fileId, merged_into AS mergedInto,
    split_method AS splitMethod,
    (SELECT currency FROM suppliers WHERE id = supplier_id) AS supplierCurrency
  FROM documents d LEFT JOIN readings r ON r.document_id = d.id LEFT JOIN learnt_bookings l ON l.document_id = d.id
  WHERE d.id = ?`;

export function valuesOf(library: Library, id: number): Values {
  const found = library.sql<DocumentRow>(DOCUMENT).get(id);
  if (!found) throw notFound("document");
  const { readStatus, supplierCurrency, splitMethod, ...document } = found;
  const cells = readCells(library, id);
  const readFields: Fields = { ...cells.get(NO_ROW) };
  layLearnt(library, id, cells);
  layTyped(library, id, cells);
  const rows = library
    .sql<{ id: number; name: TableName; part: number | null }>(
      "SELECT id, table_name AS name, split_part AS part FROM table_rows WHERE document_id = ? ORDER BY table_name, position",
    )
    .all(id);
  const table = (name: TableName) =>
    rows.filter((row) => row.name === name).map((row) => ({ id: row.id, cells: cells.get(row.id) ?? {} }));
  const figures = { fields: cells.get(NO_ROW) ?? {}, items: table("items"), taxes: table("taxes") };
  const split = splitMethod && { method: splitMethod, parts: splitParts(library, id, rows) };
  const values: Values = {
    ...document,
    ...figures,
    readFields,
    own: ownValuesOf(library, id, document.kind),
    split,
    status: "review",
    doNotBook: document.doNotBook === 1,
    isTrashed: document.isTrashed === 1,
    checks: checksOf(library, id, figures),
    shares: computeShares({ ...figures, split, categoryId: document.categoryId }),
  };
  return {
    ...values,
    status: statusOf(values, readStatus === "ready" || lackedOnlyDateOrder(values, supplierCurrency)),
  };
}

type Cells = Map<number, Record<string, Field>>;

function put(cells: Cells, row: number, name: string, field: Field): void {
  cells.set(row, Object.assign(cells.get(row) ?? {}, { [name]: field }));
}

function readCells(library: Library, id: number): Cells {
  type Stored = [
    number,
    string,
    string,
    string,
    number,
    Field["state"],
    Field["reason"] | null,
    "llm" | null,
    string,
    string | null,
  ];
  const query = `SELECT row_id, name, value, text, confidence, state, reason, source, boxes, runners_up
    FROM read_values WHERE document_id = ?`;
  const cells: Cells = new Map();
  for (const [row, name, value, text, confidence, state, reason, source, boxes, runnersUp] of library
    .sql<Stored>(query)
    .raw()
    .all(id)) {
    const field: Field = { value, text, confidence, state, boxes: JSON.parse(boxes) };
    put(
      cells,
      row,
      name,
      Object.assign(
        field,
        reason && { reason },
        source && { source },
        runnersUp && { runnersUp: JSON.parse(runnersUp) },
      ),
    );
  }
  return cells;
}

export function readFieldsOf(library: Library, id: number): Fields {
  return readCells(library, id).get(NO_ROW) ?? {};
}

/** What a value covers stays one key away. */
function over(under: Field | undefined, field: Omit<Field, "text">): Field {
  const others = under ? [{ value: under.value, boxes: under.boxes }, ...(under.runnersUp ?? [])] : [];
  const runnersUp = others.filter(({ value }) => value !== field.value);
  const boxes =
    field.boxes.length > 0 ? field.boxes : (others.find(({ value }) => value === field.value) ?? under)?.boxes;
  return { ...field, text: under?.text ?? "", boxes: boxes ?? [], ...(runnersUp.length > 0 && { runnersUp }) };
}

/** A lesson has no probability of its own; these place it on the reader's scale. */
const LEARNT_CONFIDENCE = { likely: 0.9, doubtful: 0.5 };

function layLearnt(library: Library, id: number, cells: Cells): void {
  const learnt = library.sql<{ name: string; value: string; state: "likely" | "doubtful"; boxes: string }>(
    "SELECT name, value, state, boxes FROM learnt_values WHERE document_id = ?",
  );
  for (const { name, value, state, boxes } of learnt.all(id)) {
    const field = {
      value,
      state,
      confidence: LEARNT_CONFIDENCE[state],
      reason: "learnt" as const,
      boxes: JSON.parse(boxes),
    };
    put(cells, NO_ROW, name, over(cells.get(NO_ROW)?.[name], field));
  }
}

function layTyped(library: Library, id: number, cells: Cells): void {
  const typed = library.sql<{ row: number; name: string; value: string; boxes: string | null }>(
    "SELECT row_id AS row, name, value, boxes FROM typed_values WHERE document_id = ?",
  );
  for (const { row, name, value, boxes } of typed.all(id)) {
    put(
      cells,
      row,
      name,
      over(cells.get(row)?.[name], { value, state: "typed", confidence: 1, boxes: JSON.parse(boxes ?? "[]") }),
    );
  }
}

function splitParts(library: Library, id: number, rows: { id: number; part: number | null }[]): Split["parts"] {
  return library
    .sql<{ categoryId: number | null; isPrivate: number; value: string | null }>(
      "SELECT category_id AS categoryId, is_private AS isPrivate, value FROM split_parts WHERE document_id = ? ORDER BY position",
    )
    .all(id)
    .map((part, position) => ({
      ...part,
      isPrivate: part.isPrivate === 1,
      items: rows.filter((row) => row.part === position).map((row) => row.id),
    }));
}

export const cellsOf = <Cells>(rows: Row<Cells>[]): Cells[] => rows.map((row) => row.cells);

/** The sums are worked out afresh. The reader's other checks stand as it left them. */
function checksOf(
  library: Library,
  id: number,
  { fields, items, taxes }: Pick<Values, "fields" | "items" | "taxes">,
): Check[] {
  const others = library
    .sql<{ name: string; passed: number }>(
      "SELECT name, passed FROM read_checks WHERE document_id = ? ORDER BY position",
    )
    .all(id)
    .filter(({ name }) => !(CHECK_NAMES as readonly string[]).includes(name))
    .map(({ name, passed }) => ({ name, passed: passed === 1 }));
  return [...checkSums({ fields, items: cellsOf(items), taxes: cellsOf(taxes) }), ...others];
}

/** A chain prints its dates another way abroad, so the lesson counts only in the currency that it was learnt in. */
function lackedOnlyDateOrder(
  { kind, fields: { date }, readFields, checks }: Values,
  supplierCurrency: string | null,
): boolean {
  return (
    readFields.date?.reason === "dateOrderUnknown" &&
    date?.reason === "learnt" &&
    readFields.currency?.value === supplierCurrency &&
    checks.every(({ passed }) => passed) &&
    readerVerdict({ kind, fields: { ...readFields, date }, checks }) === "ready"
  );
}

/**
 * `ready` is the reader's word for the figures that it read. It outlasts a person's correction while the sums still
 * hold, and a supplier's date order or currency, but no other lesson.
 */
function statusOf(values: Values, wasReady: boolean): Status {
  const { confirmedAt, kind, fields, readFields, taxes, checks } = values;
  if (confirmedAt) return "confirmed";
  const isGuessedSupplier = fields.merchant?.reason === "learnt" && fields.merchant.state === "doubtful";
  if (!wasReady || !isBookedKind(kind) || isGuessedSupplier) return "review";
  const changed = BOOKED_FIELDS.filter((name) => fields[name]?.value !== readFields[name]?.value);
  const isSum = (name: FieldName) => name === "tax" || name === "total";
  const isVouched = (name: FieldName) =>
    fields[name]?.state === "typed"
      ? name === "tax" || fields[name].value !== ""
      : !isSum(name) && fields[name]?.state === "likely";
  const isTaxTyped = taxes.some(({ cells }) => Object.values(cells).some((cell) => cell.state === "typed"));
  const doSumsHold = !(isTaxTyped || changed.some(isSum)) || checks.every(({ passed }) => passed);
  return changed.every(isVouched) && doSumsHold ? "ready" : "review";
}

export function countDoubts({ kind, status, fields, items, taxes }: Values): number {
  if (status === "confirmed") return 0;
  const all = [fields, ...cellsOf(items), ...cellsOf(taxes)].flatMap((cells) => Object.values(cells));
  const missing = isBookedKind(kind) ? NEEDED_FIELDS.filter((name) => !fields[name]) : [];
  return all.filter(({ state }) => state === "doubtful").length + missing.length;
}

export function linesOf(library: Library, id: number): DocumentLine[] {
  const stored = library.sql<{ lines: string }>("SELECT lines FROM readings WHERE document_id = ?").get(id);
  return stored ? JSON.parse(stored.lines) : [];
}
