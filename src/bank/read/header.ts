// Where a statement's table starts, and which column is which.
import { amountReadings } from "../../domain/amounts.ts";
import type { ColumnRole } from "../../domain/bank.ts";
import { Failure } from "../../domain/failure.ts";
import type { Reading, Row } from "../../tables/read.ts";
import { readingsOf } from "./dates.ts";
import { rolesOf } from "./words.ts";

export type Roles = (ColumnRole | null)[];

export interface Grid {
  /** Empty when the file starts with its first payment. */
  header: string[];
  rows: Row[];
}

export const hasNeededRoles = (roles: Roles) =>
  roles.includes("date") && (roles.includes("amount") || (roles.includes("debit") && roles.includes("credit")));

const isDate = (cell: string) =>
  /\d/.test(cell) && !/^\d{6}$/.test(cell) && Object.values(readingsOf(cell)).some(Boolean);
const filled = ({ cells }: Row) => cells.filter(Boolean).length;

function isPayment(row: Row): boolean {
  return row.cells.some(isDate) && row.cells.some((cell) => !isDate(cell) && amountReadings(cell) !== undefined);
}

/** The best of each reading's rows, if any scores above nothing. */
function best(readings: Reading[], score: (row: Row, sample: Row[]) => number) {
  const scored = readings.flatMap((reading) =>
    reading.sample.map((row) => ({ reading, row, score: score(row, reading.sample) })),
  );
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0];
}

function knownTitles({ cells }: Row): number {
  const roles = rolesOf(cells);
  return hasNeededRoles(roles) ? roles.filter(Boolean).length : 0;
}

export function findGrid(readings: Reading[]): Grid {
  const titled = best(readings, knownTitles);
  if (titled) {
    const others = readings.filter((reading) => reading !== titled.reading && best([reading], knownTitles));
    // A workbook may go on in further sheets with the same titles, one for each month.
    const sameTitles = (row: Row) => row.cells.join() === titled.row.cells.join();
    const rows = [titled.reading, ...others].flatMap((reading) => {
      const header = reading.sample.find(sameTitles);
      if (!header)
        throw new Failure(
          "statementSheets",
          "The workbook has several sheets of payments, with different columns. Save each by itself.",
        );
      return reading.all().filter(({ number }) => number > header.number);
    });
    return { header: titled.row.cells, rows };
  }
  const widthIfPayment = (row: Row, sample: Row[]) =>
    isPayment(row) ? sample.filter(({ cells }) => cells.length === row.cells.length).length * row.cells.length : 0;
  const first = best(readings, widthIfPayment);
  if (!first)
    throw new Failure("statementEmpty", "No row has both a date and an amount, so this is not a bank statement.");
  const above = first.reading.sample.findLast((row) => row.number < first.row.number && filled(row) > 0);
  const isHeader = above !== undefined && !isPayment(above) && filled(above) >= Math.min(3, filled(first.row));
  const start = isHeader ? first.row.number : (first.reading.sample.find(isPayment)?.number ?? 0);
  return { header: isHeader ? above.cells : [], rows: first.reading.all().filter(({ number }) => number >= start) };
}

/** Roles from the cells themselves. `isSure` when no other column could be the date or the amount. */
export function guessRoles({ header, rows }: Grid): { roles: Roles; isSure: boolean } {
  const payments = rows.slice(0, 200).filter(isPayment);
  const width = Math.max(header.length, ...payments.map(({ cells }) => cells.length));
  const kinds = Array.from({ length: width }, (_, column): ColumnRole | null => {
    const cells = payments.map((row) => row.cells[column] ?? "").filter(Boolean);
    if (cells.length === 0) return null;
    if (cells.every(isDate)) return "date";
    if (cells.every((cell) => amountReadings(cell))) return "amount";
    return cells.some((cell) => /\p{L}/u.test(cell)) ? "text" : null;
  });
  const named = rolesOf(header);
  const isTaken = (kind: ColumnRole, column: number) => named.includes(kind) || kinds.indexOf(kind) < column;
  const roles = kinds.map(
    (kind, column) => named[column] ?? (kind && kind !== "text" && isTaken(kind, column) ? null : kind),
  );
  const rivals = (role: ColumnRole) =>
    kinds.filter((kind, column) => kind === role && (named[column] ?? role) === role).length;
  const isOneSided = named.includes("debit") || named.includes("credit");
  return { roles, isSure: hasNeededRoles(roles) && !isOneSided && rivals("date") === 1 && rivals("amount") === 1 };
}
