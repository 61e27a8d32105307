// A library's watched folders, which are watched for as long as it is open.
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";
import { FolderWatch } from "../../capture/watch.ts";
import { Failure } from "../../domain/failure.ts";
import { type Library, perLibrary } from "../../library/library.ts";
import { listFiles } from "../../reader/intake/folders.ts";
import { checkFileSize } from "../../reader/intake/limits.ts";
import type { Session } from "../core.ts";

type Open = Pick<Session, "library" | "queue">;
type Folder = { id: number; path: string };

/** The page names the first few, and the count. */
const MOST_NAMED = 20;

const watchesOf = perLibrary(() => new Map<number, FolderWatch>());
const foldersOf = (library: Library) => library.sql<Folder>("SELECT id, path FROM watched_folders ORDER BY id").all();

function watch({ library, queue }: Open, { id, path }: Folder): void {
  const taken = {
    has: (mark: string) =>
      library.sql("SELECT 1 FROM watched_files WHERE folder_id = ? AND mark = ?").get(id, mark) !== undefined,
    add: (mark: string) =>
      library.write(() => library.sql("INSERT OR IGNORE INTO watched_files VALUES (?, ?)").run(id, mark)),
  };
  const addFile = async (name: string, bytes: Uint8Array) => void (await queue.add(name, { bytes }, "watch"));
  const options = {
    path,
    taken,
    addFile,
    checkSize: checkFileSize,
    listFiles: (folder: string) => listFiles([folder]),
  };
  watchesOf(library).set(id, new FolderWatch(options));
}

export function startWatching(session: Open): () => Promise<void> {
  for (const folder of foldersOf(session.library)) watch(session, folder);
  return async () => void (await Promise.all([...watchesOf(session.library).values()].map((each) => each.stop())));
}

export function watchedFolders(library: Library) {
  return foldersOf(library).map((folder) => {
    const { waiting = [], problem = null } = watchesOf(library).get(folder.id)?.state ?? {};
    const troubled = waiting.filter(({ problem }) => problem).slice(0, MOST_NAMED);
    return { ...folder, problem, waiting: waiting.length, troubled };
  });
}

function holds(outer: string, inner: string): boolean {
  const way = relative(outer, inner);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function addWatchedFolder(session: Open, chosen: string): void {
  const { library } = session;
  const [path, own] = [realpathSync(chosen), realpathSync(library.folder)];
  if (holds(path, own) || holds(own, path) || holds(path, homedir())) {
    const advice = "Choose the folder that your scanner or phone saves to.";
    throw new Failure("folderTooWide", `Everything in this folder would be taken for a document. ${advice}`);
  }
  if (foldersOf(library).some((folder) => holds(folder.path, path))) return;
  const [id = 0] = library.write(() => library.ids("INSERT INTO watched_folders (path) VALUES (?) RETURNING id", path));
  watch(session, { id, path });
}

export async function removeWatchedFolder(library: Library, id: number): Promise<void> {
  await watchesOf(library).get(id)?.stop();
  watchesOf(library).delete(id);
  library.write(() => library.sql("DELETE FROM watched_folders WHERE id = ?").run(id));
}
