import type { Database } from "better-sqlite3-multiple-ciphers";
import { Failure } from "../../domain/failure.ts";
import documents from "./001-documents.ts";
import history from "./002-history.ts";
import suppliers from "./003-suppliers.ts";
import current from "./004-current.ts";
import exports from "./005-exports.ts";
import bank from "./006-bank.ts";
import watchedFolders from "./007-watched-folders.ts";
import ownFields from "./008-own-fields.ts";
import goodsIn from "./009-goods-in.ts";

/** A library's `user_version` is how many of these it has had. Once released, one is never changed or moved. */
export const MIGRATIONS: readonly string[] = [
  documents,
  history,
  suppliers,
  current,
  exports,
  bank,
  watchedFolders,
  ownFields,
  goodsIn,
];

export const versionOf = (db: Database) => db.pragma("user_version", { simple: true }) as number;

export function refuseNewer(db: Database, migrations = MIGRATIONS): void {
  if (versionOf(db) > migrations.length) {
    throw new Failure("libraryNewer", "This library was saved by a newer Counterfoil. Update the app to open it.");
  }
}

/** All in one transaction, so an interrupted upgrade leaves the library as it was. */
export function migrate(db: Database, migrations = MIGRATIONS): void {
  if (versionOf(db) === migrations.length) return;
  db.transaction(() => {
    // Another process may have migrated while this one waited for the lock.
    refuseNewer(db, migrations);
    for (const migration of migrations.slice(versionOf(db))) db.exec(migration);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
