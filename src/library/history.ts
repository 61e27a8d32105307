// Who changed what, and when. Each entry's hash covers the one before, so none can be altered or removed unseen.
import { createHash, randomBytes } from "node:crypto";
import { userInfo } from "node:os";
import type { HistoryDetail, HistoryEntry } from "../domain/stored.ts";
import type { Library } from "./library.ts";

interface Link {
  id: number;
  at: string;
  actor: string;
  action: string;
  documentId: number | null;
  fileId: number | null;
  contentHash: string;
}

const SALT_BYTES = 16;
const ACTOR = accountName();

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return "unknown";
  }
}

/** Lone surrogates do not survive SQLite, so text is hashed as the UTF-8 that is stored. */
function hashOf(parts: (string | number | null)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part === null ? "-" : `${Buffer.byteLength(String(part))}:${part}`);
  return hash.digest("hex");
}

const hashContent = (salt: string, details: HistoryDetail[]) =>
  hashOf([salt, ...details.flatMap(({ subject, before, after }) => [subject, before, after])]);

const hashLink = (previous: string, link: Link) =>
  hashOf([previous, link.id, link.at, link.actor, link.action, link.documentId, link.fileId, link.contentHash]);

/** SQLite remembers the highest id that it has stored, so entries cut off the end leave a gap. */
function entriesWritten(library: Library): number {
  return library.ids("SELECT seq FROM sqlite_sequence WHERE name = 'history'")[0] ?? 0;
}

/** Call it inside the transaction that makes the change. `about` is a document's id, a file, or null for the library. */
export function appendHistory(
  library: Library,
  action: string,
  about: number | { fileId: number } | null,
  details: HistoryDetail[],
  actor = ACTOR,
): void {
  const last = library.sql<{ hash: string }>("SELECT hash FROM history ORDER BY id DESC LIMIT 1").get();
  const salt = randomBytes(SALT_BYTES).toString("hex");
  const id = entriesWritten(library) + 1;
  const [documentId, fileId] = typeof about === "number" ? [about, null] : [null, about?.fileId ?? null];
  const contentHash = hashContent(salt, details);
  const link = { id, at: new Date().toISOString(), actor, action, documentId, fileId, contentHash };
  library
    .sql("INSERT INTO history VALUES (@id, @at, @actor, @action, @documentId, @fileId, @contentHash, @hash)")
    .run({ ...link, hash: hashLink(last?.hash ?? "", link) });
  library.sql("INSERT INTO history_salts VALUES (?, ?)").run(id, salt);
  for (const [position, { subject, before, after }] of details.entries()) {
    library.sql("INSERT INTO history_details VALUES (?, ?, ?, ?, ?)").run(id, position, subject, before, after);
  }
}

function detailsOf(library: Library, id: number): HistoryDetail[] {
  return library
    .sql<HistoryDetail>("SELECT subject, before, after FROM history_details WHERE history_id = ? ORDER BY position")
    .all(id);
}

/** Newest first, back to the import of its file. */
export function historyOf(library: Library, documentId: number): HistoryEntry[] {
  return library
    .sql<Omit<HistoryEntry, "details">>(
      `SELECT id, at, actor, action FROM history
       WHERE document_id = @documentId OR file_id = (SELECT file_id FROM documents WHERE id = @documentId) ORDER BY id DESC`,
    )
    .all({ documentId })
    .map((entry) => ({ ...entry, details: detailsOf(library, entry.id) }));
}

/** Leaves that something happened, and when, but nothing of what. */
export function eraseHistory(library: Library, about: number | { fileId: number }): void {
  appendHistory(library, "erase", about, []);
  const [column, id] = typeof about === "number" ? ["document_id", about] : ["file_id", about.fileId];
  for (const table of ["history_details", "history_salts"]) {
    library.sql(`DELETE FROM ${table} WHERE history_id IN (SELECT id FROM history WHERE ${column} = ?)`).run(id);
  }
}

/** `broken` is the id of the first entry that is missing or not as it was written. */
export function checkHistory(library: Library): { entries: number; broken?: number } {
  const entries = library.sql<Link & { hash: string; salt: string | null }>(
    `SELECT id, at, actor, action, document_id AS documentId, file_id AS fileId, content_hash AS contentHash, hash, salt
     FROM history LEFT JOIN history_salts ON history_id = id ORDER BY id`,
  );
  const erasure = library.sql(
    "SELECT 1 FROM history WHERE (document_id = @documentId OR file_id = @fileId) AND +action = 'erase'",
  );
  return library.read(() => {
    const written = entriesWritten(library);
    let previous = { id: 0, hash: "" };
    for (const entry of entries.iterate()) {
      const details = detailsOf(library, entry.id);
      const isIntact =
        entry.salt === null
          ? details.length === 0 && erasure.get(entry)
          : hashContent(entry.salt, details) === entry.contentHash;
      if (!isIntact || entry.id !== previous.id + 1 || hashLink(previous.hash, entry) !== entry.hash) break;
      previous = entry;
    }
    const stored = library.ids("SELECT count(*) FROM history")[0];
    return { entries: written, broken: previous.id === written && stored === written ? undefined : previous.id + 1 };
  });
}

export type Description = Record<string, string | null>;

/** The subjects whose value differs. */
export function differences(before: Description, after: Description): HistoryDetail[] {
  return Object.keys({ ...before, ...after })
    .map((subject) => ({ subject, before: before[subject] ?? null, after: after[subject] ?? null }))
    .filter((detail) => detail.before !== detail.after);
}
