// Rows with typed columns, as CSV or as a workbook.
import { csvCell, csvRow, isAlteredBySpreadsheet } from "../domain/csv.ts";
import { isDate } from "../domain/dates.ts";
import type { CsvStyle, DateForm } from "../domain/exports.ts";
import { isAmount } from "../domain/money.ts";
import { SheetXml } from "./sheet-xml.ts";
import type { Table } from "./table.ts";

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
    // Quotes do not keep a cell as text, and `="…"` is a formula. A tab at the end does, and is not seen.
    if (type === "identifier" && isAlteredBySpreadsheet(value)) return csvCell(`${value}\t`);
    if (type !== "number" || !isAmount(value)) return csvCell(value);
    const figure = decimalMark === "." ? value : value.replace(".", ",");
    return separator === decimalMark ? csvCell(figure) : figure;
  });
  for (const row of rows) {
    const cells = writers.map((write, index) => (row[index] ? write(row[index]) : ""));
    yield `${cells.join(separator)}\r\n`;
  }
}

export const TABLE_FORMATS = ["csv", "xlsx"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export async function tableFile(table: Table, format: TableFormat, style: CsvStyle): Promise<Buffer> {
  if (format === "csv") return Buffer.from([...csvLines(table, style)].join(""));
  const sheet = new SheetXml(table.name, table.columns);
  for (const row of table.rows) sheet.add(row);
  return Buffer.concat((await import("./workbook.ts")).workbookOf([sheet]));
}
