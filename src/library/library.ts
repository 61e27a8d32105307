// A library is a folder: one SQLite database, and the originals beside it.
import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite, { type Database, type Statement } from "better-sqlite3-multiple-ciphers";
import { explainStorageError } from "./errors.ts";
import { migrate, refuseNewer } from "./migrations/index.ts";

const DATABASE_NAME = "library.sqlite";
export const OWNER_ONLY_FOLDER = 0o700;
export const OWNER_ONLY_FILE = 0o600;

/** The app and a command may share a library. No write of either holds the lock for anything like this long. */
const LOCK_WAIT_MS = 15_000;
/** Enough to keep the lists and indexes of 50,000 documents in memory. */
const CACHE_KIB = 32_768;

export interface Library {
  readonly folder: string;
  readonly db: Database;
  /** The prepared statement for this text, made once. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row>;
  /** Runs in a transaction that takes the write lock at once. Calls may nest. */
  write<Result>(work: () => Result): Result;
  close(): void;
}

export function isLibrary(folder: string): boolean {
  return existsSync(join(folder, DATABASE_NAME));
}

/** Opens the library in this folder, creating it if there is none. */
export function openLibrary(path: string): Library {
  const folder = resolve(path);
  const db = connect(folder);
  const statements = new Map<string, Statement>();
  const transaction = db.transaction((work: () => unknown) => work());
  return {
    folder,
    db,
    sql<Row>(text: string) {
      const statement = statements.get(text) ?? db.prepare(text);
      statements.set(text, statement);
      return statement as Statement<unknown[], Row>;
    },
    write<Result>(work: () => Result) {
      try {
        return transaction.immediate(work) as Result;
      } catch (error) {
        throw explainStorageError(error, folder);
      }
    },
    close: () => db.close(),
  };
}

function connect(folder: string): Database {
  let db: Database | undefined;
  try {
    const path = join(folder, DATABASE_NAME);
    if (!isLibrary(folder)) createPrivately(folder, path);
    db = new Sqlite(path, { timeout: LOCK_WAIT_MS });
    refuseNewer(db);
    db.pragma("journal_mode = WAL");
    db.pragma("synchronous = FULL");
    db.pragma("foreign_keys = ON");
    db.pragma("temp_store = MEMORY");
    db.pragma(`cache_size = -${CACHE_KIB}`);
    migrate(db);
    return db;
  } catch (error) {
    db?.close();
    throw explainStorageError(error, folder);
  }
}

/** SQLite gives its journal files the mode of the database, so making that first covers all three. */
function createPrivately(folder: string, database: string): void {
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  if (readdirSync(folder).length === 0) chmodSync(folder, OWNER_ONLY_FOLDER);
  closeSync(openSync(database, "a", OWNER_ONLY_FILE));
}
