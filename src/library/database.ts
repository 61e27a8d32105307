// Opening and copying a database file. Never read one through `fs` while it is open in this process: closing that
// descriptor drops SQLite's locks (sqlite.org/howtocorrupt.html, section 2.2).
import { rmSync } from "node:fs";
import Sqlite, { type Database } from "better-sqlite3-multiple-ciphers";
import { Failure } from "../domain/failure.ts";
import { createWhole } from "./folder.ts";
import { subkey } from "./vault/cipher.ts";

/** The app and a command may share a library. No write of either holds the lock for anything like this long. */
const LOCK_WAIT_MS = 30_000;

/** The key is random already, so `raw:` skips the cipher's own stretching. */
const keyText = (key?: Buffer) => (key ? `'raw:${subkey(key, "database").toString("hex")}'` : "''");

export function connect(path: string, key?: Buffer): Database {
  const db = new Sqlite(path, { timeout: LOCK_WAIT_MS, fileMustExist: true });
  // Named, so that another default in a later SQLite3 Multiple Ciphers cannot shut existing libraries.
  db.pragma("cipher = 'chacha20'");
  if (key) db.pragma(`key = ${keyText(key)}`);
  // Sorting and vacuuming would otherwise spill text into the system's temporary folder.
  db.pragma("temp_store = MEMORY");
  return db;
}

/** A consistent copy with no free pages, under the same key unless `rekey` says otherwise. */
export function copyDatabase(db: Database, path: string, rekey?: { from?: Buffer; to?: Buffer }): void {
  createWhole(path, (temporary) => {
    try {
      db.prepare("VACUUM INTO ?").run(temporary);
      if (!rekey) return;
      const copy = connect(temporary, rekey.from);
      try {
        copy.pragma("journal_mode = DELETE");
        copy.pragma(`rekey = ${keyText(rekey.to)}`);
      } finally {
        copy.close();
      }
    } finally {
      rmSync(`${temporary}-journal`, { force: true });
    }
  });
}

/** Keeps every other process out until `db` is closed, or fails at once if one has the library open. */
export function holdAlone(db: Database): void {
  try {
    db.pragma("busy_timeout = 0");
    db.pragma("journal_mode = DELETE");
    db.pragma("locking_mode = EXCLUSIVE");
    db.exec("BEGIN EXCLUSIVE; COMMIT");
  } catch (error) {
    if (!String((error as { code?: string }).code).startsWith("SQLITE_BUSY")) throw error;
    throw new Failure("libraryInUse", "The library is open in another window or command. Close that first.");
  }
}
