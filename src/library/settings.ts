import type { Business } from "../domain/document.ts";
import type { Library } from "./library.ts";

export function readSetting(library: Library, key: string): string | undefined {
  return library.sql<{ value: string }>("SELECT value FROM settings WHERE key = ?").get(key)?.value;
}

/** Undefined removes it. */
export function writeSetting(library: Library, key: string, value: string | undefined): void {
  if (value === undefined) library.sql("DELETE FROM settings WHERE key = ?").run(key);
  else
    library.sql("INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value").run(key, value);
}

const BUSINESS_KEYS = ["name", "taxId", "country", "currency"] as const;

export function readBusiness(library: Library): Business {
  const business: Business = {};
  for (const key of BUSINESS_KEYS) {
    const value = readSetting(library, `business.${key}`);
    if (value) business[key] = value;
  }
  return business;
}

/** Whether the first-run questions have been answered or skipped. */
export function isSetUp(library: Library): boolean {
  return readSetting(library, "isSetUp") !== undefined;
}

export function writeBusiness(library: Library, business: Business): void {
  for (const key of BUSINESS_KEYS) writeSetting(library, `business.${key}`, business[key] || undefined);
}

/** Most tax offices ask for records to be kept at least this long. */
export const LEAST_KEEP_YEARS = 5;

export function keepYears(library: Library): number {
  return Number(readSetting(library, "keepYears") ?? LEAST_KEEP_YEARS);
}
