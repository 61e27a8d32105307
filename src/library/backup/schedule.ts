// The daily backup, for as long as a library is open in the app.
import { type FailureData, failureData } from "../../domain/failure.ts";
import { type Library, perLibrary } from "../library.ts";
import { type BackupResult, backUp, isBackupDue, usualRoot } from "./backup.ts";

/** Soon enough for a short sitting, and late enough to leave the start alone. */
const FIRST_CHECK_MS = 20_000;
const CHECK_EVERY_MS = 10 * 60 * 1000;

const stateOf = perLibrary(() => ({
  problem: null as FailureData | null,
  running: undefined as Promise<BackupResult> | undefined,
  closing: new AbortController(),
}));

export function backupProblem(library: Library): FailureData | null {
  return usualRoot(library).problem ?? stateOf(library).problem;
}

/** Joins the one that is running, if any. */
export function backUpNow(library: Library): Promise<BackupResult> {
  const state = stateOf(library);
  const run = async () => {
    try {
      const result = await backUp(library, undefined, state.closing.signal);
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

/** Gives the function that stops it. */
export function scheduleBackups(library: Library): () => Promise<void> {
  const state = stateOf(library);
  const check = async () => {
    timer = setTimeout(check, CHECK_EVERY_MS);
    try {
      if (isBackupDue(library)) await backUpNow(library);
    } catch (error) {
      state.problem = failureData(error);
    }
  };
  let timer = setTimeout(check, FIRST_CHECK_MS);
  return async () => {
    clearTimeout(timer);
    state.closing.abort();
    await state.running?.catch(() => {});
  };
}
