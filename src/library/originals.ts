// The files as they came, never altered, each named by the hash of its bytes.
import { createHash, createHmac, randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import pMap from "p-map";
import { Failure } from "../domain/failure.ts";
import { checkFileSize } from "../reader/intake/limits.ts";
import type { FileSource } from "../reader/types.ts";
import { explainStorageError } from "./errors.ts";
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER, PLAIN_ORIGINALS, SEALED_ORIGINALS, type Store } from "./folder.ts";
import type { Library } from "./library.ts";
import { type Chunks, sealChunks, subkey, unseal } from "./vault/cipher.ts";

export type Content = { path: string } | { bytes: Uint8Array } | { stream: Chunks };

/** A copy that has not grown for this long was left by a crash. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;
const READ_CHUNK_BYTES = 1 << 20;

const incomingFolder = (store: Store) => join(store.folder, "incoming");

/** Its path within the store. An encrypted store hides the hash, which would show whether it holds a known file. */
export function originalName({ key }: Pick<Store, "key">, sha256: string): string {
  const name = key ? createHmac("sha256", subkey(key, "names")).update(sha256).digest("hex") : sha256;
  return `${key ? SEALED_ORIGINALS : PLAIN_ORIGINALS}/${name.slice(0, 2)}/${name}`;
}

export function originalPath(store: Store, sha256: string): string {
  return join(store.folder, originalName(store, sha256));
}

export function keptOriginals(library: Library): string[] {
  return library.sql<string>("SELECT sha256 FROM files").pluck().all();
}

export function nameOfOriginal(library: Library, sha256: string): string {
  return library.sql<{ name: string }>("SELECT name FROM files WHERE sha256 = ?").get(sha256)?.name ?? sha256;
}

/** Resolves once the bytes would survive a power cut. The hash is of the very bytes that were written. */
export async function storeOriginal(store: Store, content: Content): Promise<{ sha256: string; size: number }> {
  const hash = createHash("sha256");
  const stored = { sha256: "", size: 0 };
  async function* measured() {
    for await (const chunk of chunksOf(content)) {
      stored.size += chunk.length;
      hash.update(chunk);
      yield chunk;
    }
    stored.sha256 = hash.digest("hex");
  }
  // It goes over any earlier copy, which mends one that has been damaged or lost.
  await writeStored(store, store.key ? sealChunks(subkey(store.key, "originals"), measured()) : measured(), () =>
    originalName(store, stored.sha256),
  );
  return stored;
}

/** Writes the bytes as they are. The name is asked for once all of them have passed. */
export async function writeStored(store: Store, chunks: Chunks, name: () => string): Promise<void> {
  const temporary = join(incomingFolder(store), randomUUID());
  try {
    await mkdir(dirname(temporary), { recursive: true, mode: OWNER_ONLY_FOLDER });
    const handle = await open(temporary, "wx", OWNER_ONLY_FILE);
    try {
      for await (const chunk of chunks) await handle.writeFile(chunk);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await moveSynced(temporary, join(store.folder, name()));
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw explainStorageError(error, store.folder);
  }
}

async function* chunksOf(content: Content): AsyncGenerator<Uint8Array> {
  let size = 0;
  const chunks = "path" in content ? chunksOfFile(content.path) : "bytes" in content ? [content.bytes] : content.stream;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > 0) checkFileSize(size);
    yield chunk;
  }
  checkFileSize(size);
}

async function* chunksOfFile(path: string): AsyncGenerator<Uint8Array> {
  try {
    const info = await stat(path);
    if (!info.isFile()) throw new Failure("unreadable", "This is not a file that can be opened.");
    checkFileSize(info.size);
    yield* createReadStream(path, { highWaterMark: Math.min(info.size, READ_CHUNK_BYTES) });
  } catch (error) {
    if (error instanceof Failure) throw error;
    if ((error as NodeJS.ErrnoException).code === "ENOENT") throw new Failure("missing", "There is no such file.");
    throw new Failure("unreadable", "The file cannot be opened. Check its permissions.", { cause: error });
  }
}

async function moveSynced(from: string, to: string): Promise<void> {
  const folder = dirname(to);
  const isNewFolder = await mkdir(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  await rename(from, to);
  // As `syncFolder`, but without holding up requests while hundreds of files come in.
  if (process.platform === "win32") return;
  for (const path of isNewFolder ? [folder, dirname(folder), dirname(dirname(folder))] : [folder]) {
    const handle = await open(path, "r");
    await handle.sync().finally(() => handle.close());
  }
}

const missing = () =>
  new Failure("originalMissing", "The original is missing from the library. Add the file again, or restore a backup.");

/** Fails unless the bytes are exactly those that were stored. */
export async function readOriginal(store: Store, sha256: string): Promise<Buffer> {
  const stored = await readFile(originalPath(store, sha256)).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? missing() : explainStorageError(error, store.folder);
  });
  const bytes = store.key ? unseal(subkey(store.key, "originals"), stored) : stored;
  if (bytes && createHash("sha256").update(bytes).digest("hex") === sha256) return bytes;
  throw new Failure(
    "originalChanged",
    "The original has changed since it was stored. Add the file again, or restore a backup.",
  );
}

/** For the reader's workers, which get decrypted bytes through their pipe and never through a file. */
export async function originalSource(store: Store, sha256: string): Promise<FileSource> {
  if (store.key) return { bytes: await readOriginal(store, sha256) };
  if (!existsSync(originalPath(store, sha256))) throw missing();
  return { path: originalPath(store, sha256) };
}

export async function copyOriginal(from: Store, to: Store, sha256: string): Promise<void> {
  await storeOriginal(to, { bytes: await readOriginal(from, sha256) });
}

/** Removes half-written copies that are older than this. */
export async function removeIncoming(store: Store, ageMs = ABANDONED_AFTER_MS): Promise<void> {
  for (const name of await readdir(incomingFolder(store)).catch(() => [])) {
    const path = join(incomingFolder(store), name);
    const info = await stat(path).catch(() => undefined);
    if (info && (ageMs === 0 || Date.now() - info.mtimeMs > ageMs)) await rm(path, { force: true });
  }
}

/** Enough to hide the wait for each sync, and few enough that the largest files fit in memory together. */
const AT_ONCE = 4;

/** After a failure it starts no more, and rejects only once those under way have ended, so the caller can clear up. */
export async function forEachOriginal(names: string[], work: (name: string) => Promise<void>): Promise<void> {
  const errors: unknown[] = [];
  const attempt = (name: string) => (errors.length > 0 ? undefined : work(name).catch((error) => errors.push(error)));
  await pMap(names, attempt, { concurrency: AT_ONCE });
  if (errors.length > 0) throw errors[0];
}
