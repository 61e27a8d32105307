// The formats in which `read` prints its results. Each gives text record by record, so output starts at once.
import { csvRow } from "../domain/csv.ts";
import { FIELD_NAMES, type Reading } from "../domain/document.ts";
import type { FailureData } from "../domain/failure.ts";
import type { FileReading } from "../reader/types.ts";

export const READ_FORMATS = ["table", "json", "jsonl", "csv"] as const;
export type ReadFormat = (typeof READ_FORMATS)[number];

type Origin = { file: string; member?: string };
export type ReadRecord = Origin & (Reading | { pages?: number[]; error: FailureData });

export interface Printer {
  head: string;
  record(record: ReadRecord, index: number): string;
  tail: string;
}

/** Documents and failed pages in page order, then the members that never opened. */
export function recordsOf(file: string, { pages, documents, failures }: FileReading): ReadRecord[] {
  const records: ReadRecord[] = [
    ...documents.map(({ reading, sheets }) => ({
      file,
      member: pages[(sheets[0]?.page ?? 1) - 1]?.member,
      ...reading,
      barcodes: sheets.flatMap(({ page, barcodes }) => barcodes.map((code) => ({ ...code, page }))),
    })),
    ...failures.map(({ page, member, ...error }) => ({ file, member, pages: page ? [page] : undefined, error })),
  ];
  const firstPage = (record: ReadRecord) => record.pages?.[0] ?? Number.MAX_SAFE_INTEGER;
  return records.sort((a, b) => firstPage(a) - firstPage(b));
}

/** `files` are only measured, for the width of a table's column. */
export async function printerFor(format: ReadFormat, files: string[]): Promise<Printer> {
  switch (format) {
    case "jsonl":
      return { head: "", record: (record) => `${JSON.stringify(record)}\n`, tail: "" };
    case "json":
      return { head: "[", record: (record, index) => `${index ? "," : ""}\n${JSON.stringify(record)}`, tail: "\n]\n" };
    case "csv":
      return { head: csvRow(CSV_HEADER), record: (record) => csvRow(csvCells(record)), tail: "" };
    case "table":
      return (await import("./read-table.ts")).tablePrinter(files);
  }
}

const CSV_HEADER = ["file", "member", "pages", "kind", "status", ...FIELD_NAMES, "items", "doubtful", "error"];

function csvCells(record: ReadRecord): string[] {
  const origin = [record.file, record.member ?? "", record.pages?.join(" ") ?? ""];
  if ("error" in record) {
    return [...origin, ...CSV_HEADER.slice(origin.length, -1).map(() => ""), record.error.message];
  }
  const { kind, status, fields, items } = record;
  const doubtful = FIELD_NAMES.filter((name) => fields[name]?.state === "doubtful");
  const values = FIELD_NAMES.map((name) => fields[name]?.value ?? "");
  return [...origin, kind, status, ...values, String(items.length), doubtful.join(" "), ""];
}
