// Pictures of pages, drawn from the originals when asked for. They are kept in memory only, never on disk.
import type { Rotation } from "../domain/stored.ts";
import type { FileSource, Reader } from "../reader/types.ts";
import { change } from "./changes.ts";
import { notFound } from "./errors.ts";
import { type Library, perLibrary } from "./library.ts";
import { originalSource, readOriginal } from "./originals.ts";

/** About 200 pages at the size of a large screen. */
const CACHE_BYTES = 64 * 2 ** 20;

const cacheOf = perLibrary(() => ({
  pictures: new Map<string, { jpeg: Promise<Uint8Array>; size: number }>(),
  size: 0,
}));

export async function pageImage(
  library: Library,
  reader: Reader,
  pageId: number,
  maxWidth: number,
): Promise<Uint8Array> {
  const page = library
    .sql<{ fileId: number; number: number }>("SELECT file_id AS fileId, number FROM pages WHERE id = ?")
    .get(pageId);
  if (!page) throw notFound("page");
  return filePageImage(library, reader, page.fileId, page.number, maxWidth);
}

/** Works for a file that has not been read, too. */
export function filePageImage(
  library: Library,
  reader: Reader,
  fileId: number,
  page: number,
  maxWidth: number,
): Promise<Uint8Array> {
  const cache = cacheOf(library);
  const key = `${fileId} ${page} ${maxWidth}`;
  const draw = async () => {
    const { source, password } = await sourceOfFile(library, fileId);
    return reader.renderPage(source, page, { maxWidth, password });
  };
  const entry = cache.pictures.get(key) ?? { jpeg: draw(), size: 0 };
  cache.pictures.delete(key);
  cache.pictures.set(key, entry);
  entry.jpeg.then(
    ({ length }) => {
      if (cache.pictures.get(key) !== entry) return;
      cache.size += length - entry.size;
      entry.size = length;
      for (const [oldest, { size }] of cache.pictures) {
        if (cache.size <= CACHE_BYTES) break;
        cache.pictures.delete(oldest);
        cache.size -= size;
      }
    },
    () => cache.pictures.delete(key),
  );
  return entry.jpeg;
}

export function forgetPictures(library: Library): void {
  Object.assign(cacheOf(library), { pictures: new Map(), size: 0 });
}

function fileRow(library: Library, id: number) {
  const file = library
    .sql<{ sha256: string; name: string; mediaType: string | null; password: string | null }>(
      "SELECT sha256, name, media_type AS mediaType, password FROM files WHERE id = ?",
    )
    .get(id);
  if (!file) throw notFound("file");
  return file;
}

/** What the reader needs to open a stored file. */
export async function sourceOfFile(library: Library, id: number): Promise<{ source: FileSource; password?: string }> {
  const { sha256, password } = fileRow(library, id);
  return { source: await originalSource(library, sha256), password: password ?? undefined };
}

export async function originalOf(
  library: Library,
  id: number,
): Promise<{ name: string; mediaType: string | null; bytes: Uint8Array }> {
  const { sha256, name, mediaType } = fileRow(library, id);
  return { name, mediaType, bytes: await readOriginal(library, sha256) };
}

export function rotatePage(library: Library, id: number, rotation: Rotation): void {
  change(library, "rotate", library.ids("SELECT DISTINCT document_id FROM sheets WHERE page_id = ?", id), () => {
    if (library.sql("UPDATE pages SET rotation = ? WHERE id = ?").run(rotation, id).changes === 0)
      throw notFound("page");
  });
}
