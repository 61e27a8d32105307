// CSV files that go on in a new one when the target's limit is reached.
import { csvRow } from "../../domain/csv.ts";
import type { FileRole } from "../../domain/exports.ts";
import type { OpenFile, OutputFile } from "../format.ts";

interface Series {
  role: FileRole;
  header: string[];
  maxRows: number;
  maxDocuments?: number;
  maxBytes?: number;
}

/** Gives a function that adds one document's rows, all to one file. Each label has a series of its own. */
export function csvSeries(open: OpenFile, series: Series): (rows: string[][], label?: string) => void {
  const { role, maxRows, maxDocuments = maxRows, maxBytes = Number.POSITIVE_INFINITY } = series;
  const header = csvRow(series.header);
  const latest = new Map<string, { file: OutputFile; documents: number; rows: number; bytes: number }>();
  return (rows, label = "") => {
    const text = rows.map((row) => csvRow(row)).join("");
    const bytes = Buffer.byteLength(text);
    let part = latest.get(label);
    if (
      !part ||
      part.rows + rows.length > maxRows ||
      part.bytes + bytes > maxBytes ||
      part.documents === maxDocuments
    ) {
      part = { file: open(role, label), documents: 0, rows: 0, bytes: header.length };
      part.file.write(header);
      latest.set(label, part);
    }
    part.file.write(text);
    part.file.count();
    part.documents++;
    part.rows += rows.length;
    part.bytes += bytes;
  };
}
