import { readdir, realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { compareNames, isCompanionName, isSystemName } from "./names.ts";

/**
 * The files under these paths, in the order given, with each folder in name order. A path that was named is always
 * kept, even a missing one, so that reading it reports the cause. Inside a folder, system and companion files are not.
 */
export async function listFiles(paths: string[]): Promise<string[]> {
  const files: string[] = [];
  const walked = new Set<string>();

  async function visit(path: string): Promise<void> {
    const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
    if (!entries) return void files.push(path);
    // A link can lead back to a folder above it.
    const place = await realpath(path);
    if (walked.has(place)) return;
    walked.add(place);
    for (const entry of entries.sort((a, b) => compareNames(a.name, b.name))) {
      if (isSystemName(entry.name)) continue;
      // Not `join`, which would rewrite the part that the user typed.
      const child = path.endsWith(sep) || path.endsWith("/") ? path + entry.name : path + sep + entry.name;
      const target = entry.isSymbolicLink() ? await stat(child).catch(() => entry) : entry;
      if (target.isDirectory()) await visit(child);
      else if (!isCompanionName(entry.name)) files.push(child);
    }
  }

  for (const path of paths) await visit(path);
  return files;
}
