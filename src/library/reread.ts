// Reading a stored document again, as after a better engine is installed or the business's details change.

import type { Business } from "../domain/document.ts";
import { centreOf, distance } from "../domain/geometry.ts";
import type { Sheet } from "../domain/sheet.ts";
import type { FileReading, Reader } from "../reader/types.ts";
import { maskDocument } from "./cards.ts";
import { change } from "./changes.ts";
import { describeDocument } from "./describe.ts";
import { isConfirmed } from "./files.ts";
import { appendHistory, differences } from "./history.ts";
import type { Library } from "./library.ts";
import { storeReading } from "./readings.ts";
import { refreshDocument } from "./refresh.ts";
import { understandSheets } from "./regroup.ts";
import { readBusiness, writeBusiness, writeSetting } from "./settings.ts";
import { outlineOf, type SheetText, sheetIdsOf, sheetsOf, sheetText, storeSheetText } from "./sheets.ts";
import { valuesOf } from "./values.ts";

/** A sheet found again lies within this part of its own width of where it was. */
const SAME_PLACE = 0.25;

/** Confirmed documents stay as they were passed, and one entered by hand has nothing to read. Gives those queued. */
export function queueRereads(library: Library, ids: number[], needsOcr: boolean): number[] {
  const queue = library.sql(
    `INSERT INTO jobs (document_id, needs_ocr)
     SELECT id, ? FROM documents WHERE id = ? AND confirmed_at IS NULL AND EXISTS (SELECT 1 FROM sheets WHERE document_id = documents.id)
     ON CONFLICT DO UPDATE SET needs_ocr = max(needs_ocr, excluded.needs_ocr)`,
  );
  return library.write(() => ids.filter((id) => queue.run(Number(needsOcr), id).changes > 0));
}

/** The business breaks ties in reading, so what has not been confirmed is understood again. */
export function setBusiness(library: Library, business: Business): void {
  const before = JSON.stringify(readBusiness(library));
  library.write(() => writeSetting(library, "isSetUp", "true"));
  change(library, "business", [], () => writeBusiness(library, business));
  if (JSON.stringify(readBusiness(library)) !== before) understandUnconfirmed(library);
}

export function understandUnconfirmed(library: Library): void {
  queueRereads(
    library,
    library.ids("SELECT id FROM current_documents WHERE is_trashed = 0 AND status <> 'confirmed'"),
    false,
  );
}

/** Does the slow part, and gives the work that stores the result, to be run in a transaction. */
export async function rereadDocument(
  library: Library,
  reader: Reader,
  id: number,
  readFile?: (fileId: number) => Promise<FileReading>,
): Promise<() => void> {
  const sheets = sheetsOf(library, id);
  if (sheets.length === 0) return () => {};
  const texts: SheetText[] = [];
  for (const { id: sheetId, fileId, number } of sheets) {
    const kept = sheetText(library, sheetId);
    texts.push((readFile && findAgain(kept.sheet, number, await readFile(fileId))) ?? kept);
  }
  const reading = await understandSheets(library, reader, texts);
  return () => {
    const isRegrouped = sheetIdsOf(library, id).join() !== sheets.map((sheet) => sheet.id).join();
    if (isRegrouped || isConfirmed(library, id)) return;
    const values = valuesOf(library, id);
    const before = describeDocument(library, values);
    for (const [index, sheet] of readFile ? sheets.entries() : [])
      storeSheetText(library, sheet.id, texts[index] as SheetText);
    // The sheets cannot show that a page beside them was lost, so that finding is carried over.
    const lost = values.checks.filter(({ name, passed }) => name === "allPagesRead" && !passed);
    storeReading(
      library,
      id,
      lost.length > 0 ? { ...reading, status: "review", checks: [...reading.checks, ...lost] } : reading,
    );
    appendHistory(library, "reread", id, differences(before, describeDocument(library, refreshDocument(library, id))));
  };
}

function findAgain(kept: Sheet, pageNumber: number, { documents }: FileReading): SheetText | undefined {
  const isIt = (sheet: Sheet) =>
    sheet.page === pageNumber &&
    distance(centreOf(outlineOf(sheet)), centreOf(outlineOf(kept))) < kept.width * SAME_PLACE;
  const found = documents.find(({ sheets }) => sheets.some(isIt));
  if (!found) return undefined;
  const { sheets, invoiceXml } = maskDocument(found);
  return { sheet: { ...(sheets.find(isIt) as Sheet), page: kept.page }, invoiceXml };
}
