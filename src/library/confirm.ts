// Passing documents, one at a time or all that are ready, and moving them in and out of the trash.

import type { BulkConfirmation } from "../domain/stored.ts";
import { change } from "./changes.ts";
import { mustExist, typeValue } from "./edits.ts";
import { teach } from "./learning/teach.ts";
import type { Library } from "./library.ts";
import { updateRow } from "./library.ts";
import { NO_ROW, valuesOf } from "./values.ts";

function confirm(library: Library, id: number): void {
  const pass = library.sql(
    "UPDATE documents SET confirmed_at = ? WHERE id = ? AND confirmed_at IS NULL AND trashed_at IS NULL",
  );
  if (pass.run(new Date().toISOString(), id).changes > 0) teach(library, id);
}

export function confirmDocuments(library: Library, ids: number[]): void {
  change(library, "confirm", ids, () => {
    for (const id of ids) confirm(library, id);
  });
}

function describeNew(library: Library, id: number, name: string): BulkConfirmation["newSuppliers"][number] {
  const { fields, categoryId } = valuesOf(library, id);
  return { name, isDoubtful: fields.merchant?.state === "doubtful", categoryId, documentIds: [] };
}

/** What `confirmReady` would do, to all documents or to those among `ids`. */
export function previewConfirmReady(library: Library, ids?: number[]): BulkConfirmation {
  const chosen = ids && new Set(ids);
  const ready = library
    .sql<{ id: number; isDuplicate: number; merchant: string | null; key: string; isKnown: number }>(
      `SELECT id, is_duplicate AS isDuplicate, merchant, merchant_key AS key, EXISTS (
         SELECT 1 FROM current_documents o INDEXED BY current_by_merchant
         WHERE o.is_trashed = 0 AND o.merchant_key = c.merchant_key AND o.status = 'confirmed'
       ) AS isKnown
       FROM current_documents c WHERE is_trashed = 0 AND status = 'ready' ORDER BY id`,
    )
    .all()
    .filter(({ id }) => chosen?.has(id) ?? true);
  const passed = ready.filter(({ isDuplicate }) => !isDuplicate);
  const newSuppliers = new Map<string, BulkConfirmation["newSuppliers"][number]>();
  for (const { id, merchant, key, isKnown } of passed) {
    if (isKnown || !merchant) continue;
    const supplier = newSuppliers.get(key) ?? describeNew(library, id, merchant);
    supplier.documentIds.push(id);
    newSuppliers.set(key, supplier);
  }
  return {
    ids: passed.map(({ id }) => id),
    skippedDuplicates: ready.filter(({ isDuplicate }) => isDuplicate).map(({ id }) => id),
    newSuppliers: [...newSuppliers.values()].sort((a, b) => Number(b.isDoubtful) - Number(a.isDoubtful)),
  };
}

/** `answers` give the right spelling or a category for any of the new suppliers, by the name that the preview showed. */
export function confirmReady(
  library: Library,
  ids: number[],
  answers: Record<string, { name?: string; categoryId?: number | null }> = {},
): BulkConfirmation {
  const plan = previewConfirmReady(library, ids);
  const answered = new Map(Object.entries(answers));
  change(library, "confirm", plan.ids, () => {
    for (const { name, documentIds } of plan.newSuppliers) {
      const { name: corrected, categoryId } = answered.get(name) ?? {};
      mustExist(library, "categories", categoryId, "category");
      for (const id of documentIds) {
        if (corrected && corrected !== name) typeValue(library, id, NO_ROW, "merchant", corrected);
        updateRow(library, "documents", id, { categoryId: "category_id" }, { categoryId });
      }
    }
    for (const id of plan.ids) confirm(library, id);
  });
  return plan;
}

export function reopenDocuments(library: Library, ids: number[]): void {
  change(library, "reopen", ids, () => {
    for (const id of ids) library.sql("UPDATE documents SET confirmed_at = NULL WHERE id = ?").run(id);
  });
}

export function trashDocuments(library: Library, ids: number[]): void {
  change(library, "trash", ids, () => {
    const trash = library.sql("UPDATE documents SET trashed_at = ? WHERE id = ? AND trashed_at IS NULL");
    for (const id of ids) trash.run(new Date().toISOString(), id);
  });
}

export function restoreDocuments(library: Library, ids: number[]): void {
  change(library, "restore", ids, () => {
    for (const id of ids) library.sql("UPDATE documents SET trashed_at = NULL WHERE id = ?").run(id);
  });
}
