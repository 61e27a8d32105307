import { link, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BACKUPS, OWNER_ONLY_FOLDER } from "../folder.ts";
import type { Library } from "../library.ts";
import { originalPath } from "../originals.ts";

/**
 * In the library's own folder, a second copy of each original would double its size and outlive no failure of the disk.
 * False where the original has to be copied after all.
 */
export async function linkOriginal(library: Library, root: string, sha256: string): Promise<boolean> {
  if (root !== join(library.folder, BACKUPS)) return false;
  const path = originalPath({ folder: root, key: library.key }, sha256);
  await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY_FOLDER });
  return link(originalPath(library, sha256), path).then(
    () => true,
    () => false,
  );
}
