import type { Field } from "../domain/document.ts";
import type { Printer, ReadRecord } from "./read-output.ts";
import { type Column, displayWidth, printable, tableRow, titleRow } from "./table.ts";

/** Longer paths push their row along and are never cut. */
const MAX_FILE_WIDTH = 48;

export function tablePrinter(files: string[]): Printer {
  const fileWidth = files.reduce((widest, file) => Math.max(widest, displayWidth(file)), "File".length);
  const columns: Column[] = [
    { title: "File", width: Math.min(fileWidth, MAX_FILE_WIDTH) },
    { title: "Pages", width: 5 },
    { title: "Kind", width: 12 },
    { title: "Status", width: 6 },
    { title: "Date", width: 11 },
    { title: "Merchant", width: 28, isCut: true },
    { title: "Cur", width: 4 },
    { title: "Tax", width: 9, isFigure: true },
    { title: "Total", width: 11, isFigure: true },
    { title: "Items", width: 5, isFigure: true },
  ];
  return {
    head: titleRow(columns),
    record: (record) => {
      const origin = [record.member ? `${record.file}: ${record.member}` : record.file, pageRange(record.pages)];
      if (!("error" in record)) return tableRow(columns, [...origin, ...cellsOf(record)]);
      return tableRow(columns, [...origin, `not read: ${printable(record.error.message)}`]);
    },
    tail: "",
  };
}

function cellsOf({ kind, status, fields, items }: Exclude<ReadRecord, { error: unknown }>): string[] {
  const { date, merchant, currency, tax, total } = fields;
  return [kind, status, ...[date, merchant, currency, tax, total].map(shown), String(items.length)];
}

/** A guess is marked, in front, where cutting a long name cannot lose the mark. */
function shown(field?: Field): string {
  return field ? `${field.state === "doubtful" ? "?" : ""}${field.value}` : "";
}

function pageRange(pages: number[] = []): string {
  return pages.length > 1 ? `${pages[0]}-${pages.at(-1)}` : pages.join();
}
