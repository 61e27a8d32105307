// Works out again everything that is derived from a document: what its supplier adds, the flat tables, the index.
import type { Field } from "../domain/document.ts";
import { isBookedKind } from "../domain/document.ts";
import { isAmount, toMinor } from "../domain/money.ts";
import { duplicatesOf, flagDuplicates } from "./duplicates.ts";
import { applyLessons } from "./learning/apply.ts";
import type { Library } from "./library.ts";
import { indexDocument, lotKey, nameKey } from "./search.ts";
import { cellsOf, countDoubts, linesOf, type Values, valuesOf } from "./values.ts";

export const UNIT_PLACES = 4;
/** Past this a figure is a misread barcode, and a sum of them would overflow. */
const MAX_UNITS = 10n ** 15n;

export function unitsOf(amount: string | null): bigint | null {
  if (amount === null || !isAmount(amount)) return null;
  const units = toMinor(amount, UNIT_PLACES);
  return units > -MAX_UNITS && units < MAX_UNITS ? units : null;
}

const plain = (field?: Field) => field?.value || null;

/** Call it inside the transaction that made the change. Gives the values in force, unless the document is gone. */
export function refreshDocument(library: Library, id: number): Values | undefined {
  const formerTwins = duplicatesOf(library, id);
  library.sql("DELETE FROM current_documents WHERE id = ?").run(id);
  library.sql("DELETE FROM current_items WHERE document_id = ?").run(id);
  library.sql("DELETE FROM current_shares WHERE document_id = ?").run(id);
  let values: Values | undefined;
  let texts: string[] = [];
  if (library.sql("SELECT 1 FROM documents WHERE id = ?").get(id)) {
    const lines = linesOf(library, id);
    applyLessons(library, id, lines);
    values = valuesOf(library, id);
    if (values.mergedInto === null) {
      writeCurrent(library, values);
      texts = [...lines.map(({ text }) => text), ...ownTexts(library, values)];
    }
  }
  indexDocument(library, id, texts);
  const twins = duplicatesOf(library, id);
  flagDuplicates(library, new Set([...formerTwins, ...twins, ...(twins.length > 0 ? [id] : [])]));
  return values;
}

/** What can be searched for besides the print. */
function ownTexts(library: Library, { fields, items, own, note, fileId }: Values): string[] {
  const file = library.sql<{ name: string }>("SELECT name FROM files WHERE id = ?").get(fileId);
  const values = [fields, ...cellsOf(items)].flatMap((cells) => Object.values(cells));
  const unprinted = values.filter(({ value, text, boxes }) => value !== text || boxes.length !== 1);
  return [...[...unprinted, ...own].map(({ value }) => value), note, file?.name ?? ""];
}

function writeCurrent(library: Library, values: Values): void {
  const { id, kind, fields, isTrashed } = values;
  const isBookable = isBookedKind(kind) && !values.doNotBook && values.supportsId === null && !isTrashed;
  const merchant = plain(fields.merchant);
  // biome-ignore format: in the order of the table's columns
  library.sql(`INSERT INTO current_documents VALUES (${"?, ".repeat(25)}?)`).run(
    id, kind, values.status, Number(isTrashed), Number(isBookable), 0, countDoubts(values),
    merchant, merchant && nameKey(merchant),
    ...[fields.taxId, fields.number, fields.date, fields.time, fields.dueDate, fields.currency].map(plain),
    ...[fields.tip, fields.tax, fields.total].map(plain), unitsOf(plain(fields.total)), plain(fields.paymentMethod),
    values.supplierId, values.categoryId, values.paidFromId, values.account, values.taxCode,
    nameKey(fields.number?.value ?? "") || null,
  );
  const addItem = library.sql(`INSERT INTO current_items VALUES (${"?, ".repeat(13)}?)`);
  for (const [position, { id: row, cells }] of values.items.entries()) {
    const { name, code, quantity, unit, unitPrice, discount, taxRate, total, lot, expiry } = cells;
    const texts = [name, code, quantity, unit, unitPrice, discount, taxRate, total, lot].map(plain);
    addItem.run(id, position, row, ...texts, lot?.value ? lotKey(lot.value) : null, plain(expiry));
  }
  const addShare = library.sql(`INSERT INTO current_shares VALUES (${"?, ".repeat(9)}?)`);
  for (const [position, { categoryId, isPrivate, rate, net, tax, gross }] of values.shares.entries()) {
    addShare.run(id, position, categoryId, Number(isPrivate), rate, net, tax, gross, unitsOf(tax), unitsOf(gross));
  }
}
