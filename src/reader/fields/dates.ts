// Finds the dates on a document and chooses among them its own date, its due date and its time.

import { type DateOrder, type DateReadings, dateReadings, type IsoDate, parseTime } from "../../domain/dates.ts";
import type { Field, Fields } from "../../domain/document.ts";
import { maxBy } from "../../domain/statistics.ts";
import { monthNamed } from "../text/lexicon.ts";
import { hasRole, matchesIn, overlaps, type Phrase, type Span, textOf, wholeRow } from "../text/print.ts";
import { COUNTRIES } from "./countries.ts";
import { labelOf } from "./labelled.ts";
import { digitsField, doubted, fieldOf, type Paper, proven, withRunnersUp } from "./paper.ts";

export interface PrintedDate extends Span {
  readings: DateReadings;
  /** What its form alone says for its being a date. */
  score: number;
}

// A time often follows with no space, so `19.05.2016:12` is in the year 20.
const END = String.raw`(?=\d\d?:\d\d|(?![\d%]|[.,/-]\d\d(?![:\d])))`;
const YEAR = String.raw`(?:(?:19|20)\d\d(?!:\d\d)|\d\d(?!:\d\d))${END}`;
const MONTH = String.raw`\p{L}{3,12}`;
const ORDINAL = "(?:st|nd|rd|th|er)?";
// biome-ignore format: a table
const FORMS: [pattern: string, score: number][] = [
  [String.raw`(?<!\d)\d{2,4}\s*[年년]\s*\d\d?\s*[月월](?:\s*\d\d?\s*[日일]| ?\d\d?(?!\d|[.,]\d))`, 2],
  [String.raw`(?<!\d)(?:19|20)\d\d ?[./-] ?\d\d? ?[./-] ?\d\d?${END}`, 2],
  [String.raw`(?<!\d|\d[./-])\d\d? ?([./-]) ?\d\d? ?\1 ?${YEAR}`, 1.5],
  [String.raw`(?<!\d|\d:)\d\d?${ORDINAL}[\s./-]*(?:de )?${MONTH}[\s.,'’"*/-]*(?:de )?${YEAR}`, 2],
  [String.raw`(?<!\p{L})${MONTH}[\s./-]*\d\d?${ORDINAL}[\s.,'’"*/-]+${YEAR}`, 2],
  [String.raw`(?<!\d)\d\d?[./,-] ?\d\d?[./, -] ?20\d\d${END}`, 0.5],
  [String.raw`(?<!\p{L})\p{L}{3}[0-3]\d[12]\d(?= \d\d?:\d\d)`, 0.5],
  [String.raw`(?<![\d.,])(?:[0-3]\d[./][01]\d|[0-3]\d[01]\d[./])20\d\d(?!\d)|(?<!\d)20\d\d [01]\d ?[0-3]\d(?= \d\d:)`, -0.5],
  [String.raw`\d\d([./-])\d\d\1 ?20\d\d`, 0.5],
  [String.raw`20\d\d([./-])\d\d\1\d\d`, 0.5],
  [String.raw`(?<![\w-])(?:20\d{6}|\d{4}20\d\d)(?![\w-])`, -1.5],
];
const PATTERNS = FORMS.map(([pattern, score]) => ({ pattern: new RegExp(pattern, "giu"), score }));
export const TIME = /(?<![:\d]|\d[.,])(?:[01]?\d|2[0-3]) ?: ?[0-5]\d(?::[0-5]\d)?(?: ?[AP]\.?M\b)?(?![\d]|[.,]\d\d)/gi;
const FIRST_YEAR = 1990;
/** A different date that scores within this much of the best leaves the choice to a person. */
const CLEAR_LEAD = 1;
/** The least that a date scores with a label or a time of day. Among many dates, one with neither is a guess. */
const LABELLED_DATE = 3;
/** No sum vouches for a date, so it must be read more clearly than an amount. */
const CLEAR_DATE = 0.9;

/** Letter for letter, so that places in the row stay the same. */
const mended = (text: string) =>
  text
    .replace(/0(?=ct|kt)|(?<=N)0(?=v)/gi, "o")
    .replace(/(?<=\bJu|\dJu|Apri)1/gi, "l")
    .replace(/(?<=\d)~(?=\d)/g, "-")
    .replace(/(?<=[\d/])O(?=\d?[/-]\d)|(?<=\d[/-]\d?)O(?=\d)|(?<=\p{Ll}{2})O(?=\d)/gu, "0");

/** Parts that have run together are parted again. */
const spaced = (text: string) =>
  text.replace(/^(\p{L}{3}\d\d|\d\d[./]\d\d|20\d\d \d\d|\d\d(?=\d\d[./]20))(?=\d\d)/u, "$1 ");

export function datesIn(span: Span): PrintedDate[] {
  if (!/\d.*\d.*\d/.test(textOf(span))) return [];
  const dates: PrintedDate[] = [];
  const { row } = span;
  const legible = { ...span, row: { ...row, text: mended(row.text) } };
  for (const { pattern, score } of PATTERNS) {
    for (const { start, end, match } of matchesIn(legible, pattern)) {
      const readings = dateReadings(score < 1 ? spaced(match[0]) : match[0], monthNamed);
      const date = { row, start, end, readings, score };
      if (Object.values(readings).some(Boolean) && !dates.some((other) => overlaps(other, date))) dates.push(date);
    }
  }
  return dates;
}

function isPlausible(date: IsoDate | undefined): date is IsoDate {
  const year = Number(date?.slice(0, 4));
  return year >= FIRST_YEAR && year <= new Date().getFullYear() + 1;
}

const meanings = ({ readings }: PrintedDate) => [...new Set(Object.values(readings).filter(isPlausible))];
const separatorOf = (date: PrintedDate) => /^\d\d? ?([./-]) ?\d/.exec(textOf(date))?.[1];

/** The value, and whether the paper itself settles the order of its parts. */
function settleDate(date: PrintedDate, all: PrintedDate[], paper: Paper): [IsoDate | undefined, boolean] {
  const { readings } = date;
  const separator = separatorOf(date);
  const { order: local } = paper.locale;
  const orders = (["dmy", "mdy", "ymd"] as const).filter((order) => isPlausible(readings[order]));
  const values = meanings(date);
  if (values.length <= 1) return [values[0], true];
  const spelt = all.map(meanings).find((other) => other.length === 1 && values.includes(other[0] as IsoDate));
  if (spelt) return [spelt[0], true];
  // Slashes and points go with the year last, except where the year always comes first.
  const open = orders.filter((order) => order !== "ymd" || local === "ymd" || (separator === "-" && !local));
  const siblings = all.filter((other) => separator && separatorOf(other) === separator);
  const shared = open.filter((order) => siblings.every((other) => other.readings[order]));
  const left = shared.length > 0 ? shared : open;
  if (new Set(left.map((order) => readings[order])).size === 1) return [readings[left[0] as DateOrder], true];
  if (local && left.includes(local)) {
    // A till left at American settings prints no leading zeros and a twelve-hour clock, wherever it stands.
    const isAmerican = /^(?:\d\/\d\d?|\d\d\/\d)\//.test(textOf(date)) && /\d ?[AP]M\b/i.test(date.row.text);
    return [readings[local], local === "mdy" || !isAmerican];
  }
  if (separator === "." && left.includes("dmy")) return [readings.dmy, true];
  const guessed = paper.locale.currency?.value === "USD" ? "mdy" : undefined;
  const usual = COUNTRIES[paper.business.country ?? ""]?.order ?? guessed;
  return [readings[usual && left.includes(usual) ? usual : (left[0] ?? "dmy")], false];
}

function timeBeside(date: Span): Span | undefined {
  const { row } = date;
  return matchesIn({ row, start: date.end, end: row.text.length }, TIME)[0] ?? matchesIn(wholeRow(row), TIME)[0];
}

function timeOf(paper: Paper, date: Span | undefined): Field | undefined {
  const distance = (span: Span) => Math.abs(span.row.index - (date?.row.index ?? 0));
  const alone = paper.rows.map((row) => matchesIn(wholeRow(row), TIME)).filter((times) => times.length === 1);
  const span =
    (date && timeBeside(date)) ?? maxBy(alone.flat(), (time) => 3 * paper.belief(time, "time") - distance(time));
  const value = span && parseTime(textOf(span));
  return span && value ? fieldOf([span], value) : undefined;
}

function labelWorth(label: Phrase | undefined): number {
  if (!label) return 0;
  if (!hasRole(label, "date")) return -4;
  // A day of delivery is a shipping note's date, but gives way to an invoice's own.
  return hasRole(label, "otherDate") ? 0.6 : 2 + Math.min(1, label.letters / 12);
}

function candidatesOf(paper: Paper, dates: PrintedDate[]) {
  return dates.flatMap((date) => {
    const [value, isSettled] = settleDate(date, dates, paper);
    if (!value) return [];
    const label = labelOf(date, paper, "date", "dueDate", "otherDate", "itemExpiry", "itemMade", "itemLot");
    const isOwn = label !== undefined && hasRole(label, "date");
    const isInProse = (date.row.text.match(/\p{L}{2,}/gu)?.length ?? 0) > 7;
    const isRange = dates.some((other) => other !== date && other.row === date.row && !isOwn);
    // A bill for several days dates each charge; the payment that closes it has the date of the bill.
    const isCharge =
      /\d[.,]\d\d\D{0,5}$/.test(date.row.text.slice(date.end)) &&
      !date.row.phrases.some((phrase) => hasRole(phrase, "card", "cash", "tendered"));
    const score =
      date.score +
      (isCharge && label?.row !== date.row ? 0 : labelWorth(label)) +
      (timeBeside(date) ? 1.5 : 0) -
      (isInProse ? 1.5 : 0) -
      (isRange ? 1 : 0) -
      (isCharge ? 1.2 : 0) -
      (0.5 * date.row.index) / paper.rows.length +
      1.5 * paper.belief(date, "date");
    return [
      {
        date,
        isSettled,
        isCharge,
        score,
        field: digitsField([date], value),
        isDue: label && hasRole(label, "dueDate") && !isOwn,
      },
    ];
  });
}

/** Tills that write a month as `04` mostly write a day as `06`, so `6/04` may be `16/04` cut off by the paper's edge. */
function mayLackDigit(date: PrintedDate, value: string): boolean {
  return /^\d[./-]0\d/.test(textOf(date)) && value === date.readings.dmy && value !== date.readings.mdy;
}

/** `dates` are those outside the table of items. */
export function dateFields(paper: Paper, dates: PrintedDate[]): Pick<Fields, "date" | "time" | "dueDate"> {
  const candidates = candidatesOf(paper, dates);
  const copiesOf = (value: string) => candidates.filter(({ field }) => field.value === value);
  const worth = ({ score, field }: (typeof candidates)[number]) =>
    score + field.confidence + 0.7 * Math.min(2, copiesOf(field.value).filter(({ isCharge }) => !isCharge).length - 1);
  const ranked = candidates.filter(({ isDue }) => !isDue).sort((a, b) => worth(b) - worth(a));
  const due = candidates.find(({ isDue }) => isDue);
  const dueDate = due && (due.isSettled ? due.field : doubted(due.field, "dateOrderUnknown"));
  const [best] = ranked;
  if (!best) return { dueDate, time: timeOf(paper, undefined) };
  const rival = ranked.find(({ field }) => field.value !== best.field.value);
  const otherOrders = best.isSettled
    ? []
    : [best.date.readings.dmy, best.date.readings.mdy]
        .filter(isPlausible)
        .map((value) => ({ value, boxes: best.field.boxes }));
  let date = withRunnersUp(best.field, [...otherOrders, ...ranked.map(({ field }) => field)]);
  if (!best.isSettled) date = doubted(date, "dateOrderUnknown");
  else if (rival && worth(best) - worth(rival) < CLEAR_LEAD) date = doubted(date, "twoReadings");
  else if (best.score < LABELLED_DATE && new Set(ranked.map(({ field }) => field.value)).size > 3)
    date = doubted(date, "twoReadings");
  else if (best.score < 0.5) date = doubted(date, "unclearLabel");
  else if (copiesOf(date.value).length > 1) date = proven(date, "printedTwice");
  else if (date.confidence < CLEAR_DATE || mayLackDigit(best.date, date.value)) date = doubted(date, "unclearPrint");
  return { date, time: timeOf(paper, best.date), dueDate };
}
