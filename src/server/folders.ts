// Lets the page choose a folder without ever naming a path: it gets an id for each folder that it has been shown.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Failure } from "../domain/failure.ts";
import { compareNames, isSystemName } from "../reader/intake/names.ts";

export interface Folder {
  id: string;
  name: string;
  path: string;
}

export interface FolderListing {
  folder: Folder | null;
  parentId: string | null;
  children: Folder[];
}

const MAX_CHILDREN = 2000;

async function subfolders(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
  const found: string[] = [];
  for (const entry of entries.filter(({ name }) => !isSystemName(name))) {
    const target = entry.isSymbolicLink() ? await stat(join(path, entry.name)).catch(() => entry) : entry;
    if (target.isDirectory()) found.push(entry.name);
  }
  return found
    .sort(compareNames)
    .slice(0, MAX_CHILDREN)
    .map((name) => join(path, name));
}

async function startingPoints(): Promise<string[]> {
  if (process.platform === "win32")
    return [homedir(), ...[..."CDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `${letter}:\\`).filter(existsSync)];
  const user = basename(homedir());
  const mounts = await Promise.all(["/Volumes", `/media/${user}`, `/run/media/${user}`, "/mnt"].map(subfolders));
  return [...new Set([homedir(), ...mounts.flat(), "/"])];
}

export class Folders {
  readonly #paths = new Map<string, string>();
  readonly #ids = new Map<string, string>();

  pathOf(id: string): string {
    const path = this.#paths.get(id);
    if (path === undefined) throw new Failure("notFound", "That folder is no longer on offer. Choose it again.");
    return path;
  }

  /** Without an id, the home folder and the drives. */
  async list(id?: string): Promise<FolderListing> {
    const describe = (path: string) => this.#describe(path);
    if (id === undefined) return { folder: null, parentId: null, children: (await startingPoints()).map(describe) };
    const path = this.pathOf(id);
    const parentId = dirname(path) === path ? null : describe(dirname(path)).id;
    return { folder: describe(path), parentId, children: (await subfolders(path)).map(describe) };
  }

  #describe(path: string): Folder {
    const id = this.#ids.get(path) ?? randomUUID();
    this.#ids.set(path, id);
    this.#paths.set(id, path);
    return { id, name: basename(path) || path, path };
  }
}
