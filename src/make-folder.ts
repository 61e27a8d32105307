import { mkdirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** For a folder that a user named. Node's recursive `mkdir` never returns where a parent takes no folders, as in /proc. */
export function makeFolder(path: string, mode?: number): void {
  const [folder, parent] = [resolve(path), dirname(resolve(path))];
  const isFolder = () => statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder()) return;
  if (parent !== folder) makeFolder(parent, mode);
  try {
    mkdirSync(folder, { mode });
  } catch (error) {
    // Another process may have been quicker.
    if (!isFolder()) throw error;
  }
}
