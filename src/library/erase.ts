// Emptying the trash. Afterwards no byte of the documents is left in the library's folder.

import { rmSync } from "node:fs";
import { today } from "../domain/dates.ts";
import type { BackUp } from "./backup/backup.ts";
import { replaceOwnBackups } from "./backup/backup.ts";
import { forgetSteps } from "./changes.ts";
import { keepUntil } from "./documents.ts";
import { documentsOfFile } from "./files.ts";
import { appendHistory, eraseHistory } from "./history.ts";
import type { Library } from "./library.ts";
import { keptOriginals, originalPath } from "./originals.ts";
import { forgetPictures } from "./pages.ts";
import { refreshDocument } from "./refresh.ts";
import { readSetting, writeSetting } from "./settings.ts";
import { valuesOf } from "./values.ts";

export interface Erasure {
  erased: number[];
  /** Confirmed records that are within their keep-until date, and stay in the trash. */
  kept: { id: number; keepUntil: string }[];
  /** Files that other documents still need, whose originals therefore still show the erased pages. */
  sharedFiles: string[];
}

/** Only what is in the trash can be erased: all of it, unless `ids` are given. */
export async function eraseDocuments(
  library: Library,
  ids?: number[],
  overrideKeepUntil = false,
  backUpAfresh?: BackUp,
): Promise<Erasure> {
  const erasure = library.write(() => eraseRows(library, ids, overrideKeepUntil));
  if (erasure.erased.length > 0) {
    forgetSteps(library);
    forgetPictures(library);
  }
  await finishErasure(library, backUpAfresh);
  return erasure;
}

function eraseRows(library: Library, ids: number[] | undefined, overrideKeepUntil: boolean): Erasure {
  const chosen = ids && new Set(ids);
  const erasure: Erasure = { erased: [], kept: [], sharedFiles: [] };
  const files = new Set<number>();
  library.db.pragma("defer_foreign_keys = ON");
  for (const id of library
    .ids("SELECT id FROM current_documents WHERE is_trashed = 1")
    .filter((id) => chosen?.has(id) ?? true)) {
    const parts = [id, ...library.ids("SELECT id FROM documents WHERE merged_into = ?", id)];
    const until = parts
      .flatMap((part) => keepUntil(library, valuesOf(library, part)) ?? [])
      .sort()
      .at(-1);
    const isKept = until !== undefined && until >= today();
    if (isKept && !overrideKeepUntil) {
      erasure.kept.push({ id, keepUntil: until });
      continue;
    }
    if (isKept) appendHistory(library, "overrideKeepUntil", id, []);
    for (const part of parts) for (const file of eraseDocument(library, part)) files.add(file);
    erasure.erased.push(id);
  }
  for (const file of files) {
    if (
      documentsOfFile(library, file).length === 0 &&
      !library.sql("SELECT 1 FROM documents WHERE file_id = ?").get(file)
    )
      eraseFile(library, file);
    else
      erasure.sharedFiles.push(
        library.sql<{ name: string }>("SELECT name FROM files WHERE id = ?").get(file)?.name ?? "",
      );
  }
  if (erasure.erased.length === 0) return erasure;
  // A document whose making was undone has left only its history, which may quote the pages just erased.
  const undone = `SELECT DISTINCT document_id FROM history JOIN history_salts ON history_id = history.id
    WHERE document_id IS NOT NULL AND document_id NOT IN (SELECT id FROM documents)`;
  for (const id of library.ids(undone)) eraseHistory(library, id);
  writeSetting(library, "isErasing", "true");
  return erasure;
}

/** Gives the files that it came from. */
function eraseDocument(library: Library, id: number): number[] {
  const { supplierId, fileId } = valuesOf(library, id);
  const pageFiles = library.ids(
    "SELECT file_id FROM sheets JOIN pages ON pages.id = page_id WHERE document_id = ?",
    id,
  );
  const attached = library.ids("UPDATE documents SET supports_id = NULL WHERE supports_id = ? RETURNING id", id);
  library
    .sql("DELETE FROM export_chunks WHERE run_id IN (SELECT run_id FROM exported_documents WHERE document_id = ?)")
    .run(id);
  library.sql("DELETE FROM sheets WHERE document_id = ?").run(id);
  library.sql("DELETE FROM documents WHERE id = ?").run(id);
  library
    .sql(
      "DELETE FROM suppliers WHERE id = @supplierId AND NOT EXISTS (SELECT 1 FROM learnt_bookings WHERE supplier_id = @supplierId)",
    )
    .run({ supplierId });
  for (const each of [id, ...attached]) refreshDocument(library, each);
  eraseHistory(library, id);
  return fileId === null ? pageFiles : [fileId, ...pageFiles];
}

function eraseFile(library: Library, fileId: number): void {
  library.sql("INSERT OR IGNORE INTO history_erasures SELECT sha256 FROM files WHERE id = ?").run(fileId);
  library.sql("DELETE FROM files WHERE id = ?").run(fileId);
  eraseHistory(library, { fileId });
}

/** Removes what the rows left behind. Called on opening too, in case a crash came between. */
export async function finishErasure(library: Library, backUpAfresh?: BackUp): Promise<void> {
  if (!readSetting(library, "isErasing")) return;
  library.write(() => {
    const kept = new Set(keptOriginals(library));
    for (const sha256 of library.sql<string>("DELETE FROM history_erasures RETURNING sha256").pluck().all()) {
      if (!kept.has(sha256)) rmSync(originalPath(library, sha256), { force: true });
    }
    // The index only marks a deleted document, until its segments are merged.
    library.sql("INSERT INTO search (search) VALUES ('optimize')").run();
  });
  // Deleted rows are overwritten with zeros, but the log still holds their pages as they were.
  const [log] = library.db.pragma("wal_checkpoint(TRUNCATE)") as { busy: number }[];
  await replaceOwnBackups(library, backUpAfresh);
  if (!log?.busy) library.write(() => writeSetting(library, "isErasing", undefined));
}
