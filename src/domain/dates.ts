// Calendar dates as ISO text. They are never instants, so no time zone can move one.

/** `2026-03-04`, or `2025-03` where only the month is known. */
export type IsoDate = string;

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a written date is in each order that it allows. A date with one meaning has it under all three. */
export type DateReadings = Partial<Record<DateOrder, IsoDate>>;

/** Gives 1 to 12 for a month's name. */
export type MonthNames = (word: string) => number | undefined;

const MILLISECONDS_A_DAY = 86_400_000;
/** Two-digit years from here on are in the last century. */
const CENTURY_PIVOT = 70;
const [FIRST_YEAR, LAST_YEAR] = [1900, 2199];

const pad = (value: number) => String(value).padStart(2, "0");

function daysInMonth(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** Undefined when there is no such day. Without `day` it gives a month. */
export function isoDate(year: number, month: number, day?: number): IsoDate | undefined {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12)) return undefined;
  if (day === undefined) return `${year}-${pad(month)}`;
  return day >= 1 && day <= daysInMonth(year, month) ? `${year}-${pad(month)}-${pad(day)}` : undefined;
}

export function dateParts(date: IsoDate): { year: number; month: number; day?: number } {
  const [year = Number.NaN, month = Number.NaN, day] = date.split("-").map(Number);
  return { year, month, day };
}

export function isDateOrMonth(text: string): boolean {
  const { year, month, day } = dateParts(text);
  return isoDate(year, month, day) === text;
}

/** True for a whole date only. */
export function isDate(text: string): boolean {
  return text.length === 10 && isDateOrMonth(text);
}

/** The last day that a date or month covers: medicine that expires in March is good through March. */
export function lastDayOf(date: IsoDate): IsoDate {
  const { year, month, day } = dateParts(date);
  return day === undefined ? `${date}-${daysInMonth(year, month)}` : date;
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return new Date(Date.parse(date) + days * MILLISECONDS_A_DAY).toISOString().slice(0, 10);
}

/** Positive when `to` is the later. */
export function daysBetween(from: IsoDate, to: IsoDate): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / MILLISECONDS_A_DAY);
}

/** The date on this computer's wall calendar. */
export function today(now = new Date()): IsoDate {
  return `${now.getFullYear()}-${pad(now.getMonth() + 1)}-${pad(now.getDate())}`;
}

export function dateOrderOfLocale(locale: string): DateOrder {
  const first = new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type;
  if (first === "year") return "ymd";
  return first === "month" ? "mdy" : "dmy";
}

const ENGLISH_MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const englishMonth: MonthNames = (word) =>
  (word.length >= 3 && ENGLISH_MONTHS.findIndex((name) => name.startsWith(word.toLowerCase())) + 1) || undefined;

function fullYear(digits: string): number {
  if (digits.length === 4) return Number(digits);
  if (digits.length !== 2) return Number.NaN;
  return Number(digits) + (Number(digits) < CENTURY_PIVOT ? 2000 : 1900);
}

function dateOf(year: string, month: string | number, day?: string): IsoDate | undefined {
  if (String(month).length > 2 || (day ?? "").length > 2) return undefined;
  return isoDate(fullYear(year), Number(month), day === undefined ? undefined : Number(day));
}

function inEveryOrder(date: IsoDate | undefined): DateReadings {
  return date ? { dmy: date, mdy: date, ymd: date } : {};
}

function numericReadings([a = "", b, c]: string[]): DateReadings {
  if (b === undefined) return packedReadings(a);
  if (c === undefined) {
    if (a.length === 4) return inEveryOrder(dateOf(a, b));
    return b.length === 4 ? inEveryOrder(dateOf(b, a)) : {};
  }
  if (a.length === 4) return inEveryOrder(dateOf(a, b, c));
  return { dmy: dateOf(c, b, a), mdy: dateOf(c, a, b), ymd: dateOf(a, b, c) };
}

function packedReadings(digits: string): DateReadings {
  if (digits.length !== 6 && digits.length !== 8) return {};
  const yearFirst = dateOf(digits.slice(0, -4), digits.slice(-4, -2), digits.slice(-2));
  if (yearFirst && digits.length === 8) return inEveryOrder(yearFirst);
  return numericReadings([digits.slice(0, 2), digits.slice(2, 4), digits.slice(4)]);
}

function namedReadings(month: number, isMonthFirst: boolean, [a = "", b]: string[]): DateReadings {
  if (b === undefined) return a.length === 4 ? inEveryOrder(dateOf(a, month)) : {};
  return inEveryOrder(a.length === 4 && !isMonthFirst ? dateOf(a, month, b) : dateOf(b, month, a));
}

const TIME_OF_DAY = /(?<![\d:])T?\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?(?: ?(?:Z|[+-]\d\d:?\d\d))?/gi;
const ORDINAL_OR_LINK = /^(?:st|nd|rd|th|er|de|del|of|r|g|T|[年月日号년월일])$/i;

/** Reads a text that is one date, perhaps with a time of day, which is dropped. */
export function dateReadings(text: string, monthNames: MonthNames = englishMonth): DateReadings {
  const plain = text
    .normalize("NFKC")
    .replace(/T(?=\d\d:)/, " ")
    .replace(TIME_OF_DAY, " ");
  const numbers = plain.match(/\d+/g) ?? [];
  const words = (plain.match(/\p{L}+/gu) ?? []).filter((word) => !ORDINAL_OR_LINK.test(word));
  if (words.length > 1 || numbers.length + words.length > 3) return {};
  const [word] = words;
  if (word !== undefined) {
    const month = monthNames(word);
    return month ? namedReadings(month, plain.trimStart().startsWith(word), numbers) : {};
  }
  const readings = numericReadings(numbers);
  return /[年년]/.test(plain) ? inEveryOrder(readings.ymd) : readings;
}

/** A date or a month. `order` only breaks ties: `2026-02-09` and `25/12/2026` mean the same in every order. */
export function parseDate(text: string, order: DateOrder, monthNames?: MonthNames): IsoDate | undefined {
  const readings = dateReadings(text, monthNames);
  return readings[order] ?? readings.dmy ?? readings.mdy ?? readings.ymd;
}

/** The orders in which every one of these texts is a date, as a bank statement's column needs. */
export function possibleDateOrders(texts: Iterable<string>, monthNames?: MonthNames): DateOrder[] {
  const all = [...texts].map((text) => dateReadings(text, monthNames));
  return DATE_ORDERS.filter((order) => all.every((readings) => readings[order]));
}

/** `2:05 pm` gives `14:05`; seconds are kept where they are written. */
export function parseTime(text: string): string | undefined {
  const [, hours, minutes, seconds, half] =
    /^(\d{1,2}) ?[:.h] ?([0-5]\d)(?:[:.]([0-5]\d))? ?(?:([ap])\.?m?\.?)?$/i.exec(text.normalize("NFKC").trim()) ?? [];
  if (hours === undefined || Number(hours) > 23) return undefined;
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return `${pad(hour)}:${minutes}${seconds ? `:${seconds}` : ""}`;
}
