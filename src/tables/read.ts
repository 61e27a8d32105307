// A CSV file or a workbook as rows of text.
import { parse } from "csv-parse/sync";
import { Failure } from "../domain/failure.ts";
import { tidy } from "./text.ts";

export interface Row {
  /** As an editor or a spreadsheet counts it. */
  number: number;
  cells: string[];
}

const SEPARATORS = [",", ";", "\t", "|"];
/** More than any statement has, and few enough to refuse a stray file quickly. */
const MAX_ROWS = 200_000;
const SAMPLE_RECORDS = 60;
const MAX_CELL_LINES = 10;
/** A workbook is a ZIP file, which may unpack to far more than its size. */
const MAX_UNPACKED_BYTES = 200 * 2 ** 20;

/** Excel's own ways to keep a cell as text, `="0042"` and `'0042`, are not part of the value. */
const cellText = (cell: string) => tidy(cell).replace(/^="(.*)"$|^'(?=[-+=@\d])/, "$1");

function refuseTooMany(count: number): void {
  if (count > MAX_ROWS) throw new Failure("tableTooLarge", "A table may have 200,000 rows at most.");
}

function csvRows(text: string, delimiter: string, to: number): Row[] {
  const rows: Row[] = [];
  const on_record = (cells: string[], { lines }: { lines: number }) => {
    rows.push({ number: lines, cells: cells.map(cellText) });
    return null;
  };
  parse(text, {
    delimiter,
    to,
    on_record,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    record_delimiter: ["\r\n", "\n", "\r"],
  });
  return rows;
}

/** One way to see a file as a table: by one separator, or one sheet of a workbook. */
export interface Reading {
  sample: Row[];
  all(): Row[];
}

/** A quoted cell may go on for some lines. A quote that none of them closes is a stray one. */
function closedAt(lines: string[], index: number): string {
  for (let end = index + 1; end <= index + MAX_CELL_LINES; end++) {
    const record = lines.slice(index, end).join("\n");
    if (record.split('"').length % 2) return record;
  }
  return (lines[index] ?? "").replaceAll('"', "");
}

export function csvReadings(text: string): Reading[] {
  refuseTooMany(text.split("\n", MAX_ROWS + 1).length);
  const opening = text.split(/\r\n?|\n/, SAMPLE_RECORDS);
  return SEPARATORS.map((separator) => ({
    // Line by line, so that a stray quote in a title cannot hide the header.
    sample: opening.map((_, index) => ({
      number: index + 1,
      cells: attempt(() => csvRows(closedAt(opening, index), separator, 1)[0]?.cells) ?? [],
    })),
    all() {
      try {
        return csvRows(text, separator, -1);
      } catch (error) {
        throw new Failure("tableDamaged", `The file is not whole as CSV. ${(error as Error).message}.`);
      }
    },
  }));
}

/** A line parted at the wrong separator may leave a quote open. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A number cell has one meaning, so 1.234 gets a fourth decimal that no grouping has. */
export function numberText(stored: string): string {
  const text = String(Number(Number(stored).toPrecision(15)));
  return /^\d+$/.test(stored) ? stored : text.replace(/\.\d{3}$/, "$&0");
}

export async function sheetRows(bytes: Buffer): Promise<Reading[]> {
  const [{ default: readExcelFile }, { unzipSync }] = await Promise.all([
    import("read-excel-file/node"),
    import("fflate"),
  ]);
  let unpacked = 0;
  const filter = ({ originalSize }: { originalSize: number }) => {
    unpacked += originalSize;
    return false;
  };
  attempt(() => unzipSync(bytes, { filter }));
  if (unpacked > MAX_UNPACKED_BYTES) throw new Failure("tableTooLarge", "The workbook unpacks to more than 200 MB.");
  const sheets = await readExcelFile(bytes, { parseNumber: numberText }).catch(() => {
    throw new Failure("tableFormat", "This is not an XLSX workbook. If it is a ZIP file, unpack it first.");
  });
  const text = (cell: unknown) =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : cellText(String(cell ?? ""));
  return sheets.map(({ data }) => {
    refuseTooMany(data.length);
    const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map(text) }));
    return { sample: rows.slice(0, SAMPLE_RECORDS), all: () => rows };
  });
}
