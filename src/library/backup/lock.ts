// One backup at a time in a folder: rotating would remove the originals that another has copied and not yet named.
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../domain/failure.ts";
import { connect } from "../database.ts";
import { OWNER_ONLY_FILE } from "../folder.ts";

const RETRY_MS = 200;
const WAIT_MS = 60_000;

/** The lock is SQLite's on an empty database, because the system frees that when its process dies. */
export async function withBackupLock<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  const path = join(root, "lock");
  try {
    closeSync(openSync(path, "wx", OWNER_ONLY_FILE));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const db = connect(path);
  const tryLock = () => {
    try {
      return db.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
      return undefined;
    }
  };
  try {
    db.pragma("busy_timeout = 0");
    for (let waited = 0; !tryLock(); waited += RETRY_MS) {
      if (waited >= WAIT_MS) throw new Failure("backupRunning", "Another backup to this folder is still running.");
      await sleep(RETRY_MS);
    }
    return await work();
  } finally {
    db.close();
  }
}
