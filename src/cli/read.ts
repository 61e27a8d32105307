import { once } from "node:events";
import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import { pMapIterable } from "p-map";
import { Failure, failureData } from "../domain/failure.ts";
import { prepareFolder } from "../export/save.ts";
import { listFiles } from "../reader/intake/folders.ts";
import { createReader } from "../reader/reader.ts";
import { ENGINE_NAMES, type EngineName, type Reader, type ReadOptions } from "../reader/types.ts";
import { type Progress, startProgress } from "./progress.ts";
import { printerFor, READ_FORMATS, type ReadFormat, type ReadRecord, recordsOf } from "./read-output.ts";

interface Flags {
  format: ReadFormat;
  ocr?: EngineName;
  llm?: string;
  extractor: "layout" | "llm";
  password?: string;
  debug?: string;
}

/** How many files' worth of work may finish and wait while an earlier, slower file holds up the output. */
const READ_AHEAD = 8;
const PASSWORD_TRIES = 3;
/** Leaves room for the page and the stage within a file name's 255 bytes, in any script. */
const MAX_STEM_CHARACTERS = 50;

export function register(program: Command): void {
  program
    .command("read")
    .description("Read files and folders and print what they say. Nothing is stored.")
    .argument("<path...>", "pictures, PDFs, mails (.eml), zips, or folders of them")
    .addOption(new Option("--format <format>", "how to print the results").choices(READ_FORMATS).default("table"))
    .addOption(
      new Option("--ocr <engine>", "use this engine alone, not the best of those installed").choices(ENGINE_NAMES),
    )
    .option("--llm <file-or-name>", "ask this GGUF language model about doubtful fields")
    .addOption(
      new Option("--extractor <kind>", "llm: the language model alone finds the fields")
        .choices(["layout", "llm"])
        .default("layout"),
    )
    .option("--password <text>", "for locked PDFs")
    .option("--debug <dir>", "write a picture of each stage to this folder")
    .addHelpText("after", "\nExample:\n  counterfoil read scans/ invoice.pdf --format jsonl > march.jsonl")
    .action(read);
}

async function read(paths: string[], flags: Flags): Promise<void> {
  const files = await listFiles(paths);
  if (files.length === 0) console.error("counterfoil: There are no files to read there.");
  if (flags.debug) prepareFolder(flags.debug);
  const reader = await readerFor(flags);
  const printer = await printerFor(flags.format, files);
  await print(printer.head);
  const progress = await startProgress("Reading", files.length, "files");
  let [done, printed] = [0, 0];
  try {
    const results = pMapIterable(
      files,
      async (file, index) => {
        const options = { password: flags.password, debug: debugFor(flags, file, index) };
        const records = await readRecords(reader, file, options);
        progress.update(++done);
        return { file, options, records };
      },
      { concurrency: reader.capacity, backpressure: reader.capacity * READ_AHEAD },
    );
    for await (const result of results) {
      const records = await unlock(reader, result, progress);
      const text = records.map((record) => printer.record(record, printed++)).join("");
      await progress.aside(async () => {
        await print(text);
        await reportFailures(records, flags.format);
      });
    }
  } finally {
    progress.stop();
    await reader.close();
  }
  await print(printer.tail);
}

async function readerFor({ ocr, llm, extractor }: Flags): Promise<Reader> {
  const reader = createReader({ engine: ocr });
  if (!llm && extractor === "layout") return reader;
  return (await import("./read-llm.ts")).withModel(reader, llm, extractor === "llm");
}

/** The number keeps apart files of one name from different folders. */
function debugFor({ debug }: Flags, file: string, index: number): ReadOptions["debug"] {
  const name = [...basename(file)].slice(0, MAX_STEM_CHARACTERS).join("");
  return debug ? { folder: resolve(debug), stem: `${String(index + 1).padStart(3, "0")}-${name}` } : undefined;
}

async function readRecords(reader: Reader, file: string, options: ReadOptions): Promise<ReadRecord[]> {
  try {
    return recordsOf(file, await reader.readFile({ path: file }, options));
  } catch (error) {
    return [{ file, error: failureData(error) }];
  }
}

/** Asks for the password of a locked file, on a terminal only. */
async function unlock(
  reader: Reader,
  result: { file: string; options: ReadOptions; records: ReadRecord[] },
  progress: Progress,
): Promise<ReadRecord[]> {
  let { records } = result;
  const isLocked = () => records.some((record) => "error" in record && record.error.code.startsWith("password"));
  for (let tries = 0; tries < PASSWORD_TRIES && process.stdin.isTTY && process.stderr.isTTY && isLocked(); tries++) {
    const password = await progress.aside(() => askPassword(result.file, tries > 0));
    if (!password) break;
    records = await readRecords(reader, result.file, { ...result.options, password });
  }
  return records;
}

async function askPassword(file: string, isRetry: boolean): Promise<string> {
  const [{ default: ask }, { printable }] = await Promise.all([import("@inquirer/password"), import("./table.ts")]);
  const message = `${isRetry ? "That did not open it. " : ""}Password for ${printable(file)} (Enter to skip):`;
  return ask({ message, mask: true }, { output: process.stderr }).catch(() =>
    Promise.reject(new Failure("closed", "Reading was stopped.")),
  );
}

/** A failure is in the output. It is repeated here unless a person can see it there. */
async function reportFailures(records: ReadRecord[], format: ReadFormat): Promise<void> {
  for (const record of records) {
    if (!("error" in record)) continue;
    process.exitCode = 1;
    if (format === "table" && process.stdout.isTTY) continue;
    const { printable } = await import("./table.ts");
    const place = [record.file, record.member, record.pages && `page ${record.pages}`].filter(Boolean).join(": ");
    console.error(printable(`counterfoil: ${place}: ${record.error.message}`));
  }
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
