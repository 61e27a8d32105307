// The libraries on this computer, one for each client, and the preferences that hold across them.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import envPaths from "env-paths";
import { Failure } from "../domain/failure.ts";
import { isLibrary, OWNER_ONLY_FOLDER, writeWhole } from "./folder.ts";

export interface ShelvedLibrary {
  id: string;
  name: string;
  folder: string;
  /** It keeps the name that tells it from the library that it is a copy of, whose business is the same. */
  isRestored?: boolean;
}

interface Shelf {
  libraries: ShelvedLibrary[];
  lastOpened?: string;
  preferences: Record<string, string>;
}

const ID_LENGTH = 12;
const MAX_FOLDER_NAME_LENGTH = 40;

const dataFolder = () => envPaths("counterfoil", { suffix: "" }).data;
const shelfPath = () => join(dataFolder(), "shelf.json");

function readShelf(): Shelf {
  const empty = { libraries: [], preferences: {} };
  if (!existsSync(shelfPath())) return empty;
  try {
    return { ...empty, ...JSON.parse(readFileSync(shelfPath(), "utf8")) };
  } catch (cause) {
    throw new Failure(
      "shelfDamaged",
      `${shelfPath()} is damaged. Delete it: it holds only the list of libraries and the preferences.`,
      { cause },
    );
  }
}

function updateShelf(changes: (shelf: Shelf) => Partial<Shelf>): void {
  const shelf = readShelf();
  mkdirSync(dataFolder(), { recursive: true, mode: OWNER_ONLY_FOLDER });
  writeWhole(shelfPath(), JSON.stringify({ ...shelf, ...changes(shelf) }, null, 2));
}

export function describeLibrary(folder: string, name = basename(folder)): ShelvedLibrary {
  return { id: createHash("sha256").update(folder).digest("hex").slice(0, ID_LENGTH), name, folder };
}

/** Those on a drive that is not there now are left out, but not forgotten. */
export function shelvedLibraries(): ShelvedLibrary[] {
  return readShelf().libraries.filter(({ folder }) => isLibrary(folder));
}

export function lastOpenedFolder(): string {
  const { lastOpened } = readShelf();
  return lastOpened && isLibrary(lastOpened) ? lastOpened : join(dataFolder(), "libraries", "main");
}

/** Puts `left` on the shelf so that one can come back to it, and makes `opened` the one that the app starts on. */
export function rememberSwitch(left: ShelvedLibrary, opened: ShelvedLibrary): void {
  updateShelf(({ libraries }) => ({
    libraries: [...new Map([...libraries, left, opened].map((library) => [library.id, library])).values()],
    lastOpened: opened.folder,
  }));
}

/** A folder that is not in use, with a name that a person can tell it by. */
export function newLibraryFolder(name: string): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = [...words.join("-")].slice(0, MAX_FOLDER_NAME_LENGTH).join("");
  return join(dataFolder(), "libraries", `${stem || "library"}-${randomUUID().slice(0, 8)}`);
}

/** Kept here because the page's own storage is lost whenever the loopback port changes. */
export function readPreferences(): Record<string, string> {
  return readShelf().preferences;
}

export function writePreferences(preferences: Record<string, string>): void {
  updateShelf((shelf) => ({ preferences: { ...shelf.preferences, ...preferences } }));
}
