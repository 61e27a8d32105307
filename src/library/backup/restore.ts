// Making a library from a backup. The database comes last, so a restore that is cut short leaves no half library.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, rmSync, statSync } from "node:fs";
import { chmod, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Failure, type FailureData } from "../../domain/failure.ts";
import { makeFolder } from "../../make-folder.ts";
import { holdAlone } from "../database.ts";
import { explainStorageError } from "../errors.ts";
import {
  BACKUPS,
  createWhole,
  DATABASE,
  ID_FILE,
  isEncrypted,
  isLibrary,
  KEYRING,
  OWNER_ONLY_FILE,
  OWNER_ONLY_FOLDER,
} from "../folder.ts";
import { openLibrary } from "../library.ts";
import { forEachOriginal, writeStored } from "../originals.ts";
import { readKeyring, writeKeyring } from "../vault/keyring.ts";
import { isIntact, namesIn, originalsOf, type Snapshot, snapshotsIn } from "./snapshots.ts";

interface RestoreResult {
  createdAt: string;
  documents: number;
  originals: number;
  problems: FailureData[];
}

/** `path` is a backup folder, the folder that it was made in, or a library with backups of its own. The newest first. */
export function findSnapshots(path: string): Snapshot[] {
  const folder = resolve(path);
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const inside = isFolder ? namesIn(folder).filter((name) => name === BACKUPS || name.startsWith("counterfoil-")) : [];
  const found = [folder, ...inside.map((name) => join(folder, name))]
    .map(snapshotsIn)
    .filter((snapshots) => snapshots.length > 0);
  const [only] = found;
  if (!only) throw new Failure("noBackup", `There is no Counterfoil backup in ${folder}.`);
  if (found.length === 1) return only;
  const choices = found.map(
    ([latest]) => `${latest?.root} (${latest?.documents} documents, ${latest?.createdAt.slice(0, 10)})`,
  );
  throw new Failure(
    "severalBackups",
    `That folder holds backups of several libraries. Choose one of: ${choices.join("; ")}.`,
  );
}

export function chooseSnapshot(snapshots: Snapshot[], id?: string): Snapshot {
  const snapshot = snapshots.find((each) => id === undefined || each.id === id);
  if (snapshot) return snapshot;
  throw new Failure(
    "noBackup",
    `There is no such backup. There are: ${snapshots.map((each) => each.id).join(", ") || "none"}.`,
  );
}

export async function restore(snapshot: Snapshot, path: string): Promise<RestoreResult> {
  const folder = resolve(path);
  const database = join(snapshot.folder, DATABASE);
  if (!(await isIntact(snapshot))) {
    const earlier = snapshotsIn(snapshot.root).find(({ createdAt }) => createdAt < snapshot.createdAt);
    throw new Failure(
      "backupDamaged",
      `The backup ${snapshot.id} is damaged.${earlier ? ` The one before it is ${earlier.id}.` : ""}`,
    );
  }
  const keyring = snapshot.keyId === null ? undefined : readKeyring(snapshot.folder);
  try {
    clearEmptyLibrary(folder);
    makeFolder(folder, OWNER_ONLY_FOLDER);
    if (namesIn(folder).length === 0) await chmod(folder, OWNER_ONLY_FOLDER);
    const names = originalsOf(snapshot);
    const problems: FailureData[] = [];
    await forEachOriginal(names, async (name) => {
      const found = await restoreOriginal(snapshot, folder, name);
      problems.push(...found);
    });
    if (keyring) writeKeyring(folder, keyring);
    else rmSync(join(folder, KEYRING), { force: true });
    createWhole(join(folder, DATABASE), (temporary) => copyFileSync(database, temporary));
    // A copy takes the mode of its source, and a memory stick gives every file the same open one.
    await chmod(join(folder, DATABASE), OWNER_ONLY_FILE);
    return {
      createdAt: snapshot.createdAt,
      documents: snapshot.documents,
      originals: names.length - problems.length,
      problems,
    };
  } catch (error) {
    throw explainStorageError(error, folder);
  }
}

async function restoreOriginal({ root, keyId }: Snapshot, folder: string, name: string): Promise<FailureData[]> {
  const bytes = await readFile(join(root, name)).catch(() => undefined);
  if (!bytes) return [{ code: "originalMissing", message: `${name} is missing from the backup.` }];
  await writeStored({ folder }, [bytes], () => name);
  // An encrypted one can only be checked with the key, which `verify` does.
  if (keyId !== null || createHash("sha256").update(bytes).digest("hex") === basename(name)) return [];
  return [{ code: "originalChanged", message: `${name} is damaged in the backup.` }];
}

function clearEmptyLibrary(folder: string): void {
  const refusal = new Failure("libraryNotEmpty", `${folder} already holds a library. Restore into a new folder.`);
  if (!isLibrary(folder)) {
    // The remains of a library: its log would be replayed onto the restored database, and its keyring may be the last.
    if ([ID_FILE, `${DATABASE}-wal`].some((name) => existsSync(join(folder, name)))) throw refusal;
    return;
  }
  if (isEncrypted(folder)) throw refusal;
  const library = openLibrary(folder);
  try {
    if (
      library
        .sql("SELECT 1 FROM documents UNION ALL SELECT 1 FROM files UNION ALL SELECT 1 FROM bank_lines LIMIT 1")
        .get()
    )
      throw refusal;
    holdAlone(library.db);
  } finally {
    library.close();
  }
  for (const name of [ID_FILE, DATABASE]) rmSync(join(folder, name), { force: true });
}
