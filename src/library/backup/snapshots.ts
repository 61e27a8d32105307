// A backup folder holds each original once, as a library does, and a snapshot of the database for each backup.
import { createHash, randomUUID } from "node:crypto";
import { createReadStream, existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { DATABASE, OWNER_ONLY_FOLDER, PLAIN_ORIGINALS, SEALED_ORIGINALS, writeWhole } from "../folder.ts";

export const SNAPSHOTS = "snapshots";
const MANIFEST = "manifest.json";
/** Apart from the manifest, so that listing snapshots stays quick. */
const CONTENTS = "originals.txt";
const STORED_NAME = new RegExp(`^(${PLAIN_ORIGINALS}|${SEALED_ORIGINALS})/[0-9a-f]{2}/[0-9a-f]{64}$`);

/** The latest few are kept whenever they were made, then the last of each of so many days and months. */
const KEPT = { latest: 3, days: 7, months: 6 };

const manifestSchema = z.object({
  createdAt: z.iso.datetime(),
  documents: z.number(),
  databaseSha256: z.string(),
  /** Which key it is encrypted with, if any. */
  keyId: z.string().nullable(),
});
type Manifest = z.infer<typeof manifestSchema>;

export interface Snapshot extends Manifest {
  id: string;
  /** The backup folder, and the snapshot's own within it. */
  root: string;
  folder: string;
}

export const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return hash.digest("hex");
}

export async function newSnapshotFolder(root: string, createdAt: string): Promise<string> {
  const folder = join(root, SNAPSHOTS, `${createdAt.slice(0, 19).replaceAll(":", "")}-${randomUUID().slice(0, 4)}`);
  await mkdir(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  return folder;
}

/** The manifest comes last: a snapshot without one was never finished. */
export function completeSnapshot(folder: string, manifest: Manifest, originals: string[]): void {
  writeWhole(join(folder, CONTENTS), originals.join("\n"));
  writeWhole(join(folder, MANIFEST), JSON.stringify(manifest, null, 2));
}

/** The newest first. */
export function snapshotsIn(root: string): Snapshot[] {
  const snapshots = namesIn(join(root, SNAPSHOTS)).flatMap((id) => {
    const folder = join(root, SNAPSHOTS, id);
    if (!existsSync(join(folder, CONTENTS))) return [];
    try {
      return { ...manifestSchema.parse(JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"))), id, root, folder };
    } catch {
      return [];
    }
  });
  return snapshots.sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
}

/** The names of its originals within the backup folder. Any other line, such as a path that leads out, is ignored. */
export function originalsOf({ folder }: Snapshot): string[] {
  return readFileSync(join(folder, CONTENTS), "utf8")
    .split("\n")
    .filter((name) => STORED_NAME.test(name));
}

export async function isIntact({ folder, databaseSha256 }: Snapshot): Promise<boolean> {
  return existsSync(join(folder, DATABASE)) && (await hashFile(join(folder, DATABASE))) === databaseSha256;
}

export function snapshotsToKeep<Dated extends { createdAt: string }>(newestFirst: Dated[]): Set<Dated> {
  const lastOfEach = (length: number, count: number) => {
    const period = (snapshot?: Dated) => snapshot?.createdAt.slice(0, length);
    return newestFirst.filter((snapshot, index) => period(snapshot) !== period(newestFirst[index - 1])).slice(0, count);
  };
  return new Set([
    ...newestFirst.slice(0, KEPT.latest),
    ...lastOfEach("2026-03-04".length, KEPT.days),
    ...lastOfEach("2026-03".length, KEPT.months),
  ]);
}

/** Removes old and unfinished snapshots, then the originals that none of the rest names. */
export async function rotate(root: string): Promise<void> {
  const kept = [...snapshotsToKeep(snapshotsIn(root))];
  for (const id of namesIn(join(root, SNAPSHOTS))) {
    if (!kept.some(({ folder }) => basename(folder) === id)) await removeSnapshot(join(root, SNAPSHOTS, id));
  }
  const needed = new Set<string>();
  for (const snapshot of kept) for (const name of originalsOf(snapshot)) needed.add(name);
  for (const name of storedNames(root)) if (!needed.has(name)) await rm(join(root, name));
}

export async function removeSnapshot(folder: string): Promise<void> {
  await rm(join(folder, MANIFEST), { force: true }).catch(() => {});
  await rm(folder, { recursive: true, force: true });
}

function storedNames(root: string): string[] {
  return [PLAIN_ORIGINALS, SEALED_ORIGINALS].flatMap((top) =>
    namesIn(join(root, top))
      .filter((part) => /^[0-9a-f]{2}$/.test(part))
      .flatMap((part) => namesIn(join(root, top, part)).map((name) => `${top}/${part}/${name}`))
      .filter((name) => STORED_NAME.test(name)),
  );
}
