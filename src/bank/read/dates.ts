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

/** Read with its day as the year, a month's statement would run over decades. */
function spansYears(cells: DatedCell[], order: DateOrder): number {
  return new Set(cells.map(({ readings }) => readings[order]?.slice(0, 4))).size;
}

/** `isEvident` when the dates themselves allow no other order, which is then worth remembering. */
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
  const fewest = Math.min(...possible.map((order) => spansYears(cells, order)));
  const likely = possible.filter((order) => spansYears(cells, order) <= fewest + 1);
  const unclear = differing(likely);
  if (!unclear) return { order: likely[0] as DateOrder, basis: "evident" };
  if (recalled && likely.includes(recalled)) return { order: recalled, basis: "recalled" };
  const meanings = likely.map((order) => `${unclear.readings[order]} (${order})`).join(" or ");
  throw new Failure(
    "askDateOrder",
    `Line ${unclear.line}: "${unclear.cell}" may be ${meanings}. Choose the date order.`,
  );
}
