// Whether a library is as it was written: its database, its history and every original.
import { existsSync } from "node:fs";
import { type FailureData, failureData } from "../domain/failure.ts";
import { usualRoot } from "./backup/backup.ts";
import { snapshotsIn } from "./backup/snapshots.ts";
import { explainStorageError } from "./errors.ts";
import { FAILED_FILES } from "./files.ts";
import { checkHistory } from "./history.ts";
import type { Library } from "./library.ts";
import { keptOriginals, nameOfOriginal, originalPath, readOriginal } from "./originals.ts";

export interface Verification {
  files: number;
  historyEntries: number;
  problems: FailureData[];
}

function checkDatabase(library: Library, check: "quick_check" | "integrity_check"): FailureData[] {
  const faults = (library.db.pragma(`${check}(5)`) as Record<string, string>[])
    .map((row) => row[check])
    .filter((text) => text !== "ok");
  const orphans = library.db.pragma("foreign_key_check") as { table: string }[];
  const tables = [...new Set(orphans.map(({ table }) => `rows of ${table} refer to rows that are gone`))];
  return [...faults, ...tables].map((fault) => ({
    code: "libraryDamaged",
    message: `The database is damaged: ${fault?.replace(/\s+/g, " ")}.`,
  }));
}

/** A file's row could be changed along with its bytes, but the hash in its history could not. */
function filesAtOddsWithHistory(library: Library): FailureData[] {
  const files = library.sql<{ name: string }>(
    `SELECT name FROM files WHERE NOT EXISTS (
       SELECT 1 FROM history JOIN history_details ON history_id = history.id WHERE file_id = files.id AND after = sha256
     )`,
  );
  return files.all().map(({ name }) => ({
    code: "originalChanged",
    message: `${name}: This is not the file that the history records.`,
  }));
}

export async function verify(
  library: Library,
  onProgress?: (done: number, total: number) => void,
): Promise<Verification> {
  const result: Verification = { files: 0, historyEntries: 0, problems: [] };
  try {
    result.problems.push(...checkDatabase(library, "integrity_check"), ...filesAtOddsWithHistory(library));
    const { entries, broken } = checkHistory(library);
    result.historyEntries = entries;
    if (broken)
      result.problems.push({ code: "historyChanged", message: `History entry ${broken} has been changed or removed.` });
    const hashes = keptOriginals(library);
    for (const sha256 of hashes) {
      await readOriginal(library, sha256).catch((error) => {
        const { code, message } = failureData(error);
        result.problems.push({ code, message: `${nameOfOriginal(library, sha256)}: ${message}` });
      });
      result.files++;
      onProgress?.(result.files, hashes.length);
    }
  } catch (error) {
    result.problems.push(failureData(explainStorageError(error, library.folder)));
  }
  return result;
}

/** What can be told without reading every original. */
export function libraryHealth(library: Library) {
  const count = (text: string) => library.ids(`SELECT count(*) FROM (${text})`)[0] ?? 0;
  const missing = keptOriginals(library).filter((sha256) => !existsSync(originalPath(library, sha256))).length;
  const { root, problem } = usualRoot(library);
  const problems = checkDatabase(library, "quick_check");
  if (missing > 0)
    problems.push({ code: "originalMissing", message: `Originals missing from the library: ${missing}.` });
  return {
    documents: count("SELECT 1 FROM current_documents WHERE is_trashed = 0"),
    waiting: count("SELECT 1 FROM jobs"),
    failed: count(FAILED_FILES),
    isEncrypted: library.key !== undefined,
    lastBackupAt: snapshotsIn(root)[0]?.createdAt ?? null,
    problems: problem ? [...problems, problem] : problems,
  };
}
