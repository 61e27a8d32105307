import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { type Command, Option } from "commander";
import type { BankReport } from "../domain/bank.ts";
import {
  COLUMN_NAMES,
  DATE_FORMS,
  DECIMAL_MARKS,
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportRequest,
  type Period,
  ROW_KINDS,
  type TableLayout,
} from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import { fileOfRun, previewExport, type RunFiles, runExport } from "../export/export.ts";
import { listProfiles, saveProfile } from "../export/profiles.ts";
import { getRun, listRuns, withdrawRun } from "../export/runs.ts";
import { saveFiles } from "../export/save.ts";
import { readSettings, wholeLayout } from "../export/settings.ts";
import type { Library } from "../library/library.ts";
import { readBusiness } from "../library/settings.ts";
import { createReader } from "../reader/reader.ts";
import type { Table } from "../tables/table.ts";
import { tableFile } from "../tables/write.ts";
import { count } from "./count.ts";
import { fileText, findingsText, totalsText } from "./export-summary.ts";
import { existingFolder, libraryOption, withLibrary } from "./library-option.ts";
import { addPeriodOptions, type PeriodFlags, periodOf } from "./period-options.ts";
import { printable } from "./table.ts";
import { idNumber, nameAmong } from "./values.ts";

const REPORTS = {
  "unmatched-lines": "lines",
  "unmatched-receipts": "receipts",
  "owed-to-employees": "employees",
} as const satisfies Record<string, BankReport>;
const SEPARATORS = { comma: ",", ",": ",", semicolon: ";", ";": ";", tab: "\t" } as const;
/** These hold the amounts as printed. The others book home amounts, tips and fees. */
const AS_PRINTED: string[] = ["csv", "xlsx", "json", "pack"];

interface Flags extends PeriodFlags, Pick<Partial<TableLayout>, "columns" | "decimalMark" | "dateForm"> {
  library?: string;
  format?: ExportFormat | "register" | keyof typeof REPORTS;
  out?: string;
  includeDoubtful?: boolean;
  includeDuplicates?: boolean;
  new?: boolean;
  preview?: boolean;
  rows?: TableLayout["rowKind"];
  separator?: keyof typeof SEPARATORS;
  profile?: string;
  saveProfile?: string;
  history?: boolean;
  again?: number;
  withdraw?: number;
}

const isWorkbookName = (path: string) => /\.xlsx$/i.test(path);
const columnList = (text: string) => text.split(",").map((given) => nameAmong(COLUMN_NAMES, given));
const runId = idNumber("the number that --history shows");

export function register(program: Command): void {
  const command = program
    .command("export")
    .description("Write the ready and confirmed receipts and invoices for accounting.")
    .addOption(
      new Option("--format <format>", "what to write").choices([
        ...EXPORT_FORMATS,
        "register",
        ...Object.keys(REPORTS),
      ]),
    )
    .option("--out <file>", "where to write; a split export continues in numbered files beside it");
  addPeriodOptions(command)
    .option("--include-doubtful", "take documents that still await review")
    .option("--include-duplicates", "take documents that may be duplicates")
    .option("--new", "only what no earlier export in this format holds")
    .option("--preview", "print the totals and what is left out, and write nothing")
    .addOption(new Option("--rows <kind>", "what a row of a table is").choices(ROW_KINDS))
    .option("--columns <names>", `a table's columns, of: ${COLUMN_NAMES.join(", ")}`, columnList)
    .addOption(new Option("--separator <name>", "between the cells of a CSV file").choices(Object.keys(SEPARATORS)))
    .addOption(new Option("--decimal-mark <mark>", "in a CSV file").choices(DECIMAL_MARKS))
    .addOption(new Option("--date-form <form>", "in a CSV file").choices(DATE_FORMS))
    .option("--profile <name>", "start from a saved table layout")
    .option("--save-profile <name>", "save this table layout")
    .option("--history", "list past exports")
    .addOption(
      new Option("--again <id>", "write a past export again, unchanged")
        .argParser(runId)
        .conflicts(["format", "preview"]),
    )
    .addOption(
      new Option("--withdraw <id>", "forget a past export, so that its documents count as new")
        .argParser(runId)
        .conflicts(["format", "again"]),
    )
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil export --format datev --period 2026-Q1 --out EXTF_2026-Q1.csv")
    .action(async (flags: Flags) => {
      const { format, out = "", history, again, withdraw } = flags;
      const period = periodOf(flags, command);
      const isUpkeep = history || withdraw !== undefined;
      const isReport = format !== undefined && !(EXPORT_FORMATS as readonly string[]).includes(format);
      if (!isUpkeep && again === undefined && !format)
        command.error("error: required option '--format <format>' not specified");
      if (isReport && flags.preview) command.error(`error: --format ${format} has no preview`);
      if (!isUpkeep && !flags.preview && !out) command.error("error: required option '--out <file>' not specified");
      if (!isReport && format && format !== "xlsx" && isWorkbookName(out))
        command.error(`error: --format ${format} does not write a workbook. Use --format xlsx, or another name.`);
      // A mistyped folder would otherwise become an empty library, and its export would replace a good one.
      if (flags.library && !existsSync(flags.library)) existingFolder(flags);
      await withLibrary(flags, async (library) => {
        if (withdraw !== undefined) withdrawRun(library, withdraw);
        if (isUpkeep) printHistory(library);
        else if (again !== undefined) await saveRun(library, getRun(library, again), out);
        else if (isReport) await saveReport(library, await reportOf(library, format, period, flags), flags, out);
        else await exportDocuments(library, { ...period, format: format as ExportFormat }, flags, out);
      });
    });
}

function layoutOf(library: Library, flags: Flags): TableLayout {
  const saved = listProfiles(library).find(({ name }) => name.toLowerCase() === flags.profile?.toLowerCase());
  if (flags.profile && !saved) throw new Failure("notFound", `There is no saved profile "${flags.profile}".`);
  const layout = wholeLayout(readBusiness(library), {
    rowKind: flags.rows ?? saved?.rowKind,
    columns: flags.columns ?? (flags.rows && flags.rows !== saved?.rowKind ? undefined : saved?.columns),
    separator: flags.separator ? SEPARATORS[flags.separator] : saved?.separator,
    decimalMark: flags.decimalMark ?? saved?.decimalMark,
    dateForm: flags.dateForm ?? saved?.dateForm,
  });
  if (flags.saveProfile) saveProfile(library, { ...layout, name: flags.saveProfile });
  return layout;
}

async function exportDocuments(library: Library, base: ExportRequest, flags: Flags, out: string): Promise<void> {
  const { includeDoubtful, includeDuplicates } = flags;
  const request = { ...base, includeDoubtful, includeDuplicates, onlyNew: flags.new, layout: layoutOf(library, flags) };
  const omittedLimit = Number.POSITIVE_INFINITY;
  const deliver = (run: RunFiles) => saveRun(library, run, out);
  const preview = flags.preview
    ? await previewExport(library, request, omittedLimit)
    : (await runExport(library, request, { omittedLimit, deliver })).preview;
  process.stdout.write(totalsText(preview, !AS_PRINTED.includes(request.format)));
  process.stderr.write(findingsText(preview));
  if (preview.count === 0) console.error("There are no documents to export.");
  if (request.format === "datev") datevNotes(library, out);
}

function datevNotes(library: Library, out: string): void {
  if (out && !/^EXTF_.*\.csv$/i.test(basename(out))) console.error("Note: DATEV takes only files named EXTF_*.csv.");
  const { adviser, client } = readSettings(library).datev;
  console.error(
    `Note: it is for adviser ${adviser} and client ${client}. \`counterfoil books settings\` changes these.`,
  );
}

async function saveRun(library: Library, run: RunFiles, out: string): Promise<void> {
  const extension = extname(out);
  const stem = basename(out, extension);
  const paths = run.files.map(({ suffix }, position) =>
    position === 0 ? out : join(dirname(out), stem + suffix.replace(/\.\w+$/, (own) => extension || own)),
  );
  const reader = createReader();
  const files = paths.map((path, position) => ({ path, content: fileOfRun(library, run, position, reader) }));
  await saveFiles(files).finally(() => reader.close());
  for (const [position, file] of run.files.entries()) process.stdout.write(fileText(paths[position] ?? "", file));
  const isPart = (name: string) =>
    name.startsWith(stem) && /^-\d+-(bills|payments|journal|batch)\b/.test(name.slice(stem.length));
  const stale = readdirSync(dirname(out)).filter(
    (name) => isPart(name) && !paths.some((path) => basename(path) === name),
  );
  if (stale.length > 0)
    console.error(`Note: these are left from an earlier export, and no part of this one: ${stale.join(", ")}`);
}

async function reportOf(library: Library, format: string, period: Period, flags: Flags): Promise<Table> {
  if (format === "register") {
    const { registerOf, registerTable } = await import("../goods-in/register.ts");
    const register = registerOf(library, period, flags.includeDoubtful);
    if (register.unsigned.length > 0) console.error("Left out, as not signed off (--include-doubtful takes them):");
    for (const { id, date, supplier, number } of register.unsigned)
      console.error(printable(`  #${id}  ${[date, supplier, number].filter(Boolean).join("  ")}`));
    return registerTable(register);
  }
  return (await import("../bank/reports.ts")).bankReport(library, REPORTS[format as keyof typeof REPORTS], period);
}

/** A workbook if the name ends in .xlsx, and otherwise CSV. */
async function saveReport(library: Library, table: Table, flags: Flags, out: string): Promise<void> {
  const rows = [...table.rows];
  const content = await tableFile({ ...table, rows }, isWorkbookName(out) ? "xlsx" : "csv", layoutOf(library, flags));
  await saveFiles([{ path: out, content: [content] }]);
  console.log(`${out}: ${count(rows.length, "row")}`);
}

function printHistory(library: Library): void {
  for (const { id, createdAt, format, from, to, documentCount, files } of listRuns(library)) {
    console.log(
      [
        id,
        createdAt,
        format,
        `${from ?? ""}..${to ?? ""}`,
        count(documentCount, "document"),
        count(files.length, "file"),
      ].join("\t"),
    );
  }
}
