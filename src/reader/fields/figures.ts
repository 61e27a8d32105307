// The numbers in each row, read with the decimal mark that the document as a whole shows.
import { type DecimalMark, figureReadings } from "../../domain/amounts.ts";
import { type Amount, decimalPlaces, fromMinor, minorUnits } from "../../domain/money.ts";
import { matchesIn, middleX, type Row, rectOf, type Span, wholeRow } from "../text/print.ts";
import { TIME } from "./dates.ts";
import { CURRENCY_MARK } from "./locale.ts";
import type { Paper } from "./paper.ts";

/** Sums are searched in whole thousandths, which is exact and far quicker than decimal strings. */
export const UNIT = 1000;

export interface Figure extends Span {
  value: Amount;
  units: number;
  /** `money` has the form of this document's amounts; `code` is too long or starts with a zero. */
  form: "money" | "number" | "percent" | "code";
  /** Part of a word, as in `500ml` or `A4`. */
  isInWord: boolean;
}

export interface Figures {
  /** By row index, from left to right. */
  byRow: Figure[][];
  /** How many decimals the document's amounts have. */
  places: number;
}

export const unitsOf = (amount: Amount): number => Math.round(Number(amount) * UNIT);

export const amountOf = (units: number, places: number): Amount =>
  fromMinor(Math.round((units / UNIT) * 10 ** places), places);

/** Without the zeros that end its decimals. */
export const plainNumber = (value: Amount): Amount => value.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1");

const TIMES_BEFORE = /(?:(?<!\p{L})[xX]|[×*@])\s?(?:[$€£]|Rp\.?|R[MH])?\s?$/u;

export const hasTimesBefore = ({ row, start }: Figure): boolean => TIMES_BEFORE.test(row.text.slice(0, start));

/** A faint point is lost, and leaves a space in a column of amounts. */
const LOST_POINT = /(?<=\t-?[$€£]? ?\d{1,4})(?: |(?<=\t0):|;)(?=\d\d(?: ?[A-Z]{1,2})?(?:\t|$))/g;
const DIGIT_FOR: Record<string, string> = { O: "0", o: "0", D: "0", Q: "0", U: "0", l: "1", I: "1", S: "5", B: "8" };
const WITH_LETTERS =
  /(?<=^|[^\p{L}\d]|RM)(?=[^\s]*\d)[\dOolIB][\d,.OoDQlISB]*[.,][\dOoDQUlISB]{2}[\dOo]?(?![\p{L}\d])/gu;
const CORE = String.raw`\d+[.,]\d \d(?![\d.,])|\d+(?:[.,']\d+)*(?:(?:[.,] | [.,] ?|\.\.|,\.|\.,)(?:\d{2,3}(?:[.,]\d{3})?|\d{6,})(?![\d%]|[.,:/]\d))?(?:[.,]-{1,2})?|(?<![\p{L}\d.])\.\d\d(?!\d)`;
const NUMBER = new RegExp(CORE, "gu");
const SPACE_GROUPED = new RegExp(String.raw`(?<![\d.,])\d{1,3}(?: \d{3})+[.,]\d{2,4}(?!\d)|${CORE}`, "gu");
const GROUPS_WITH_SPACES = ["fr", "sv", "pl", "cs", "pt"];
const MARK_BEFORE = new RegExp(String.raw`(?:${CURRENCY_MARK}|(?<!\p{L})[Súœ]|\\)\.?\s?-?$`, "u");
const MARK_AFTER = new RegExp(String.raw`^\s?(?:${CURRENCY_MARK})`, "u");
const MINUS_BEFORE = new RegExp(
  String.raw`(?:^|[\s:(=$€£¥-]|RM|Rp\.?)-(?:\s?(?:${CURRENCY_MARK})\.?\s?)?$|[\t:] ?- $`,
  "u",
);
const MINUS_AFTER = /^ ?-(?:$|\s(?![\p{L}\d]{3})|[A-Z*€](?!\p{L}))/u;
const MAX_DIGITS = 12;

export const hasCurrencyMark = ({ row, start, end }: Span): boolean =>
  MARK_BEFORE.test(row.text.slice(Math.max(0, start - 8), start)) || MARK_AFTER.test(row.text.slice(end, end + 6));

interface Found extends Span {
  digits: string;
  text: string;
}

function numbersIn(row: Row, dates: readonly Span[], pattern: RegExp): Found[] {
  if (!/\d/.test(row.text)) return [];
  let text = row.text.replace(WITH_LETTERS, (word) =>
    word.replace(/[A-Za-z]/g, (letter) => DIGIT_FOR[letter] ?? letter),
  );
  text = text
    .replace(LOST_POINT, ".")
    .replace(/(?<=[$€£])b(?=[.,\d])/, "6")
    .replace(/(?<![\p{L}\d])[ilI](?= ?[x×] ?\d)/u, "1");
  const blank = ({ start, end }: Span) => {
    text = text.slice(0, start) + "~".repeat(end - start) + text.slice(end);
  };
  for (const date of dates) if (date.row === row) blank(date);
  if (text.includes(":")) matchesIn(wholeRow({ ...row, text }), TIME).forEach(blank);
  // A segment that is one amount groups its thousands with spaces in any language.
  text = text.replace(/(?<=(?:^|\t)[-€]?\d{1,3}(?: \d{3})?) (?=\d{3}(?: \d{3})?,\d{2,4}(?: ?\S{1,3})?(?:\t|$))/g, "'");
  text = text.replace(/(?<=\t[1-9]\d{0,2}) (?=\d\d0$)/, "'");
  return [...text.matchAll(pattern)].flatMap(({ 0: printed, index: start }) => {
    const digits = printed.replace(/[ -]/g, "").replace(/[.,]{2}/, ".");
    // Neighbouring columns fuse: `12.5025.00`.
    const [, first, second] = /^(\d+[.,]\d\d)([1-9]\d+[.,]\d\d)$/.exec(printed) ?? [];
    if (!first || !second || second.length === 4) return [{ row, start, end: start + printed.length, digits, text }];
    const middle = start + first.length;
    return [
      { row, start, end: middle, digits: first, text },
      { row, start: middle, end: start + printed.length, digits: second, text },
    ];
  });
}

/** Chinese forms give each digit of an amount a box of its own, under the headings 千 百 十 元 角 分. */
function joinDigitBoxes(paper: Paper, found: Found[][]): void {
  const [heading] = paper.rows.flatMap((row) => matchesIn(wholeRow(row), /(?:[亿万千百十]\s*){2,}元\s*角\s*分/g));
  if (!heading) return;
  const { left, right } = rectOf(heading);
  for (const row of paper.rows.slice(heading.row.index + 1)) {
    const numbers = found[row.index] ?? [];
    const boxed = numbers.filter(
      (one) => /^\d+$/.test(one.digits) && middleX(rectOf(one)) > left && rectOf(one).left < right,
    );
    const [first, last] = [boxed[0], boxed.at(-1)];
    const digits = boxed.map((one) => one.digits).join("");
    if (!first || !last || digits.length < 3) continue;
    const joined = { ...first, end: last.end, digits: `${digits.slice(0, -2)}.${digits.slice(-2)}` };
    numbers.splice(numbers.indexOf(first), boxed.length, joined);
  }
}

function styleOf(found: Found[][], currency: string | undefined): { places: number; mark: DecimalMark } {
  const last = found.flatMap(
    (numbers) => numbers.findLast((one) => /[.,]\d|^[1-9]\d{2,4}00$/.test(one.digits) && !isPercent(one)) ?? [],
  );
  const count = (pattern: RegExp) => last.filter(({ digits }) => pattern.test(digits)).length;
  const [points, commas] = [count(/^[\d,']*\.\d\d$/), count(/^[\d.']*,\d\d$/)];
  const grouped = count(/^[1-9]\d{0,2}(?:[.,]\d{3})+$/);
  if (minorUnits(currency) === 3 && grouped + count(/^0\.\d{3}$/) >= points) return { places: 3, mark: "." };
  const hasCents = points + commas > (minorUnits(currency) === 0 ? 2 * grouped : 0.8 * grouped);
  return { places: hasCents ? 2 : 0, mark: commas > points ? "," : "." };
}

const isPercent = ({ text, end }: Found) => /^ ?%/.test(text.slice(end, end + 2));

function figureOf(found: Found, places: number, mark: DecimalMark): Figure[] {
  const { row, text, digits } = found;
  let { start, end } = found;
  const [before, after] = [text.slice(Math.max(0, start - 8), start), text.slice(end, end + 6)];
  const isBracketed = /\([$€£]?$/.test(before) && after.startsWith(")") && /[.,]/.test(digits) && end > text.length - 4;
  const isMinus = MINUS_BEFORE.test(before) || (MINUS_AFTER.test(after) && /[.,]/.test(digits)) || isBracketed;
  const percent = isPercent(found);
  // A till's point and comma are too alike to trust, so `1.234.50` is read by its last mark.
  const readings =
    figureReadings(places === 0 ? digits.replace(/(?<=^\d{4,})[.,](?=\d{3}$)/, "") : digits, isMinus && !percent) ??
    figureReadings(digits.replace(/[.,'](?=.*[.,]\d\d$)|[.,](?=\d{3}(?:[.,]\d{3})*$)/g, ""), isMinus);
  if (!readings) return [];
  const grouping = digits.includes(".") ? "," : ".";
  const value = readings[percent ? (grouping === "," ? "." : ",") : places === 0 ? grouping : mark];
  const hasMark = hasCurrencyMark(found);
  const isInWord =
    !hasMark &&
    (/[A-Za-z#/]$|[A-Za-z\d]-$/.test(before.replace(/(?<![A-Za-z])[xX]$/, "")) ||
      /^(?:[a-wyz]|[A-Z]{3}|[/-]\d|-[A-Za-z]{2})/.test(after));
  const decimals = decimalPlaces(value);
  const isMasked = (/[*#xX]{4}$/.test(before) || /^[- ]?(?:\d\d)?[*#xX]{2}/.test(after)) && /^\d{4}$/.test(digits);
  const isCode = isMasked || /^0\d/.test(digits) || value.length > MAX_DIGITS + decimals || /^\d{8,}$/.test(digits);
  const isMoney =
    places > 0
      ? decimals === places || (hasMark && !/[SRK]\w?\s?$/.test(before)) || /[.,]-/.test(text.slice(start, end))
      : hasMark || /[.,]\d{3}|[.,]00$/.test(digits) || (!isInWord && /^(?:0|\d{2,6}0)$/.test(digits));
  if (isMinus && text.charAt(start - 1) === "-") start--;
  else if (isMinus && after.startsWith("-")) end++;
  const form = percent
    ? "percent"
    : (isCode && decimals !== 2) || Math.abs(Number(value)) >= 10 ** MAX_DIGITS
      ? "code"
      : isMoney
        ? "money"
        : "number";
  return [{ row, start, end, value, units: unitsOf(value), form, isInWord }];
}

/** A hotel bill keeps a running balance in its last column, which is no charge. */
function withoutBalances(byRow: Figure[][]): Figure[][] {
  const rows = byRow
    .map((figures) => figures.filter(({ form }) => form === "money"))
    .filter(({ length }) => length >= 2);
  const running = rows.filter((money, index) => {
    const [charge = 0, balance = 0] = money.slice(-2).map(({ units }) => units);
    return charge !== 0 && Math.abs(balance - (rows[index - 1]?.at(-1)?.units ?? 0)) === Math.abs(charge);
  });
  const isFolio = running.length >= 4 && running.length >= 0.7 * rows.length;
  const balances = new Set(isFolio ? running.map((money) => money.at(-1)) : []);
  return byRow.map((figures) => figures.filter((figure) => !balances.has(figure)));
}

/** `dates` are left out, as are times. */
export function figuresOf(paper: Paper, dates: readonly Span[]): Figures {
  const pattern = GROUPS_WITH_SPACES.includes(paper.languages[0] ?? "") ? SPACE_GROUPED : NUMBER;
  const found = paper.rows.map((row) => numbersIn(row, dates, pattern));
  joinDigitBoxes(paper, found);
  const { currency } = paper.locale;
  const { places, mark } = styleOf(found, currency?.state === "likely" ? currency.value : undefined);
  return {
    byRow: withoutBalances(found.map((numbers) => numbers.flatMap((one) => figureOf(one, places, mark)))),
    places,
  };
}
