// What lies in a library's folder, and writing to it so that a crash leaves either the old state or the new.
import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const DATABASE = "library.sqlite";
/** Present when, and only when, the library is encrypted. */
export const KEYRING = "keys.json";
export const PLAIN_ORIGINALS = "originals";
export const SEALED_ORIGINALS = "vault";
export const BACKUPS = "backups";
/** How the names start of the copies in it that are made before an upgrade. */
export const UPGRADE_COPY = "before-upgrade-from-";
export const ID_FILE = "library.id";

export const OWNER_ONLY_FOLDER = 0o700;
export const OWNER_ONLY_FILE = 0o600;

/** A folder of originals: a library's, or a backup's. With a key they are encrypted. */
export interface Store {
  readonly folder: string;
  readonly key?: Buffer;
}

export function isLibrary(folder: string): boolean {
  return existsSync(join(folder, DATABASE));
}

export function isEncrypted(folder: string): boolean {
  return existsSync(join(folder, KEYRING));
}

/** Tells this library's backups from another's. A restored library gets a new one, so it never rotates those away. */
export function identify(folder: string): string {
  const path = join(folder, ID_FILE);
  if (!existsSync(path)) writeWhole(path, randomUUID().slice(0, 8));
  return readFileSync(path, "utf8").replace(/\W/g, "");
}

function syncFile(path: string): void {
  const descriptor = openSync(path, "r+");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A new name is only safe once its folder is synced too. Windows cannot open a folder, and journals names itself. */
export function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function moveWhole(from: string, to: string): void {
  renameSync(from, to);
  syncFolder(dirname(to));
}

/** `write` fills a temporary file, which takes the name only once it is complete and on the disk. */
export function createWhole(path: string, write: (temporary: string) => void): void {
  const temporary = `${path}.${process.pid}.part`;
  try {
    writeFileSync(temporary, "", { mode: OWNER_ONLY_FILE });
    write(temporary);
    syncFile(temporary);
    moveWhole(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export function writeWhole(path: string, text: string): void {
  createWhole(path, (temporary) => writeFileSync(temporary, text));
}
