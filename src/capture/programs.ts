// Running a scanning program. Never through a shell: device names and NAPS2's `$(nnnn)` must stay as they are.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Time for a driver to try every bus and the network. */
const QUESTION_MS = 40_000;

/** What the program printed, or nothing if it is not installed or failed. */
export function ask(program: string, args: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    const options = { timeout: QUESTION_MS, windowsHide: true, env: inEnglish() };
    execFile(program, args, options, (error, stdout) => resolve(error ? undefined : stdout));
  });
}

/** Faults are told apart by their wording. */
export function inEnglish(): NodeJS.ProcessEnv {
  return { ...process.env, LANGUAGE: "en", LC_MESSAGES: "C" };
}

/** These programs can only write pages to files. The folder is its owner's alone, and goes when the scan ends. */
export async function* inPrivateFolder<Page>(scan: (folder: string) => AsyncIterable<Page>): AsyncIterable<Page> {
  const folder = await mkdtemp(join(tmpdir(), "counterfoil-scan-"));
  try {
    yield* scan(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
