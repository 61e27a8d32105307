// Incremental backups: a snapshot of the database, and whichever originals the backup folder does not hold yet.

import { existsSync, rmSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type FailureData, failureData } from "../../domain/failure.ts";
import { makeFolder } from "../../make-folder.ts";

import { connect, copyDatabase } from "../database.ts";
import { explainStorageError } from "../errors.ts";
import { BACKUPS, DATABASE, identify, OWNER_ONLY_FOLDER, type Store, UPGRADE_COPY } from "../folder.ts";
import type { Library } from "../library.ts";
import {
  copyOriginal,
  forEachOriginal,
  nameOfOriginal,
  originalName,
  originalPath,
  removeIncoming,
} from "../originals.ts";
import { readSetting, writeSetting } from "../settings.ts";
import { keyId, readKeyring, writeKeyring } from "../vault/keyring.ts";
import { encryptBackups } from "./encrypt.ts";
import { linkOriginal } from "./link.ts";
import { withBackupLock } from "./lock.ts";
import {
  completeSnapshot,
  hashFile,
  namesIn,
  newSnapshotFolder,
  removeSnapshot,
  rotate,
  SNAPSHOTS,
  snapshotsIn,
} from "./snapshots.ts";

export interface BackupResult {
  folder: string;
  documents: number;
  originals: number;
  /** How many of the originals were new to the backup. */
  copied: number;
  /** Originals that are damaged or missing in the library, and so could not be copied. */
  problems: FailureData[];
}

const DAY_MS = 24 * 60 * 60 * 1000;

/** Several libraries can share one drive. */
export const backupRoot = (library: Library, parent: string) =>
  join(resolve(parent), `counterfoil-${identify(library.folder)}`);
/** Used until a folder is chosen, and while the chosen one's drive is away. */
export const ownBackups = (library: Library) => join(library.folder, BACKUPS);

export function chosenFolder(library: Library): string | undefined {
  return readSetting(library, "backupFolder");
}

export function chooseFolder(library: Library, folder: string): void {
  library.write(() => writeSetting(library, "backupFolder", resolve(folder)));
}

/** The chosen folder is never created: on a drive that is unplugged, its path would lead to the computer's own disk. */
export function usualRoot(library: Library): { root: string; problem: FailureData | null } {
  const chosen = chosenFolder(library);
  if (chosen && existsSync(chosen)) return { root: backupRoot(library, chosen), problem: null };
  const message = `The backup folder ${chosen} is not there. Until it is, backups are kept in the library's own folder.`;
  return { root: ownBackups(library), problem: chosen ? { code: "backupFolderMissing", message } : null };
}

export function isOnSameDrive(library: Library): boolean {
  const chosen = chosenFolder(library);
  return !chosen || statSync(chosen, { throwIfNoEntry: false })?.dev === statSync(library.folder).dev;
}

/** Once a day, if there is anything to lose and it has changed. */
export function isBackupDue(library: Library): boolean {
  const [latest] = snapshotsIn(usualRoot(library).root);
  const changedAt = library.sql<{ at: string }>("SELECT at FROM history ORDER BY id DESC LIMIT 1").get()?.at ?? "";
  if (!library.sql("SELECT 1 FROM documents UNION ALL SELECT 1 FROM files LIMIT 1").get()) return false;
  if (!latest || (library.key && latest.keyId === null)) return true;
  return changedAt > latest.createdAt && Date.now() - Date.parse(latest.createdAt) >= DAY_MS;
}

export function backUp(library: Library, root = usualRoot(library).root, signal?: AbortSignal): Promise<BackupResult> {
  return inBackupFolder(root, async () => {
    await encryptBackups(library, root);
    const createdAt = new Date().toISOString();
    const folder = await newSnapshotFolder(root, createdAt);
    try {
      const { hashes, documents } = snapshotDatabase(library, join(folder, DATABASE));
      const { copied, problems } = await copyNewOriginals(library, root, hashes, signal);
      if (library.key) writeKeyring(folder, readKeyring(library.folder));
      const manifest = {
        createdAt,
        documents,
        databaseSha256: await hashFile(join(folder, DATABASE)),
        keyId: library.key ? keyId(library.key) : null,
      };
      completeSnapshot(
        folder,
        manifest,
        hashes.map((sha256) => originalName(library, sha256)),
      );
      await rotate(root);
      return { folder: root, documents, originals: hashes.length, copied, problems };
    } catch (error) {
      if (!snapshotsIn(root).some((snapshot) => snapshot.folder === folder)) await removeSnapshot(folder);
      throw error;
    }
  });
}

async function inBackupFolder<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  try {
    makeFolder(root, OWNER_ONLY_FOLDER);
    return await withBackupLock(root, async () => {
      await removeIncoming({ folder: root }, 0);
      return work();
    });
  } catch (error) {
    throw explainStorageError(error, root);
  }
}

/** What it names is read from the copy, which both proves that it opens and gives exactly the originals that it needs. */
function snapshotDatabase({ db, key }: Library, path: string): { hashes: string[]; documents: number } {
  copyDatabase(db, path);
  const copy = connect(path, key);
  try {
    return {
      hashes: copy.prepare<[], string>("SELECT sha256 FROM files").pluck().all(),
      documents: copy.prepare<[], number>("SELECT count(*) FROM current_documents").pluck().get() ?? 0,
    };
  } finally {
    copy.close();
  }
}

async function copyNewOriginals(library: Library, root: string, hashes: string[], signal?: AbortSignal) {
  const target = { folder: root, key: library.key };
  const sizeIn = (store: Store, sha256: string) =>
    stat(originalPath(store, sha256)).then(
      ({ size }) => size,
      () => undefined,
    );
  const result = { copied: 0, problems: [] as FailureData[] };
  await forEachOriginal(hashes, async (sha256) => {
    const [size, backedUp] = await Promise.all([sizeIn(library, sha256), sizeIn(target, sha256)]);
    // Sizes show a copy that was cut short, at no cost. Reading every byte is left to a restore.
    if (size !== undefined && size === backedUp) return;
    signal?.throwIfAborted();
    try {
      if (!(await linkOriginal(library, root, sha256))) await copyOriginal(library, target, sha256);
      result.copied++;
    } catch (error) {
      const { code, message } = failureData(error);
      if (!code.startsWith("original")) throw error;
      result.problems.push({ code, message: `${nameOfOriginal(library, sha256)}: ${message}` });
    }
  });
  return result;
}

/** Puts the backups that can be reached under the library's present passphrase. */
export async function protectBackups(library: Library): Promise<void> {
  for (const root of new Set([ownBackups(library), usualRoot(library).root])) {
    // The passphrase is set by now, and its recovery key must still be shown. The next backup tries again, and reports.
    if (existsSync(root)) await inBackupFolder(root, () => encryptBackups(library, root)).catch(() => {});
  }
}

/** The app has its own way of running `backUp`, in a thread. */
export type BackUp = (library: Library, root: string) => Promise<BackupResult>;

/** After an erasure: what the library's own backups held of it must not stay in the library's folder. */
export async function replaceOwnBackups(library: Library, backUpAfresh: BackUp = backUp): Promise<void> {
  const root = ownBackups(library);
  if (!existsSync(root)) return;
  await inBackupFolder(root, async () => {
    for (const id of namesIn(join(root, SNAPSHOTS))) await removeSnapshot(join(root, SNAPSHOTS, id));
    for (const name of namesIn(root)) if (name.startsWith(UPGRADE_COPY)) rmSync(join(root, name));
    await rotate(root);
  });
  await backUpAfresh(library, root);
}
