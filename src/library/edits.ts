// What a person types: fields, cells, rows, the booking and the split.

import { isDate, isDateOrMonth, parseTime } from "../domain/dates.ts";
import { AMOUNT_NAMES, type Box, ITEM_FIELD_NAMES, type Kind, TAX_FIELD_NAMES } from "../domain/document.ts";
import { Failure } from "../domain/failure.ts";
import { absolute, compare, isAmount, sum } from "../domain/money.ts";
import type { Booking, Edit, Split, TableName } from "../domain/stored.ts";
import { maskText } from "./cards.ts";
import { change } from "./changes.ts";
import { notFound } from "./errors.ts";
import { teach, unteach } from "./learning/teach.ts";
import { type Library, updateRow } from "./library.ts";
import { compactJson, createDocumentRow, deleteRow, insertRow, rowIdsOf } from "./readings.ts";
import { NO_ROW, valuesOf } from "./values.ts";

const invalid = (message: string) => new Failure("invalid", message);

// biome-ignore format: a table
const FORMS: [names: string[], isValid: (value: string) => boolean, wanted: string][] = [
  [AMOUNT_NAMES, (value) => isAmount(value) && value.length <= 24, "a number such as 12.50"],
  [["date", "dueDate"], isDate, "a date such as 2026-03-04"],
  [["made", "expiry"], isDateOrMonth, "a date or a month such as 2028-05"],
  [["time"], (value) => parseTime(value) === value, "a time such as 14:05"],
  [["currency"], (value) => /^[A-Z]{3}$/.test(value), "a currency code such as EUR"],
];
/** These are kept as typed even if they look like a card number. */
const IDENTIFIERS = new Set(["number", "taxId", "lot", "code", "approval"]);

export function editDocument(library: Library, id: number, edits: Edit[]): void {
  change(library, "edit", [id], () => {
    for (const edit of edits) {
      if (edit.op === "field" && edit.value === null) unteach(library, id, edit.name);
      applyEdit(library, id, edit);
    }
    if (edits.some((edit) => edit.op === "field" && edit.value !== null)) teach(library, id);
  });
}

function applyEdit(library: Library, id: number, edit: Edit): void {
  if (edit.op === "field") typeValue(library, id, NO_ROW, edit.name, edit.value, edit.boxes);
  else if (edit.op === "addRow") {
    const rows = rowIdsOf(library, id, edit.table);
    const row = insertRow(library, id, edit.table, rows.length);
    orderRows(library, rows.toSpliced(edit.position ?? rows.length, 0, row));
    keepRows(library, id, edit.table);
    for (const [name, value] of Object.entries(edit.values ?? {})) typeCell(library, id, row, name, value);
  } else if (edit.op === "cell") typeCell(library, id, edit.row, edit.name, edit.value, edit.boxes);
  else {
    keepRows(library, id, tableOf(library, id, edit.row));
    deleteRow(library, id, edit.row);
  }
}

export function orderRows(library: Library, rows: number[]): void {
  for (const [position, row] of rows.entries())
    library.sql("UPDATE table_rows SET position = ? WHERE id = ?").run(position, row);
}

/** From now on, reading the document again leaves this table's rows as they are. */
export function keepRows(library: Library, id: number, table: TableName): void {
  library.sql(`UPDATE documents SET has_typed_${table} = 1 WHERE id = ?`).run(id);
}

function tableOf(library: Library, id: number, row: number): TableName {
  const found = library
    .sql<{ name: TableName }>("SELECT table_name AS name FROM table_rows WHERE id = ? AND document_id = ?")
    .get(row, id);
  if (!found) throw notFound("row");
  return found.name;
}

function typeCell(library: Library, id: number, row: number, name: string, value: string | null, boxes?: Box[]): void {
  const table = tableOf(library, id, row);
  const names: readonly string[] = table === "items" ? ITEM_FIELD_NAMES : TAX_FIELD_NAMES;
  if (!names.includes(name)) throw invalid(`There is no column "${name}" among the ${table}.`);
  keepRows(library, id, table);
  typeValue(library, id, row, name, value, boxes);
}

export function typeValue(
  library: Library,
  id: number,
  row: number,
  name: string,
  typed: string | null,
  boxes?: Box[],
): void {
  if (typed === null) {
    library.sql("DELETE FROM typed_values WHERE document_id = ? AND row_id = ? AND name = ?").run(id, row, name);
    return;
  }
  const value = typed.trim();
  const [, isValid, wanted] = FORMS.find(([names]) => names.includes(name)) ?? [];
  if (value && isValid && !isValid(value)) throw invalid(`"${value}" is not ${wanted}.`);
  const stored = IDENTIFIERS.has(name) ? value : maskText(value, name === "paymentMethod");
  library
    .sql(
      "INSERT INTO typed_values VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value, boxes = excluded.boxes",
    )
    .run(id, row, name, stored, boxes?.length ? compactJson(boxes) : null);
}

export type BookingChanges = Partial<Booking> & { kind?: Kind };

const BOOKING_COLUMNS = {
  kind: "kind",
  doNotBook: "do_not_book",
  note: "note",
  categoryId: "category_id",
  paidFromId: "paid_from_id",
  account: "account",
  taxCode: "tax_code",
  supportsId: "supports_id",
};

export function mustExist(library: Library, table: string, id: number | null | undefined, what: string): void {
  if (id && !library.sql(`SELECT 1 FROM ${table} WHERE id = ?`).get(id)) throw notFound(what);
}

export function changeBookings(library: Library, ids: number[], changes: BookingChanges): void {
  const { categoryId, account, taxCode, supportsId, note } = changes;
  change(library, supportsId === undefined ? "book" : "attach", ids, () => {
    mustExist(library, "categories", categoryId, "category");
    mustExist(library, "paid_from", changes.paidFromId, "way of paying");
    if (supportsId) refuseChains(library, ids, supportsId);
    for (const id of ids) {
      updateRow(library, "documents", id, BOOKING_COLUMNS, { ...changes, note: note && maskText(note) });
      if ([categoryId, account, taxCode].some((value) => value !== undefined))
        teach(library, id, { categoryId, account, taxCode });
    }
  });
}

/** An attachment is not booked, so in a ring of them nothing would be. */
function refuseChains(library: Library, ids: number[], supportsId: number): void {
  const target = valuesOf(library, supportsId);
  if (ids.includes(supportsId)) throw invalid("A document cannot be attached to itself.");
  if (target.isTrashed || target.mergedInto !== null) throw notFound("document");
  const hasAttachments = (id: number) => library.sql("SELECT 1 FROM documents WHERE supports_id = ?").get(id);
  if (target.supportsId !== null || ids.some(hasAttachments))
    throw invalid("An attachment cannot have attachments of its own.");
}

export function setSplit(library: Library, id: number, split: Split | null): void {
  change(library, "split", [id], () => {
    if (split) refuseExcess(library, id, split);
    library.sql("DELETE FROM split_parts WHERE document_id = ?").run(id);
    library.sql("UPDATE table_rows SET split_part = NULL WHERE document_id = ?").run(id);
    library.sql("UPDATE documents SET split_method = ? WHERE id = ?").run(split?.method ?? null, id);
    for (const [position, { categoryId, isPrivate, value, items }] of split?.parts.entries() ?? []) {
      const isByItem = split?.method === "item";
      mustExist(library, "categories", categoryId, "category");
      library
        .sql("INSERT INTO split_parts VALUES (?, ?, ?, ?, ?)")
        .run(id, position, categoryId, Number(isPrivate), isByItem ? null : value);
      for (const row of isByItem ? items : []) {
        keepRows(library, id, tableOf(library, id, row));
        library.sql("UPDATE table_rows SET split_part = ? WHERE id = ?").run(position, row);
      }
    }
  });
}

function refuseExcess(library: Library, id: number, { method, parts }: Split): void {
  if (method === "item") return;
  const whole = method === "percent" ? "100" : valuesOf(library, id).fields.total?.value;
  const asked = sum(parts.map(({ value }) => absolute(value ?? "0")));
  if (whole && compare(asked, absolute(whole)) > 0) {
    throw new Failure("splitTooLarge", `The parts come to ${asked}, which is more than ${absolute(whole)}.`);
  }
}

/** With a `fileId`, it stands for a file that could not be read, or has not been read yet. */
export function createByHand(library: Library, fileId?: number): number {
  return change(library, "create", [], () => {
    mustExist(library, "files", fileId, "file");
    library.sql("UPDATE files SET is_dismissed = 1 WHERE id = ?").run(fileId);
    return createDocumentRow(library, fileId ?? null);
  });
}

export function markDistinct(library: Library, id: number, otherId: number): void {
  change(library, "keepBoth", [id, otherId], () => {
    library.sql("INSERT OR IGNORE INTO distinct_documents VALUES (?, ?), (?, ?)").run(id, otherId, otherId, id);
  });
}
