// Months, quarters and years as spans of days.
import { dateParts, type IsoDate, isDate, isDateOrMonth, lastDayOf } from "./dates.ts";

export const PERIOD_PRESETS = ["thisMonth", "lastMonth", "thisQuarter", "lastQuarter", "thisYear", "lastYear"] as const;
export type PeriodPreset = (typeof PERIOD_PRESETS)[number];

interface Span {
  from: IsoDate;
  to: IsoDate;
}

/** `first` counts months from the year 0. */
function monthsFrom(first: number, length: number): Span {
  const month = (index: number) => `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}`;
  return { from: `${month(first)}-01`, to: lastDayOf(month(first + length - 1)) };
}

export function presetPeriod(preset: PeriodPreset, today: IsoDate): Span {
  const { year, month } = dateParts(today);
  const length = preset.endsWith("Month") ? 1 : preset.endsWith("Quarter") ? 3 : 12;
  const current = Math.floor((year * 12 + month - 1) / length);
  return monthsFrom((preset.startsWith("last") ? current - 1 : current) * length, length);
}

/** Reads `2026`, `2026-Q1`, `2026-03`, `2026-03-04`, or a preset such as `last-quarter`. */
export function parsePeriod(text: string, today: IsoDate): Span | undefined {
  const preset = PERIOD_PRESETS.find((name) => name.toLowerCase() === text.toLowerCase().replace("-", ""));
  if (preset) return presetPeriod(preset, today);
  if (isDate(text)) return { from: text, to: text };
  if (isDateOrMonth(text)) return { from: `${text}-01`, to: lastDayOf(text) };
  const [, year, quarter] = /^((?:19|2[01])\d\d)(?:-?Q([1-4]))?$/i.exec(text) ?? [];
  if (year === undefined) return undefined;
  return quarter ? monthsFrom(Number(year) * 12 + (Number(quarter) - 1) * 3, 3) : monthsFrom(Number(year) * 12, 12);
}

/** The shortest text that `parsePeriod` reads as this span, or else its two ends. */
export function periodName(from: IsoDate, to: IsoDate): string {
  const { year, month } = dateParts(from);
  const names = [String(year), `${year}-Q${Math.ceil(month / 3)}`, from.slice(0, 7), from];
  const isSame = (span?: Span) => span?.from === from && span.to === to;
  return names.find((name) => isSame(parsePeriod(name, from))) ?? `${from}_${to}`;
}

export function isInPeriod(date: IsoDate, { from, to }: { from?: IsoDate | null; to?: IsoDate | null }): boolean {
  return (!from || date >= from) && (!to || date <= to);
}
