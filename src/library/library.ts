// A library is a folder: one SQLite database, and the originals beside it.

import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Database, Statement } from "better-sqlite3-multiple-ciphers";
import { Failure } from "../domain/failure.ts";
import { makeFolder } from "../make-folder.ts";
import { connect, copyDatabase } from "./database.ts";
import { explainStorageError } from "./errors.ts";
import {
  BACKUPS,
  DATABASE,
  ID_FILE,
  identify,
  isEncrypted,
  isLibrary,
  OWNER_ONLY_FILE,
  OWNER_ONLY_FOLDER,
  type Store,
  UPGRADE_COPY,
} from "./folder.ts";
import { MIGRATIONS, migrate, refuseNewer, versionOf } from "./migrations/index.ts";
import { finishConversion, removeUnfinishedConversion } from "./vault/switch.ts";

export { isLibrary };

/** Enough to keep the lists and indexes of 50,000 documents in memory. */
const CACHE_KIB = 32_768;
/** Filters combine into many texts, and a long session must not keep them all. */
const MAX_STATEMENTS = 1000;

export interface Library extends Store {
  readonly db: Database;
  /** The prepared statement for this text, made once. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row>;
  /** The first column of each row, which must be a number. */
  ids(text: string, ...values: unknown[]): number[];
  /** Runs on one state of the database, whatever another process writes meanwhile. */
  read<Result>(work: () => Result): Result;
  /** Runs in a transaction that takes the write lock at once. Calls may nest. */
  write<Result>(work: () => Result): Result;
  close(): void;
}

/** Opens the library in this folder, creating it if there is none. An encrypted one needs its `key`. */
export function openLibrary(path: string, key?: Buffer, migrations = MIGRATIONS): Library {
  const folder = resolve(path);
  return libraryOn(prepare({ folder, key }, migrations), { folder, key });
}

/** A second connection to a library that is open, for another thread to read by. */
export function joinLibrary(store: Store): Library {
  return libraryOn(connect(join(store.folder, DATABASE), store.key), store);
}

function libraryOn(db: Database, { folder, key }: Store): Library {
  const statements = new Map<string, Statement>();
  const cached = (name: string, make: () => Statement) => {
    const known = statements.get(name);
    if (known) return known;
    if (statements.size >= MAX_STATEMENTS) statements.clear();
    const statement = make();
    statements.set(name, statement);
    return statement;
  };
  const transaction = db.transaction((work: () => unknown) => work());
  const explained = <Result>(run: () => unknown) => {
    try {
      return run() as Result;
    } catch (error) {
      throw explainStorageError(error, folder);
    }
  };
  return {
    folder,
    key,
    db,
    sql: <Row>(text: string) => cached(text, () => db.prepare(text)) as Statement<unknown[], Row>,
    ids: (text, ...values) => cached(`ids ${text}`, () => db.prepare(text).pluck()).all(...values) as number[],
    read: (work) => explained(() => transaction.deferred(work)),
    write: (work) => explained(() => transaction.immediate(work)),
    close: () => db.close(),
  };
}

function prepare(store: Store, migrations: readonly string[]): Database {
  const { folder, key } = store;
  let db: Database | undefined;
  try {
    finishConversion(folder);
    if (isEncrypted(folder) && !key) throw new Failure("locked", "This library is locked with a passphrase.");
    if (!isLibrary(folder)) createPrivately(folder, join(folder, DATABASE));
    db = connect(join(folder, DATABASE), key);
    refuseNewer(db, migrations);
    refuseStranger(db, folder);
    db.pragma("journal_mode = WAL");
    db.pragma("synchronous = FULL");
    db.pragma("fullfsync = ON");
    db.pragma("foreign_keys = ON");
    db.pragma("secure_delete = ON");
    db.pragma(`cache_size = -${CACHE_KIB}`);
    backUpBeforeUpgrade(db, folder, migrations);
    migrate(db, migrations);
    removeUnfinishedConversion(folder);
    identify(folder);
    return db;
  } catch (error) {
    db?.close();
    throw explainStorageError(error, folder);
  }
}

/** A database that has been cut to nothing looks new to SQLite, and must not pass for an empty library. */
function refuseStranger(db: Database, folder: string): void {
  if (versionOf(db) > 0) return;
  const hasTables = db.prepare("SELECT 1 FROM sqlite_schema").get() !== undefined;
  if (!hasTables && !existsSync(join(folder, ID_FILE))) return;
  if (versionOf(db) === 0) throw Object.assign(new Error("Not a library"), { code: "SQLITE_NOTADB" });
}

/** An upgrade never touches the originals, so the database is all that needs keeping. */
function backUpBeforeUpgrade(db: Database, folder: string, migrations: readonly string[]): void {
  const version = versionOf(db);
  if (version === 0 || version === migrations.length) return;
  mkdirSync(join(folder, BACKUPS), { recursive: true, mode: OWNER_ONLY_FOLDER });
  copyDatabase(db, join(folder, BACKUPS, `${UPGRADE_COPY}${version}.sqlite`));
}

/** SQLite gives its journal files the mode of the database, so making that first covers all three. */
function createPrivately(folder: string, database: string): void {
  makeFolder(folder, OWNER_ONLY_FOLDER);
  if (readdirSync(folder).length === 0) chmodSync(folder, OWNER_ONLY_FOLDER);
  closeSync(openSync(database, "a", OWNER_ONLY_FILE));
}

/** State that belongs to one open library, made when it is first asked for. */
export function perLibrary<State>(make: (library: Library) => State): (library: Library) => State {
  const states = new WeakMap<Library, State>();
  return (library) => {
    const state = states.get(library) ?? make(library);
    states.set(library, state);
    return state;
  };
}

/** Changes whenever anything is written, by this process or another. */
export function revisionOf(library: Library): string {
  const query = "SELECT data_version || '.' || total_changes() AS revision FROM pragma_data_version";
  return library.sql<{ revision: string }>(query).get()?.revision ?? "";
}

/** Sets the columns that `values` has a value for. `columns` names the column of each property. */
export function updateRow<Values extends object>(
  library: Library,
  table: string,
  id: number,
  columns: Record<keyof Values, string>,
  values: Values,
): void {
  for (const [property, column] of Object.entries<string>(columns)) {
    const value = values[property as keyof Values];
    if (value === undefined) continue;
    library
      .sql(`UPDATE ${table} SET ${column} = ? WHERE id = ?`)
      .run(typeof value === "boolean" ? Number(value) : value, id);
  }
}
