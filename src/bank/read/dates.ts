// A column of dates. Their order is decided from all of them together, and asked where they leave it open.
import { DATE_ORDERS, type DateOrder, type DateReadings, dateReadings, isDate } from "../../domain/dates.ts";
import { Failure } from "../../domain/failure.ts";
import { monthNames } from "./words.ts";

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |^(?:mo|di|mi|do|fr|sa|so)\.?, ?| ?\([월화수목금토일]\)/i;
/** Day 0 of a spreadsheet's calendar, whose numbers show when a date cell has lost its format. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const SERIAL = /^[345]\d{4}(?:[.,]\d+)?$/;

/** Whole dates only. */
export function readingsOf(cell: string): DateReadings {
  const readings = dateReadings(
    cell
      .replace(WEEKDAY, "")
      .replace(/ (?:UTC|GMT)$/, "")
      .replace(/^(\d{8}) ?\d{6}$/, "$1"),
    monthNames,
  );
  const whole = DATE_ORDERS.filter((order) => isDate(readings[order] ?? ""));
  return Object.fromEntries(whole.map((order) => [order, readings[order]]));
}

/** For the column that is known to hold dates, where a bare number can be nothing else. */
export function dateCellReadings(cell: string): DateReadings {
  if (!SERIAL.test(cell)) return readingsOf(cell);
  return readingsOf(new Date(SERIAL_EPOCH + Number.parseInt(cell, 10) * 86_400_000).toISOString().slice(0, 10));
}

export interface DatedCell {
  line: number;
  cell: string;
  readings: DateReadings;
}

/** Read with its day as the year, `04.03.26` lies decades back. */
function yearsAway(cells: DatedCell[], order: DateOrder): number {
  const now = new Date().getFullYear();
  return cells.reduce((most, { readings }) => Math.max(most, Math.abs(Number(readings[order]?.slice(0, 4)) - now)), 0);
}

/** Readings that differ by no more than this in their distance from today are both believable. */
const BELIEVABLE_YEARS = 3;

/** The basis is `same` where every order gives the same dates, which teaches nothing about the bank. */
export function settleDateOrder(
  cells: DatedCell[],
  chosen?: DateOrder,
  recalled?: DateOrder,
): { order: DateOrder; basis: "chosen" | "evident" | "recalled" | "same" } {
  const misfit = (order: DateOrder) => cells.find(({ readings }) => !readings[order]);
  const possible = DATE_ORDERS.filter((order) => !misfit(order));
  const wrong = chosen ? misfit(chosen) : possible.length === 0 && (misfit("dmy") as DatedCell);
  if (wrong) {
    const why = chosen ? `is no date in the order ${chosen}` : "is written in another order than the other dates";
    throw new Failure("askDateOrder", `Line ${wrong.line}: "${wrong.cell}" ${why}.`);
  }
  if (chosen) return { order: chosen, basis: "chosen" };
  const differing = (orders: DateOrder[]) =>
    cells.find(({ readings }) => new Set(orders.map((order) => readings[order])).size > 1);
  if (possible.length > 1 && !differing(possible)) return { order: possible[0] as DateOrder, basis: "same" };
  const nearest = Math.min(...possible.map((order) => yearsAway(cells, order)));
  const believable = possible.filter((order) => yearsAway(cells, order) <= nearest + BELIEVABLE_YEARS);
  // No country writes the month first with points between.
  const isDotted = believable.includes("dmy") && cells.every(({ cell }) => /^\d+\. ?\d+\./.test(cell));
  const likely = believable.filter((order) => !(isDotted && order === "mdy"));
  const unclear = differing(likely);
  if (!unclear) return { order: likely[0] as DateOrder, basis: "evident" };
  if (recalled && likely.includes(recalled)) return { order: recalled, basis: "recalled" };
  const meanings = likely.map((order) => `${unclear.readings[order]} (${order})`).join(" or ");
  throw new Failure(
    "askDateOrder",
    `Line ${unclear.line}: "${unclear.cell}" may be ${meanings}. Choose the date order.`,
  );
}
