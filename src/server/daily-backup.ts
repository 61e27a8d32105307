// The daily backup, for as long as a library is open in the app.

import { type FailureData, failureData } from "../domain/failure.ts";
import { type BackupResult, isBackupDue, usualRoot } from "../library/backup/backup.ts";
import { type Library, perLibrary } from "../library/library.ts";
import { aside } from "./aside.ts";

/** Soon enough for a short sitting, and late enough to leave the start alone. */
const FIRST_CHECK_MS = 20_000;
const CHECK_EVERY_MS = 10 * 60 * 1000;

const stateOf = perLibrary(() => ({
  problem: null as FailureData | null,
  running: undefined as Promise<BackupResult> | undefined,
}));

export function backupProblem(library: Library): FailureData | null {
  return usualRoot(library).problem ?? stateOf(library).problem;
}

/** Joins the one that is running, if any. */
export function backUpNow(library: Library): Promise<BackupResult> {
  const state = stateOf(library);
  const run = async () => {
    try {
      const result = await aside(library, "backUp", usualRoot(library).root);
      state.problem = result.problems[0] ?? null;
      return result;
    } catch (error) {
      state.problem = failureData(error);
      throw error;
    } finally {
      state.running = undefined;
    }
  };
  state.running ??= run();
  return state.running;
}

/** Gives the function that stops it. A backup would slow an import and miss most of it, so it waits for the end. */
export function scheduleBackups(library: Library): () => void {
  const check = async () => {
    try {
      const isReading = library.sql("SELECT 1 FROM jobs WHERE holder IS NOT NULL").get() !== undefined;
      timer = setTimeout(check, isReading ? FIRST_CHECK_MS : CHECK_EVERY_MS);
      if (!isReading && isBackupDue(library)) await backUpNow(library);
    } catch (error) {
      stateOf(library).problem = failureData(error);
    }
  };
  let timer = setTimeout(check, FIRST_CHECK_MS);
  return () => clearTimeout(timer);
}
