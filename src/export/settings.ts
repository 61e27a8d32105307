// How this business keeps its books. Whatever is unset follows from its country.
import { z } from "zod";
import { decimalMarkOfLocale } from "../domain/amounts.ts";
import type { Business } from "../domain/document.ts";
import { ACCOUNT_ROLES, DEFAULT_COLUMNS, INPUT_TAX_RULES, TARGETS, type TableLayout } from "../domain/exports.ts";
import type { Library } from "../library/library.ts";
import { readSetting, writeSetting } from "../library/settings.ts";

const code = z.string().trim().max(100);
const perTarget = <Schema extends z.ZodType>(schema: Schema) => z.partialRecord(z.enum(TARGETS), schema).default({});

export const settingsSchema = z.strictObject({
  inputTax: z.enum(INPUT_TAX_RULES).optional(),
  /** For those who reconcile every receipt against a bank feed. */
  paidAsBills: z.boolean().default(false),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  datev: z
    .strictObject({
      adviser: z.number().int().min(1001).max(9_999_999).default(1001),
      client: z.number().int().min(1).max(99_999).default(1),
      firstMonth: z.number().int().min(1).max(12).default(1),
      accountLength: z.number().int().min(4).max(8).default(4),
      chart: z.enum(["03", "04"]).default("03"),
    })
    .prefault({}),
  accounts: perTarget(z.partialRecord(z.enum(ACCOUNT_ROLES), code)),
  /** By rate, and under `none` for what bears no input tax. */
  taxCodes: perTarget(z.record(z.string().regex(/^(none|\d{1,2}(\.\d{0,2}[1-9])?)$/), code)),
});
export type Settings = z.infer<typeof settingsSchema>;

export function readSettings(library: Library): Settings {
  return settingsSchema.parse(JSON.parse(readSetting(library, "export") ?? "{}"));
}

export function saveSettings(library: Library, settings: Settings): void {
  writeSetting(library, "export", JSON.stringify(settings));
}

/** American sales tax is part of the cost. */
export function inputTaxRule(settings: Settings, { country }: Business): (typeof INPUT_TAX_RULES)[number] {
  return settings.inputTax ?? (country === "US" ? "none" : "home");
}

/** Xero and QuickBooks read dates in the order of the company's region. */
export function regionalDateOrder(settings: Settings, { country }: Business): "dmy" | "mdy" {
  return settings.dateOrder ?? (country === "US" ? "mdy" : "dmy");
}

/** Where a country's decimal mark is a comma, its Excel parts cells at semicolons. */
export function wholeLayout({ country }: Business, layout: Partial<TableLayout> = {}): TableLayout {
  const local = country ? decimalMarkOfLocale(new Intl.Locale(`und-${country}`).maximize().toString()) : ".";
  const { rowKind = "document", columns = DEFAULT_COLUMNS[rowKind], dateForm = "YYYY-MM-DD" } = layout;
  const { decimalMark = layout.separator === "," ? "." : local, separator = decimalMark === "," ? ";" : "," } = layout;
  return { rowKind, columns, separator, decimalMark, dateForm };
}
