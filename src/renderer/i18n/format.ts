// Figures and dates as the user writes them. Amounts stay decimal strings, which Intl formats exactly.
import i18next from "i18next";

let region: string | undefined;
const numberFormats = new Map<string, Intl.NumberFormat>();
const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** The business's country decides the habits; without one, the system's does. */
export function setRegion(country: string | undefined): void {
  region = country;
}

export function locale(): string {
  if (region) return `${i18next.language}-${region}`;
  return navigator.languages.find((tag) => tag.startsWith(i18next.language)) ?? i18next.language;
}

/** Making a format costs far more than using it, and a list uses hundreds in a frame. */
function cached<Format, Options>(
  formats: Map<string, Format>,
  Make: new (locale: string, options: Options) => Format,
  options: Options,
): Format {
  const key = locale() + JSON.stringify(options);
  const format = formats.get(key) ?? new Make(locale(), options);
  formats.set(key, format);
  return format;
}

export function formatNumber(value: string | number, options: Intl.NumberFormatOptions = {}): string {
  if (value === "" || Number.isNaN(Number(value))) return String(value);
  return cached(numberFormats, Intl.NumberFormat, options).format(value as `${number}`);
}

/** With every decimal that the value has. */
export function formatDecimal(value: string, options: Intl.NumberFormatOptions = {}): string {
  const decimals = Math.min(value.split(".")[1]?.length ?? 0, 20);
  return formatNumber(value, { minimumFractionDigits: decimals, maximumFractionDigits: 20, ...options });
}

export function formatMoney(value: string, currency?: string | null): string {
  if (!currency || !/^[A-Z]{3}$/.test(currency)) return formatDecimal(value);
  if (value === "" || Number.isNaN(Number(value))) return value;
  // Some locales, such as English in Germany, give money other marks than plain figures. One screen shows both.
  const marks = cached(numberFormats, Intl.NumberFormat, {}).formatToParts(12345.6);
  const markOf = (type: string) => /^(group|decimal)$/.test(type) && marks.find((mark) => mark.type === type)?.value;
  const options = { style: "currency", currency, maximumFractionDigits: 8 } as const;
  return cached(numberFormats, Intl.NumberFormat, options)
    .formatToParts(value as `${number}`)
    .map((part) => markOf(part.type) || part.value)
    .join("");
}

/** An ISO date or month. The month is named, so that the order of day and month is never in question. */
export function formatDate(value: string): string {
  const date = new Date(value);
  if (!/^\d{4}-\d\d(-\d\d)?$/.test(value) || Number.isNaN(date.getTime())) return value;
  const day = value.length > "2026-01".length ? "numeric" : undefined;
  return cached(dateFormats, Intl.DateTimeFormat, { timeZone: "UTC", year: "numeric", month: "short", day }).format(
    date,
  );
}

/** An instant, in local time. */
export function formatMoment(instant: string | number): string {
  return cached(dateFormats, Intl.DateTimeFormat, { dateStyle: "medium", timeStyle: "short" }).format(
    new Date(instant),
  );
}

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ["gigabyte", 1e9] : ["megabyte", 1e6];
  return formatNumber(bytes / size, { style: "unit", unit, maximumFractionDigits: 1 });
}

export function formatDuration(seconds: number): string {
  const [unit, size] = seconds >= 7200 ? ["hour", 3600] : seconds >= 90 ? ["minute", 60] : ["second", 1];
  return formatNumber(Math.max(1, Math.round(seconds / size)), { style: "unit", unit });
}
