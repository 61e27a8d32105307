import { resolve } from "node:path";
import { Option } from "commander";
import { Failure, type FailureData } from "../domain/failure.ts";
import { explainStorageError } from "../library/errors.ts";
import { isEncrypted, isLibrary } from "../library/folder.ts";
import { type Library, openLibrary } from "../library/library.ts";
import { lastOpenedFolder } from "../library/shelf.ts";
import { printable } from "./table.ts";

export interface LibraryFlags {
  library?: string;
}

export function libraryOption(): Option {
  return new Option("--library <dir>", "the library's folder (default: the one that the app last had open)");
}

export function libraryFolder(flags: LibraryFlags): string {
  return resolve(flags.library ?? lastOpenedFolder());
}

/** For commands to which a mistyped folder must not look like a library in good order. */
export function existingFolder(flags: LibraryFlags): string {
  const folder = libraryFolder(flags);
  if (!isLibrary(folder)) throw new Failure("noLibrary", `There is no library in ${folder}.`);
  return folder;
}

export const hasTerminal = () => Boolean(process.stdin.isTTY && process.stderr.isTTY);

export async function askSecret(message: string): Promise<string> {
  const { default: ask } = await import("@inquirer/password");
  return ask({ message, mask: true }, { output: process.stderr }).catch(() =>
    Promise.reject(new Failure("closed", "Stopped.")),
  );
}

/** The key of an encrypted library, from the environment or else by asking on a terminal. */
export async function keyFor(folder: string): Promise<Buffer | undefined> {
  if (!isEncrypted(folder)) return undefined;
  const secret =
    process.env.COUNTERFOIL_PASSPHRASE || (hasTerminal() ? await askSecret("Passphrase or recovery key:") : undefined);
  if (secret === undefined)
    throw new Failure("locked", "This library is encrypted. Give its passphrase in COUNTERFOIL_PASSPHRASE.");
  const { unlockKey } = await import("../library/vault/keyring.ts");
  return unlockKey(folder, secret);
}

/** Opens the library, creating it if there is none, and closes it when `work` is done. */
export async function withLibrary<Result>(
  flags: LibraryFlags,
  work: (library: Library) => Result | Promise<Result>,
): Promise<Result> {
  const folder = libraryFolder(flags);
  const library = openLibrary(folder, await keyFor(folder));
  try {
    return await work(library);
  } catch (error) {
    // Only SQLite's errors are certain to be about the library: a command writes other files too.
    throw String(Object(error).code).startsWith("SQLITE") ? explainStorageError(error, folder) : error;
  } finally {
    library.close();
  }
}

/** Prints each on standard error, and makes the command exit with 1 if there are any. */
export function reportProblems(problems: FailureData[]): void {
  for (const { message } of problems) console.error(`counterfoil: ${printable(message)}`);
  if (problems.length > 0) process.exitCode = 1;
}
