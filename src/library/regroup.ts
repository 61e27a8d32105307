// Splitting, merging and reordering sheets. Each new run of sheets is understood again, without OCR.
import type { Reading } from "../domain/document.ts";
import { Failure } from "../domain/failure.ts";
import type { Reader } from "../reader/types.ts";
import { maskDocument } from "./cards.ts";
import { change } from "./changes.ts";
import { keepRows, orderRows } from "./edits.ts";
import type { Library } from "./library.ts";
import { createDocumentRow, hasKeptRows, renumber, rowIdsOf, storeReading } from "./readings.ts";
import { readBusiness } from "./settings.ts";
import { type SheetText, sheetIdsOf, sheetText } from "./sheets.ts";
import { NO_ROW, valuesOf } from "./values.ts";

/** The reader sees pages numbered in their order in the document, and the result names page ids again. */
export async function understandSheets(library: Library, reader: Reader, texts: SheetText[]): Promise<Reading> {
  const pageIds = [...new Set(texts.map(({ sheet }) => sheet.page))];
  const sheets = texts.map(({ sheet }) => ({ ...sheet, page: pageIds.indexOf(sheet.page) + 1 }));
  const invoiceXml = texts.find((text) => text.invoiceXml)?.invoiceXml;
  const reading = await reader.understand(sheets, { business: readBusiness(library), invoiceXml });
  return renumber(maskDocument({ reading, sheets }).reading, (page) => pageIds[page - 1] ?? page);
}

const understandIds = (library: Library, reader: Reader, sheetIds: number[]) =>
  understandSheets(
    library,
    reader,
    sheetIds.map((id) => sheetText(library, id)),
  );

function refuseOtherSheets(library: Library, documentIds: number[], sheetIds: number[]): void {
  const sorted = (ids: number[]) => ids.toSorted((a, b) => a - b).join();
  if (sorted(documentIds.flatMap((id) => sheetIdsOf(library, id))) === sorted(sheetIds)) return;
  throw new Failure("invalid", "Each of the document's pages must be named exactly once.");
}

/** Its figures may now be others, so it has to be confirmed again. */
function giveSheets(library: Library, id: number, sheetIds: number[], reading: Reading | undefined): void {
  for (const [position, sheetId] of sheetIds.entries()) {
    library.sql("UPDATE sheets SET document_id = ?, position = ? WHERE id = ?").run(id, position, sheetId);
  }
  const firstFile = "SELECT pages.file_id FROM sheets JOIN pages ON pages.id = page_id WHERE sheets.id = ?";
  library
    .sql(`UPDATE documents SET confirmed_at = NULL, file_id = coalesce((${firstFile}), file_id) WHERE id = ?`)
    .run(sheetIds[0], id);
  if (reading) storeReading(library, id, reading);
}

/** The first group stays this document, with all that was typed. Each other group becomes a new one. */
export async function regroupSheets(
  library: Library,
  reader: Reader,
  id: number,
  groups: number[][],
): Promise<number[]> {
  refuseOtherSheets(library, [id], groups.flat());
  const readings = await Promise.all(groups.map((group) => understandIds(library, reader, group)));
  return change(library, groups.length > 1 ? "splitPages" : "reorder", [id], () => {
    refuseOtherSheets(library, [id], groups.flat());
    return groups.map((group, index) => {
      const owner = index === 0 ? id : createDocumentRow(library, null);
      giveSheets(library, owner, group, readings[index]);
      return owner;
    });
  });
}

/** Joins them into the first. Where two have a typed value for one field, the earlier document's stands. */
export async function mergeDocuments(library: Library, reader: Reader, ids: number[]): Promise<number> {
  const [id, ...others] = [...new Set(ids)];
  if (id === undefined || others.length === 0) throw new Failure("invalid", "Choose two documents or more to merge.");
  const all = [id, ...others];
  if (
    all.map((each) => valuesOf(library, each)).some(({ isTrashed, mergedInto }) => isTrashed || mergedInto !== null)
  ) {
    throw new Failure("invalid", "A document in the trash cannot be merged.");
  }
  const sheetIds = all.flatMap((each) => sheetIdsOf(library, each));
  const reading = sheetIds.length > 0 ? await understandIds(library, reader, sheetIds) : undefined;
  const attached = others.flatMap((other) => library.ids("SELECT id FROM documents WHERE supports_id = ?", other));
  change(library, "merge", [...all, ...attached], () => {
    refuseOtherSheets(library, all, sheetIds);
    joinKeptRows(library, id, others);
    for (const other of others) absorb(library, id, other);
    giveSheets(library, id, sheetIds, reading);
  });
  return id;
}

function joinKeptRows(library: Library, id: number, others: number[]): void {
  const all = [id, ...others];
  for (const table of ["items", "taxes"] as const) {
    const kept = all.filter((each) => hasKeptRows(library, each, table));
    if (kept.length === 0) continue;
    // Items run on from page to page. A tax table is printed once, so only a typed one is worth moving.
    const rows = (table === "items" ? all : [...new Set([id, ...kept])]).flatMap((each) =>
      rowIdsOf(library, each, table),
    );
    for (const row of rows) {
      for (const other of others) {
        library.sql("UPDATE read_values SET document_id = ? WHERE document_id = ? AND row_id = ?").run(id, other, row);
        library.sql("UPDATE typed_values SET document_id = ? WHERE document_id = ? AND row_id = ?").run(id, other, row);
      }
      library
        .sql("UPDATE table_rows SET document_id = @id, split_part = NULL WHERE id = @row AND document_id <> @id")
        .run({ id, row });
    }
    orderRows(library, rows);
    keepRows(library, id, table);
  }
}

function absorb(library: Library, id: number, other: number): void {
  if (library.sql("SELECT 1 FROM deliveries WHERE document_id = ?").get(other)) {
    throw new Failure(
      "hasGoodsIn",
      "A note whose goods-in record is begun cannot be joined to another. Join the other to it.",
    );
  }
  const pair = { id, other };
  library
    .sql(
      `INSERT OR IGNORE INTO typed_values SELECT @id, row_id, name, value, boxes FROM typed_values WHERE document_id = @other AND row_id = ${NO_ROW}`,
    )
    .run(pair);
  library
    .sql(
      `UPDATE documents AS d SET note = trim(d.note || char(10) || o.note, char(10)),
         category_id = coalesce(d.category_id, o.category_id), paid_from_id = coalesce(d.paid_from_id, o.paid_from_id),
         account = coalesce(d.account, o.account), tax_code = coalesce(d.tax_code, o.tax_code)
       FROM documents o WHERE d.id = @id AND o.id = @other`,
    )
    .run(pair);
  library.sql("UPDATE documents SET supports_id = nullif(@id, id) WHERE supports_id = @other").run(pair);
  library
    .sql("UPDATE documents SET merged_into = @id, supports_id = NULL WHERE id = @other OR merged_into = @other")
    .run(pair);
}
