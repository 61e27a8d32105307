// One worksheet of an XLSX file, compressed as its rows arrive.

import { constants, crc32, deflateRawSync } from "node:zlib";
import { isDate } from "../domain/dates.ts";
import { Failure } from "../domain/failure.ts";
import { decimalPlaces, isAmount } from "../domain/money.ts";
import { clamp } from "../domain/statistics.ts";
import type { Cells, CellType, Column } from "./table.ts";

export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/** Excel's limits: rows in a sheet, characters in a cell, and digits in a number. */
const MAX_ROWS = 1_048_576;
const MAX_CELL_LENGTH = 32_767;
const EXACT_DIGITS = 15;

/** A cell names its style by its place here. A number's is `STYLE.number` and its decimal places. */
export const STYLE_FORMATS = [
  "General",
  "@",
  "@",
  "yyyy\\-mm\\-dd",
  ...Array.from({ length: EXACT_DIGITS }, (_, places) => (places > 0 ? `#,##0.${"0".repeat(places)}` : "0")),
];
export const STYLE = { title: 1, text: 2, date: 3, number: 4 };

/** Widths stand before the rows in the file, so they are fitted to the first batch. */
const BATCH_ROWS = 1000;
const [NARROWEST, WIDEST] = [12, 44];
const UNIX_EPOCH_SERIAL = 25_569;
/** Excel has no days before 1900, and counts a 29 February in that year. */
const FIRST_DATE = "1900-03-01";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", _: "_x005F_" };
/** A workbook spells a character as `_x0041_`, so text of that shape is escaped. XML cannot hold control characters. */
const UNSAFE = /[&<>"\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4}_)|[^\t\n\r\P{Cc}]/gu;

export const xmlText = (text: string) => text.replace(UNSAFE, (found) => ENTITIES[found] ?? " ");

const letterOf = (column: number): string =>
  (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

function textCell(value: string, style: number): string {
  const space = /^\s|\s$|\n/.test(value) ? ' xml:space="preserve"' : "";
  return `s="${style}" t="inlineStr"><is><t${space}>${xmlText(value.slice(0, MAX_CELL_LENGTH))}</t></is>`;
}

function typedCell(value: string, type: CellType): string {
  if (type === "date" && value >= FIRST_DATE && isDate(value)) {
    return `s="${STYLE.date}"><v>${Date.parse(value) / 86_400_000 + UNIX_EPOCH_SERIAL}</v>`;
  }
  if (type === "number" && isAmount(value) && value.replace(/\D/g, "").length <= EXACT_DIGITS) {
    return `s="${STYLE.number + decimalPlaces(value)}"><v>${value}</v>`;
  }
  return textCell(value, STYLE.text);
}

export class SheetXml {
  readonly name: string;
  /** Raw deflate, which is whole after `end`. */
  readonly chunks: Buffer[] = [];
  crc = 0;
  size = 0;
  readonly #columns: (Column & { letter: string })[];
  #batch: Cells[] = [];
  #rowsWritten = 0;

  constructor(name: string, columns: Column[]) {
    this.name = name;
    this.#columns = columns.map((column, index) => ({ ...column, letter: letterOf(index) }));
  }

  add(row: Cells): void {
    if (this.#batch.push(row) === BATCH_ROWS) this.#compress(this.#batchXml(), constants.Z_SYNC_FLUSH);
  }

  end(): void {
    this.#compress(`${this.#batchXml()}</sheetData></worksheet>`, constants.Z_FINISH);
  }

  /** Pieces that each end in a flush make one stream when joined. */
  #compress(xml: string, finishFlush: number): void {
    const bytes = Buffer.from(xml);
    this.crc = crc32(bytes, this.crc);
    this.size += bytes.length;
    this.chunks.push(deflateRawSync(bytes, { level: 2, finishFlush }));
  }

  #batchXml(): string {
    let xml = this.#rowsWritten === 0 ? this.#opening() : "";
    for (const row of this.#batch) xml += this.#rowXml(row, typedCell);
    this.#batch = [];
    return xml;
  }

  #opening(): string {
    const widths = this.#columns.map(({ title }, index) => {
      const longest = Math.max(
        ...[title, ...this.#batch.map((row) => row[index] ?? "")].map((text) => Buffer.byteLength(text)),
      );
      const width = clamp(longest + 3, NARROWEST, WIDEST);
      return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
    });
    const frozenTitles = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
    const titles = this.#columns.map(({ title }) => title);
    return (
      `${XML_HEAD}<worksheet xmlns="${SPREADSHEET_NAMESPACE}">` +
      `<sheetViews><sheetView workbookViewId="0">${frozenTitles}</sheetView></sheetViews>` +
      `<cols>${widths.join("")}</cols><sheetData>${this.#rowXml(titles, (title) => textCell(title, STYLE.title))}`
    );
  }

  #rowXml(row: Cells, cellOf: typeof typedCell): string {
    const number = ++this.#rowsWritten;
    if (number > MAX_ROWS) throw new Failure("tooManyRows", "A sheet holds 1,048,576 rows. Export a shorter period.");
    let xml = `<row r="${number}">`;
    for (const [index, { letter, type }] of this.#columns.entries()) {
      const value = row[index];
      if (value) xml += `<c r="${letter}${number}" ${cellOf(value, type)}</c>`;
    }
    return `${xml}</row>`;
  }
}
