import { join } from "node:path";
import type { Command } from "commander";
import { bankLines } from "../bank/overview.ts";
import { importStatement, listStatements, removeStatement } from "../bank/statements.ts";
import { csvRow } from "../domain/csv.ts";
import { addDays } from "../domain/dates.ts";
import type { ExportFormat } from "../domain/exports.ts";
import { fileOfRun, type RunFiles, runExport } from "../export/export.ts";
import { withdrawRun } from "../export/runs.ts";
import { saveFiles } from "../export/save.ts";
import { type Library, openLibrary } from "../library/library.ts";
import { createReader } from "../reader/reader.ts";
import type { Figures } from "./bench.ts";
import { inScratchFolder } from "./library/scratch.ts";
import { build } from "./library.ts";
import { wholeNumber } from "./options.ts";

interface Options {
  documents: number;
  lines: number;
  keep?: string;
}

const FORMATS: ExportFormat[] = ["csv", "xlsx", "hledger", "xero", "json"];

export function describe(command: Command): void {
  command
    .description("Milliseconds to export a whole library, and to import and match a bank statement against it.")
    .option("--documents <n>", "how many generated documents the library holds", wholeNumber, 50_000)
    .option("--lines <n>", "how many lines the statement has", wholeNumber, 5000)
    .option("--keep <dir>", "build the library in this new folder, or use the one that `bench library` kept there")
    .addHelpText("after", "\nExample:\n  counterfoil bench books --documents 5000 --lines 500");
}

async function timed<Result>(name: string, work: () => Promise<Result> | Result): Promise<[Result, Figures]> {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  return [
    result,
    { [`${name}Ms`]: Math.round(performance.now() - started), [`${name}CpuMs`]: Math.round((user + system) / 1000) },
  ];
}

async function timeExport(library: Library, format: ExportFormat, folder: string): Promise<Figures> {
  const reader = createReader();
  const deliver = (run: RunFiles) =>
    saveFiles(
      run.files.map(({ suffix }, position) => ({
        path: join(folder, format + suffix),
        content: fileOfRun(library, run, position, reader),
      })),
    );
  const request = { format, includeDoubtful: true, includeDuplicates: true };
  const [{ run }, figures] = await timed(format, () => runExport(library, request, { deliver }));
  withdrawRun(library, run.id);
  await reader.close();
  return figures;
}

interface Paid {
  id: number;
  date: string;
  merchant: string;
  total: string;
  currency: string;
}

/** Each line pays one document up to three days later, under its name as a card terminal cuts it. */
export function statementOf(library: Library, count: number): { bytes: Buffer; paid: Paid[] } {
  const query = "SELECT id, date, merchant, total, currency FROM current_documents ORDER BY date DESC LIMIT ?";
  const paid = library.sql<Paid>(query).all(count);
  const rows = paid.map(({ id, date, merchant, total, currency }) =>
    csvRow([addDays(date, id % 4), `CARD ${merchant.toUpperCase().slice(0, 18)} ${1000 + id}`, `-${total}`, currency]),
  );
  return { bytes: Buffer.from(csvRow(["Date", "Description", "Amount", "Currency"]) + rows.join("")), paid };
}

async function timeMatching(library: Library, count: number): Promise<Figures> {
  const { bytes, paid } = statementOf(library, count);
  const [{ lineIds, matched }, importing] = await timed("match", () => importStatement(library, "bench.csv", bytes));
  const [lines, listing] = await timed("listLines", () => bankLines(library));
  const truth = new Map(lineIds.map((id, index) => [id, paid[index]?.id]));
  const wronglyMatched = lines.filter(({ id, documents }) =>
    documents.some((document) => document.id !== truth.get(id)),
  ).length;
  for (const { id } of listStatements(library)) removeStatement(library, id);
  return { bankLines: paid.length, matched, wronglyMatched, ...importing, ...listing };
}

export function run(options: Options): Promise<Figures> {
  return inScratchFolder(async (scratch) => {
    const folder = options.keep ?? join(scratch, "library");
    const figures: Figures = { documents: await build(folder, options.documents) };
    const library = openLibrary(folder);
    try {
      for (const format of FORMATS) Object.assign(figures, await timeExport(library, format, scratch));
      return { ...figures, ...(await timeMatching(library, options.lines)) };
    } finally {
      library.close();
    }
  });
}
