// Files on the user's disk: all of them whole, or none changed.
import { randomUUID } from "node:crypto";
import { open, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Failure } from "../domain/failure.ts";
import { makeFolder } from "../make-folder.ts";

export interface FileToSave {
  path: string;
  content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EACCES: "there is no permission to write there",
  EROFS: "the disk is read-only",
  EPERM: "it is locked, perhaps by a spreadsheet that has it open",
  EBUSY: "another program has it open",
  ENOENT: "its folder cannot be made",
  ENOTDIR: "part of its path is not a folder",
  EEXIST: "part of its path is not a folder",
};

const cannotSave = (path: string, cause: string) => new Failure("cannotSave", `${path} cannot be written: ${cause}.`);

const explained = (error: unknown, path: string) => {
  const cause = CAUSES[String((error as NodeJS.ErrnoException).code)];
  return cause ? cannotSave(path, cause) : error;
};

/** Makes a folder that results will be saved in, or says why it cannot be. */
export function prepareFolder(path: string): void {
  try {
    makeFolder(path);
  } catch (error) {
    throw explained(error, path);
  }
}

export async function saveFiles(files: FileToSave[]): Promise<void> {
  const staged = files.map((file) => ({ ...file, temporary: join(dirname(file.path), `.${randomUUID()}.part`) }));
  let current = "";
  try {
    for (const { path, content, temporary } of staged) {
      current = path;
      const existing = await stat(path).catch(() => undefined);
      if (existing && !existing.isFile())
        throw cannotSave(path, `${basename(path)} is a folder or a device, not a file`);
      makeFolder(dirname(path));
      const handle = await open(temporary, "wx", existing?.mode);
      try {
        for await (const chunk of content) await handle.writeFile(chunk);
        await handle.sync();
      } finally {
        await handle.close();
      }
    }
    for (const { path, temporary } of staged) {
      current = path;
      await rename(temporary, path);
    }
  } catch (error) {
    await Promise.allSettled(staged.map(({ temporary }) => rm(temporary, { force: true })));
    throw explained(error, current);
  }
}
