// Files in the library: taking one in, and recording how reading it went.
import { existsSync } from "node:fs";
import { Failure, type FailureData } from "../domain/failure.ts";
import type { FileState, StoredFile } from "../domain/stored.ts";
import type { FileReading } from "../reader/types.ts";
import { maskDocument } from "./cards.ts";
import { change } from "./changes.ts";
import { notFound } from "./errors.ts";
import { appendHistory } from "./history.ts";
import type { Library } from "./library.ts";
import { type Content, originalPath, storeOriginal } from "./originals.ts";
import { createDocumentRow, renumber, storeReading } from "./readings.ts";
import { refreshDocument } from "./refresh.ts";
import { addSheet } from "./sheets.ts";

export interface AddedFile {
  id: number;
  /** False when these very bytes were in the library already. */
  isNew: boolean;
  documentIds: number[];
}

/** The inbox shows this many; the queue's counts tell of the rest. */
const MAX_LISTED = 500;

/** Resolves once the original and its place in the queue would survive a power cut. */
export async function addFile(
  library: Library,
  name: string,
  content: Content,
  source: string,
  password?: string,
): Promise<AddedFile> {
  const { sha256, size } = await storeOriginal(library, content);
  return library.write(() => {
    // An erasure of the same bytes may have run since they were stored.
    if (!existsSync(originalPath(library, sha256)))
      throw new Failure("libraryBusy", "The file was being erased. Add it again.");
    return recordFile(library, { name, sha256, size, source, password });
  });
}

/** Call it in a transaction, once the original is stored. A known file that failed before is tried again. */
export function recordFile(
  library: Library,
  file: { name: string; sha256: string; size: number; source: string; password?: string },
): AddedFile {
  const { name, sha256, size, source, password } = file;
  const [known] = library.ids("SELECT id FROM files WHERE sha256 = ?", sha256);
  if (known !== undefined) {
    if (library.sql("SELECT 1 FROM file_failures WHERE file_id = ?").get(known)) retryFile(library, known, password);
    return { id: known, isNew: false, documentIds: documentsOfFile(library, known) };
  }
  const insert = library.sql(
    "INSERT INTO files (sha256, name, size, source, password, imported_at) VALUES (?, ?, ?, ?, ?, ?)",
  );
  const id = Number(insert.run(sha256, name, size, source, password, new Date().toISOString()).lastInsertRowid);
  library.sql("INSERT INTO jobs (file_id) VALUES (?)").run(id);
  appendHistory(library, "import", { fileId: id }, [
    { subject: "file", before: null, after: name },
    { subject: "sha256", before: null, after: sha256 },
  ]);
  return { id, isNew: true, documentIds: [] };
}

export function retryFile(library: Library, id: number, password?: string): void {
  library.write(() => {
    const retry = library.sql(
      "UPDATE files SET state = 'waiting', is_dismissed = 0, password = coalesce(?, password) WHERE id = ?",
    );
    if (retry.run(password, id).changes === 0) throw notFound("file");
    library.sql("INSERT OR IGNORE INTO jobs (file_id) VALUES (?)").run(id);
    // The empty document that dismissing it left in the trash is about to be filled.
    for (const standIn of library.ids("SELECT id FROM documents WHERE file_id = ? AND trashed_at = created_at", id)) {
      library.sql("UPDATE documents SET trashed_at = NULL WHERE id = ?").run(standIn);
      refreshDocument(library, standIn);
      appendHistory(library, "restore", standIn, []);
    }
  });
}

/** Takes a file out of the inbox. One that gave no document goes to the trash as an empty one, where it can be seen. */
export function dismissFile(library: Library, id: number): void {
  change(library, "dismiss", [], () => {
    if (library.sql("UPDATE files SET is_dismissed = 1 WHERE id = ?").run(id).changes === 0) throw notFound("file");
    if (documentsOfFile(library, id).length > 0) return;
    library.sql("UPDATE documents SET trashed_at = created_at WHERE id = ?").run(createDocumentRow(library, id));
  });
}

export function documentsOfFile(library: Library, id: number): number[] {
  return library.ids(
    `SELECT id FROM documents WHERE file_id = @id AND merged_into IS NULL
     UNION SELECT document_id FROM sheets JOIN pages ON pages.id = page_id WHERE file_id = @id`,
    { id },
  );
}

export function getFile(library: Library, id: number): StoredFile {
  const file = library
    .sql<Omit<StoredFile, "failures" | "documentIds">>(
      `SELECT files.id, name, size, imported_at AS importedAt, iif(holder IS NULL, state, 'reading') AS state
       FROM files LEFT JOIN jobs ON file_id = files.id WHERE files.id = ?`,
    )
    .get(id);
  if (!file) throw notFound("file");
  const failures = library.sql<StoredFile["failures"][number]>(
    "SELECT code, message, page, member FROM file_failures WHERE file_id = ?",
  );
  return { ...file, failures: failures.all(id), documentIds: documentsOfFile(library, id) };
}

/** Files of which all or part could not be read, and that nobody has dealt with. */
export const FAILED_FILES = `
  SELECT DISTINCT id FROM file_failures JOIN files ON id = file_id WHERE state <> 'waiting' AND is_dismissed = 0`;

/** Those that need attention, then those still to be read. */
export function inboxFiles(library: Library): StoredFile[] {
  return library.read(() => {
    const failed = library.ids(`${FAILED_FILES} ORDER BY id DESC LIMIT ${MAX_LISTED}`);
    const waiting = library.ids(`SELECT file_id FROM jobs WHERE file_id IS NOT NULL ORDER BY id LIMIT ${MAX_LISTED}`);
    return [...failed, ...waiting].map((id) => getFile(library, id));
  });
}

function setOutcome(library: Library, id: number, state: FileState, failures: FileReading["failures"]): void {
  library.sql("UPDATE files SET state = ? WHERE id = ?").run(state, id);
  library.sql("DELETE FROM file_failures WHERE file_id = ?").run(id);
  for (const { code, message, page, member } of failures) {
    library.sql("INSERT INTO file_failures VALUES (?, ?, ?, ?, ?)").run(id, code, message, page, member);
  }
}

export function storeFileFailure(library: Library, id: number, failure: FailureData): void {
  setOutcome(library, id, "failed", [failure]);
}

/** Call it in a transaction. Pages that an earlier reading of the file gave to a document are left with it. */
export function storeFileReading(
  library: Library,
  fileId: number,
  { mediaType, pages, documents, failures }: FileReading,
): number[] {
  setOutcome(library, fileId, "read", failures);
  library.sql("UPDATE files SET media_type = ? WHERE id = ?").run(mediaType, fileId);
  const taken = new Set(library.ids("SELECT number FROM pages WHERE file_id = ?", fileId));
  const pageIds = new Map<number, number>();
  const pageId = (number: number) => {
    const { width = 0, height = 0, member } = pages.find((page) => page.number === number) ?? {};
    const insert = library.sql("INSERT INTO pages (file_id, number, width, height, member) VALUES (?, ?, ?, ?, ?)");
    const id = pageIds.get(number) ?? Number(insert.run(fileId, number, width, height, member).lastInsertRowid);
    pageIds.set(number, id);
    return id;
  };
  const byHand = library.ids(
    `SELECT id FROM documents WHERE file_id = ? AND merged_into IS NULL AND NOT EXISTS (SELECT 1 FROM readings WHERE document_id = id)`,
    fileId,
  );
  return documents.flatMap((found) => {
    const { reading, sheets, invoiceXml } = maskDocument(found);
    const fresh = sheets.filter(({ page }) => !taken.has(page));
    if (fresh.length === 0) return [];
    const id = byHand.shift() ?? createDocumentRow(library, fileId);
    for (const [position, sheet] of fresh.entries()) {
      addSheet(library, id, position, { sheet: { ...sheet, page: pageId(sheet.page) }, invoiceXml });
    }
    // A page that failed before may belong with pages that are a document already: it is read alone, for a person to join.
    if (fresh.length < sheets.length)
      library.sql("INSERT OR IGNORE INTO jobs (document_id, needs_ocr) VALUES (?, 0)").run(id);
    else if (!isConfirmed(library, id)) storeReading(library, id, renumber(reading, pageId));
    refreshDocument(library, id);
    appendHistory(library, "read", id, []);
    return id;
  });
}

export function isConfirmed(library: Library, documentId: number): boolean {
  return library.sql("SELECT 1 FROM documents WHERE id = ? AND confirmed_at IS NOT NULL").get(documentId) !== undefined;
}
