import { Failure } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";

/** npm 12 skips install scripts unless told otherwise, and a change of Node version outdates the binding. */
const BINDING_FAULT = /Could not locate the bindings file|NODE_MODULE_VERSION/;

/** Turns what SQLite or the file system threw into its cause in plain words. Anything else passes through. */
export function explainStorageError(error: unknown, folder: string): unknown {
  if (!(error instanceof Error) || error instanceof Failure) return error;
  const code = "code" in error ? String(error.code) : "";
  const failure = (name: string, message: string) => new Failure(name, message, { cause: error });
  if (BINDING_FAULT.test(error.message)) {
    const cure = `npm rebuild better-sqlite3-multiple-ciphers --ignore-scripts=false --prefix "${packagePath()}"`;
    return failure("noSqlite", `SQLite is not built for this Node. To build it, run: ${cure}`);
  }
  if (/^(ENOSPC|EDQUOT|SQLITE_FULL)/.test(code)) {
    return failure("diskFull", `The disk that holds ${folder} is full. Free some space and try again.`);
  }
  // A recursive mkdir reports a read-only drive as a missing folder.
  const isRefusedFolder = code === "ENOENT" && "syscall" in error && error.syscall === "mkdir";
  if (isRefusedFolder || /^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN)/.test(code)) {
    return failure(
      "libraryReadOnly",
      `The folder ${folder} cannot be written to. Check its permissions, and whether its drive is read-only.`,
    );
  }
  if (/^(ENOTDIR|EEXIST)/.test(code)) return failure("notAFolder", `${folder} is not a folder.`);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return failure(
      "libraryDamaged",
      `The database in ${folder} is damaged, or is not a Counterfoil library. Restore a backup into a new folder.`,
    );
  }
  if (/^(EIO|EFBIG|SQLITE_IOERR)/.test(code)) {
    return failure(
      "diskError",
      `The disk that holds ${folder} could not be written to or read. It may be full, or unplugged.`,
    );
  }
  if (code.startsWith("SQLITE_BUSY"))
    return failure("libraryBusy", "Another program is holding the library. Try again.");
  return error;
}

export function notFound(what: string): Failure {
  return new Failure("notFound", `That ${what} is not in this library.`);
}

const STORAGE_FAULTS = new Set(["diskFull", "libraryReadOnly", "libraryBusy", "libraryDamaged", "diskError"]);

/** These say nothing about the file in hand, and the next would meet them too. */
export function isStorageFault(error: unknown): boolean {
  return error instanceof Failure && STORAGE_FAULTS.has(error.code);
}
