import { basename } from "node:path";
import { type Command, Option } from "commander";
import { failureData } from "../domain/failure.ts";
import { backUp, isBackupDue } from "../library/backup/backup.ts";
import { isStorageFault } from "../library/errors.ts";
import { getFile } from "../library/files.ts";
import type { Library } from "../library/library.ts";
import { summariesOf } from "../library/lists.ts";
import { removeIncoming } from "../library/originals.ts";
import { Queue } from "../library/queue.ts";
import { listFiles } from "../reader/intake/folders.ts";
import { createReader } from "../reader/reader.ts";
import { ENGINE_NAMES, type EngineName } from "../reader/types.ts";
import { count } from "./count.ts";
import { type LibraryFlags, libraryOption, withLibrary } from "./library-option.ts";
import { startProgress } from "./progress.ts";
import { printable } from "./table.ts";

interface Flags extends LibraryFlags {
  ocr?: EngineName;
  password?: string;
}

interface Entry {
  id: number;
  path: string;
  /** Whether this run reads it: it is new, or failed or was left waiting before. */
  isRead: boolean;
}

const EXIT_INTERRUPTED = 130;

export function register(program: Command): void {
  program
    .command("import")
    .description("Store files in the library and read them. Also finishes whatever was left waiting.")
    .argument("<path...>", "pictures, PDFs, mails (.eml), zips, or folders of them")
    .addOption(
      new Option("--ocr <engine>", "use this engine alone, not the best of those installed").choices(ENGINE_NAMES),
    )
    .option("--password <text>", "for locked PDFs")
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil import scans/ --library ~/books/acme")
    .action((paths: string[], flags: Flags) => withLibrary(flags, (library) => importFiles(library, paths, flags)));
}

function complain(place: string, message: string): void {
  console.error(printable(`counterfoil: ${place}: ${message}`));
  process.exitCode = 1;
}

async function importFiles(library: Library, paths: string[], { ocr, password }: Flags): Promise<void> {
  const files = await listFiles(paths);
  if (files.length === 0) console.error("counterfoil: There are no files to read there.");
  await removeIncoming(library);
  const leftOver = library.ids("SELECT file_id FROM jobs WHERE file_id IS NOT NULL");
  const reader = createReader({ engine: ocr });
  const queue = new Queue(library, reader, { ignoresPause: true });
  const progress = await startProgress("Reading", files.length + leftOver.length, "files");
  const entries: Entry[] = [];
  process.once("SIGINT", () => {
    progress.stop();
    queue.stop();
    console.error("counterfoil: Stopped. The same command goes on from here.");
    process.exit(EXIT_INTERRUPTED);
  });
  try {
    for (const [index, path] of files.entries()) {
      try {
        const { id, isNew } = await queue.add(basename(path), { path }, "import", password);
        const isQueued = library.sql("SELECT 1 FROM jobs WHERE file_id = ?").get(id) !== undefined;
        entries.push({ path, id, isRead: isNew || isQueued || leftOver.includes(id) });
      } catch (error) {
        if (isStorageFault(error)) throw error;
        await progress.aside(() => complain(path, failureData(error).message));
      }
      const { done, remaining } = queue.progress();
      progress.update(done, done + remaining + files.length - index - 1);
    }
    await queue.drain(({ done, remaining }) => progress.update(done, done + remaining));
  } finally {
    progress.stop();
    queue.stop();
    await reader.close();
  }
  const given = new Set(entries.map(({ id }) => id));
  const resumed = leftOver
    .filter((id) => !given.has(id))
    .map((id) => ({ id, path: getFile(library, id).name, isRead: true }));
  report(library, [...resumed, ...entries]);
  if (isBackupDue(library))
    await backUp(library).catch((error) =>
      console.error(`counterfoil: No backup was made. ${failureData(error).message}`),
    );
}

function report(library: Library, entries: Entry[]): void {
  const seen = new Set<number>();
  const totals = { added: 0, review: 0, duplicates: 0, known: 0, failed: 0 };
  for (const { id, path, isRead } of entries) {
    const { name, failures, documentIds } = getFile(library, id);
    const documents = summariesOf(library, documentIds);
    if (!isRead || seen.has(id)) {
      const isTrashed = documents.length > 0 && documents.every((document) => document.isTrashed);
      console.log(
        printable(
          `${path}: already in the library${isTrashed ? "'s trash" : ""}${name === basename(path) ? "" : `, as ${name}`}`,
        ),
      );
      totals.known++;
      continue;
    }
    seen.add(id);
    for (const { message, member, page } of failures)
      complain([path, member, page && `page ${page}`].filter(Boolean).join(": "), message);
    if (documents.length > 0) console.log(printable(`${path}: ${count(documents.length, "document")}`));
    totals.failed += Number(failures.length > 0);
    totals.added += documents.length;
    totals.review += documents.filter(({ status }) => status === "review").length;
    totals.duplicates += documents.filter(({ isSuspectedDuplicate }) => isSuspectedDuplicate).length;
  }
  const parts = [
    `Added ${count(totals.added, "document")}${totals.review ? `, ${totals.review} to review` : ""}.`,
    totals.duplicates && `${count(totals.duplicates, "suspected duplicate")}.`,
    totals.known && `${count(totals.known, "file")} already there.`,
    totals.failed && `${count(totals.failed, "file")} not read in full, and kept in the inbox.`,
  ];
  console.log(parts.filter(Boolean).join(" "));
}
