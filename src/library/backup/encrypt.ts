// Brings the backups in a folder under the library's present passphrase. What is too damaged to restore is dropped,
// since it would otherwise stay readable and stop every later backup.
import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { failureData } from "../../domain/failure.ts";
import { connect, copyDatabase } from "../database.ts";
import { DATABASE, UPGRADE_COPY } from "../folder.ts";
import type { Library } from "../library.ts";
import { copyOriginal, originalName, originalPath } from "../originals.ts";
import { keyId, readKeyring, writeKeyring } from "../vault/keyring.ts";
import { linkOriginal } from "./link.ts";
import {
  completeSnapshot,
  hashFile,
  isIntact,
  namesIn,
  newSnapshotFolder,
  originalsOf,
  removeSnapshot,
  rotate,
  type Snapshot,
  snapshotsIn,
} from "./snapshots.ts";

/** Call it with the folder's lock held. */
export async function encryptBackups(library: Library, root: string): Promise<void> {
  const { key } = library;
  if (!key) return;
  const keyring = readKeyring(library.folder);
  for (const snapshot of snapshotsIn(root)) {
    if (snapshot.keyId === keyring.id) writeKeyring(snapshot.folder, keyring);
    if (snapshot.keyId !== null) continue;
    if (await isIntact(snapshot)) await encryptSnapshot(library, key, snapshot);
    await removeSnapshot(snapshot.folder);
  }
  await rotate(root);
  for (const name of namesIn(root)) if (name.startsWith(UPGRADE_COPY)) encryptUpgradeCopy(join(root, name), key);
}

function encryptCopy(from: string, to: string, key: Buffer): void {
  const db = connect(from);
  try {
    copyDatabase(db, to, { to: key });
  } finally {
    db.close();
  }
}

function encryptUpgradeCopy(path: string, key: Buffer): void {
  try {
    if (path.endsWith(".sealed.sqlite")) return;
    if (path.endsWith(".sqlite")) encryptCopy(path, path.replace(/\.sqlite$/, ".sealed.sqlite"), key);
    rmSync(path);
  } catch (error) {
    const { code } = error as { code?: string };
    // Without the key, one that is encrypted already is no database.
    if (code === "SQLITE_CORRUPT") rmSync(path);
    else if (code !== "SQLITE_NOTADB") throw error;
  }
}

async function encryptSnapshot(library: Library, key: Buffer, snapshot: Snapshot): Promise<void> {
  const { root, createdAt, documents } = snapshot;
  const sealed = { folder: root, key };
  const hashes = originalsOf(snapshot).map((name) => basename(name));
  for (const sha256 of hashes) {
    if (existsSync(originalPath(sealed, sha256)) || (await linkOriginal(library, root, sha256))) continue;
    await copyOriginal({ folder: root }, sealed, sha256).catch((error) => {
      if (!failureData(error).code.startsWith("original")) throw error;
    });
  }
  const folder = await newSnapshotFolder(root, createdAt);
  encryptCopy(join(snapshot.folder, DATABASE), join(folder, DATABASE), key);
  writeKeyring(folder, readKeyring(library.folder));
  const manifest = { createdAt, documents, databaseSha256: await hashFile(join(folder, DATABASE)), keyId: keyId(key) };
  completeSnapshot(
    folder,
    manifest,
    hashes.map((sha256) => originalName(sealed, sha256)),
  );
}
