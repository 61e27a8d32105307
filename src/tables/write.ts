// Rows with typed columns, as CSV or as a workbook.
import type { Cell } from "write-excel-file/node";
import { csvCell, csvRow } from "../domain/csv.ts";
import { isDate } from "../domain/dates.ts";
import type { CsvStyle, DateForm } from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import { decimalPlaces, isAmount } from "../domain/money.ts";

/** An identifier is `text`, whatever it looks like. A `date` may be a month. */
export type CellType = "text" | "number" | "date";
export type Cells = (string | null | undefined)[];

export interface Table {
  name: string;
  columns: { title: string; type: CellType }[];
  rows: Iterable<Cells>;
}

/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

export function writeDate(date: string, form: DateForm): string {
  if (form === "YYYY-MM-DD" || !isDate(date)) return date;
  return form.replace("YYYY", date.slice(0, 4)).replace("MM", date.slice(5, 7)).replace("DD", date.slice(8));
}

export function* csvLines({ columns, rows }: Table, { separator, decimalMark, dateForm }: CsvStyle): Generator<string> {
  const titles = columns.map(({ title }) => title);
  yield BYTE_ORDER_MARK + csvRow(titles, separator);
  const writers = columns.map(({ type }) => (value: string) => {
    if (type === "date") return csvCell(writeDate(value, dateForm));
    if (type === "text" || !isAmount(value)) return csvCell(value);
    const figure = decimalMark === "." ? value : value.replace(".", ",");
    return separator === decimalMark ? csvCell(figure) : figure;
  });
  for (const row of rows) {
    const cells = writers.map((write, index) => (row[index] ? write(row[index]) : ""));
    yield `${cells.join(separator)}\r\n`;
  }
}

/** Excel's limits: rows in a sheet, characters in a cell, and digits in a number. */
const MAX_ROWS = 1_048_576;
const MAX_CELL_LENGTH = 32_767;
const EXACT_DIGITS = 15;
const [NARROWEST, WIDEST] = [9, 44];
/** XML cannot hold these. */
const UNWRITABLE = /[^\t\n\r\P{Cc}]|[\uFFFE\uFFFF]/gu;

/**
 * A workbook spells a character as `_x0041_`, so text of that shape is escaped. So is a word such as "constructor",
 * which write-excel-file 4.1 looks up in a plain object and then writes a broken cell for.
 */
function sheetText(value: string): string {
  const text = value
    .replace(UNWRITABLE, " ")
    .slice(0, MAX_CELL_LENGTH)
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  return text in Object.prototype ? `_x00${text.charCodeAt(0).toString(16).toUpperCase()}_${text.slice(1)}` : text;
}

function sheetCell(value: Cells[number], type: CellType): Cell {
  if (!value) return null;
  if (type === "date" && isDate(value)) return { type: Date, value: new Date(value), format: "yyyy-mm-dd" };
  if (type === "number" && isAmount(value) && value.replace(/\D/g, "").length <= EXACT_DIGITS) {
    const places = decimalPlaces(value);
    return { type: Number, value: Number(value), format: places > 0 ? `#,##0.${"0".repeat(places)}` : "0" };
  }
  return { type: String, value: sheetText(value), format: "@" };
}

function sheetOf({ name, columns, rows }: Table) {
  const widths = columns.map(({ title }) => Math.max(NARROWEST, title.length));
  const data: Cell[][] = [columns.map(({ title }) => ({ value: title, fontWeight: "bold" }))];
  for (const row of rows) {
    if (data.length === MAX_ROWS)
      throw new Failure("tooManyRows", "A sheet holds 1,048,576 rows. Export a shorter period.");
    data.push(columns.map(({ type }, index) => sheetCell(row[index], type)));
    for (const [index, width] of widths.entries()) widths[index] = Math.max(width, Buffer.byteLength(row[index] ?? ""));
  }
  const fitted = widths.map((width) => ({ width: Math.min(WIDEST, width + 3) }));
  return { sheet: name, data, columns: fitted, stickyRowsCount: 1 };
}

export async function workbook(tables: Table[]): Promise<Buffer> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  return writeExcelFile(tables.map(sheetOf)).toBuffer();
}

export const TABLE_FORMATS = ["csv", "xlsx"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export async function tableFile(table: Table, format: TableFormat, style: CsvStyle): Promise<Buffer> {
  return format === "xlsx" ? workbook([table]) : Buffer.from([...csvLines(table, style)].join(""));
}
