// A statement's cells of money.
import { type AmountReadings, amountReadings, type DecimalMark, evidentDecimalMark } from "../../domain/amounts.ts";
import { Failure } from "../../domain/failure.ts";
import { absolute, minorUnits, negate, round } from "../../domain/money.ts";
import { numberText } from "../../tables/read.ts";
import { means } from "./words.ts";

const FLAGGED = /^(?:(?<before>\p{L}{1,2})\.? )?(?<figure>.*?)(?: ?(?<after>(?<!\p{L})\p{L}{1,2})\.?)?$/u;

const SCIENTIFIC = /^-?\d[.,]\d+E[-+]\d\d?$/i;

export const isBlank = (cell: string) => /^[\p{Sc}\s]*(?:[-–—/]*|n\/?a|null|none|nan)$/iu.test(cell);

/** Reads `12.50 DR` and `12,50 H` as well. A flag outranks any sign, and says that the sign is not in question. */
export function cellReadings(written: string): { readings: AmountReadings; isFlagged: boolean } | undefined {
  const cell = SCIENTIFIC.test(written) ? numberText(written.replace(",", ".")) : written;
  const { before, figure = "", after } = FLAGGED.exec(cell)?.groups ?? {};
  const flag = after ?? before ?? "";
  const isFlagged = means(flag, "out") || means(flag, "in");
  const readings = amountReadings(isFlagged ? figure : cell);
  if (!readings || !isFlagged) return readings && { readings, isFlagged };
  const signed = (amount: string) => (means(flag, "out") ? negate(absolute(amount)) : absolute(amount));
  return { readings: { ".": signed(readings["."]), ",": signed(readings[","]) }, isFlagged };
}

/** Undefined where the cells do not say, or contradict each other. */
export function sharedDecimalMark(cells: string[]): DecimalMark | undefined {
  const marks = new Set(cells.map((cell) => evidentDecimalMark(cell.replace(/ ?\p{L}+\.?$/u, ""))).filter(Boolean));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** Only `1.234` and `1,234` have two readings. */
export function settleAmount(
  readings: AmountReadings,
  where: string,
  mark?: DecimalMark,
  currency?: string | null,
): string {
  const places = minorUnits(currency ?? undefined);
  if (readings["."] === readings[","] || mark) return padded(readings[mark ?? "."], places);
  const whole = readings["."].includes(".") ? readings[","] : readings["."];
  if (currency && places === 0) return whole;
  throw new Failure("askDecimalMark", `${where} may be ${readings["."]} or ${readings[","]}. Choose the decimal mark.`);
}

/** With the currency's decimals, however many the file wrote, unless that would change the value. */
function padded(amount: string, places: number): string {
  const rounded = round(amount, places);
  return Math.abs(Number(rounded) - Number(amount)) < 1e-7 ? rounded : amount.replace(/0+$/, "");
}
