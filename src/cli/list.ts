import { once } from "node:events";
import { type Command, Option } from "commander";
import { STATUSES, type Status } from "../domain/document.ts";
import type { DocumentFilter, DocumentSummary, StoredDocument } from "../domain/stored.ts";
import { type RecallHit, recall } from "../goods-in/lists.ts";
import { asReading, getDocument } from "../library/documents.ts";
import { isLibrary, type Library } from "../library/library.ts";
import { listDocumentIds, summariesOf } from "../library/lists.ts";
import { valuesOf } from "../library/values.ts";
import { type LibraryFlags, libraryFolder, libraryOption, withLibrary } from "./library-option.ts";
import { addPeriodOptions, type PeriodFlags, periodOf } from "./period-options.ts";
import { type Column, printable, tableRow, titleRow } from "./table.ts";
import { valueThat } from "./values.ts";

interface Flags extends LibraryFlags, PeriodFlags, Pick<DocumentFilter, "search" | "lot"> {
  status?: Status;
  format: "table" | "jsonl";
}

const COLUMNS: Column[] = [
  { title: "Id", width: 6, isFigure: true },
  { title: "Kind", width: 12 },
  { title: "Status", width: 9 },
  { title: "Date", width: 11 },
  { title: "Merchant", width: 28, isCut: true },
  { title: "Cur", width: 4 },
  { title: "Tax", width: 9, isFigure: true },
  { title: "Total", width: 11, isFigure: true },
];

const BATCH_ROWS = 500;
const lotNumber = valueThat((text) => /[\p{L}\p{N}]/u.test(text), "a lot number", String);

export function register(program: Command): void {
  const command = program
    .command("list")
    .description("Print the library's documents, in the order in which they were added.")
    .option("--search <text>", "only those that hold every word")
    .option("--lot <lot>", "only deliveries of this lot, look-alikes such as O and 0 included", lotNumber)
    .addOption(new Option("--status <status>", "only those that have it").choices(STATUSES));
  addPeriodOptions(command)
    .addOption(new Option("--format <format>", "how to print them").choices(["table", "jsonl"]).default("table"))
    .addOption(libraryOption())
    .addHelpText("after", '\nExample:\n  counterfoil list --search "toner" --format jsonl')
    .action(async (flags: Flags) => {
      const { search, lot, status, format } = flags;
      const filter = { search, lot, statuses: status && [status], ...periodOf(flags, command) };
      // Looking must not leave a new library under a mistyped name.
      if (isLibrary(libraryFolder(flags))) await withLibrary(flags, (library) => list(library, filter, format));
      else console.error(`There is no library in ${libraryFolder(flags)} yet.`);
    });
}

async function list(library: Library, filter: DocumentFilter, format: Flags["format"]): Promise<void> {
  const ids = listDocumentIds(library, { ...filter, sort: "added" });
  const lines = format === "jsonl" ? records(library, ids) : table(library, ids, filter.lot);
  for (const line of lines) if (!process.stdout.write(line)) await once(process.stdout, "drain");
  if (ids.length === 0)
    console.error(
      Object.values(filter).some(Boolean) ? "No document matches." : `There are no documents in ${library.folder}.`,
    );
  if (filter.lot) mentionNearHits(library, filter.lot);
}

/** In a recall, "no document matches" must not hide a lot that was read with a character too many, or outside its line. */
function mentionNearHits(library: Library, lot: string): void {
  const near = recall(library, lot).filter((hit) => !isSameLot(hit));
  if (near.length > 0) console.error("Check these too:");
  for (const { id, date, supplier, found } of near) {
    const why = found ? `has the lot ${found}` : "prints it outside the lots that were read";
    console.error(printable(`  #${id}  ${[date, supplier, why].filter(Boolean).join("  ")}`));
  }
}

const isSameLot = ({ closeness }: RecallHit) => closeness === "same" || closeness === "lookAlike";

function* records(library: Library, ids: number[]): Generator<string> {
  for (const id of ids) yield `${JSON.stringify(recordOf(getDocument(library, id)))}\n`;
}

function recordOf(document: StoredDocument) {
  const { id, fileName, note, doNotBook, duplicates } = document;
  return {
    id,
    file: fileName,
    ...asReading(document),
    own: Object.fromEntries(document.own.map(({ name, value }) => [name, value || null])),
    note,
    doNotBook,
    duplicates: duplicates.map((other) => other.id),
  };
}

const SHOWN = ["date", "merchant", "currency", "tax", "total"] as const;

/** A guess is marked, in front, where cutting a long name cannot lose the mark. */
function cellsOf(library: Library, summary: DocumentSummary): string[] {
  const fields = summary.doubts > 0 ? valuesOf(library, summary.id).fields : {};
  const shown = SHOWN.map((name) => `${fields[name]?.state === "doubtful" ? "?" : ""}${summary[name] ?? ""}`);
  return [String(summary.id), summary.kind, summary.status, ...shown];
}

function* table(library: Library, ids: number[], lot?: string): Generator<string> {
  const columns = [...COLUMNS, { title: lot ? "Lot, expiry, quantity, item" : "File", width: 0 }];
  if (ids.length > 0) yield titleRow(columns);
  const hits = lot ? recall(library, lot).filter(isSameLot) : [];
  const endingsOf = ({ id, fileName }: DocumentSummary) =>
    lot
      ? hits
          .filter((hit) => hit.id === id)
          .map(({ found, line }) =>
            [`${line?.lotCheck ? "" : "?"}${found}`, line?.expiry, line?.delivered, line?.name].join("  "),
          )
      : [fileName ?? ""];
  for (let start = 0; start < ids.length; start += BATCH_ROWS) {
    yield summariesOf(library, ids.slice(start, start + BATCH_ROWS))
      .flatMap((summary) =>
        endingsOf(summary).map((ending) => tableRow(columns, [...cellsOf(library, summary), ending])),
      )
      .join("");
  }
}
