// Categories with their accounts and tax codes, from a starter set or the user's own chart.
import { readFileSync } from "node:fs";
import type { StarterSet } from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import { change } from "../library/changes.ts";
import type { Library } from "../library/library.ts";
import { nameKey } from "../library/search.ts";
import { packagePath } from "../paths.ts";
import { csvReadings, sheetRows } from "../tables/read.ts";
import { decodeText } from "../tables/text.ts";
import { readSettings, saveSettings } from "./settings.ts";

interface Entry {
  name: string;
  account: string | null;
  taxCode: string | null;
}

const MAX_CATEGORIES = 5000;
const MAX_LENGTH = 200;

/** Our own titles, and those of Xero's, QuickBooks' and DATEV's charts of accounts. The earlier is preferred. */
// biome-ignore format: a table
const TITLES = {
  name: ["category", "kategorie", "name", "full name", "account name", "beschriftung", "kontenbeschriftung", "bezeichnung", "계정과목", "분류", "科目名称", "类别", "名称"],
  account: ["code", "account code", "account number", "number", "account", "konto", "kontonummer", "konto von", "계정코드", "코드", "科目代码", "科目编码"],
  taxCode: ["tax code", "tax type", "tax rate", "vat code", "bu-schlüssel", "steuerschlüssel", "세금코드", "税码"],
};

/** A category that is already there keeps what it has, unless `replaces`. */
function addEntries(library: Library, entries: Entry[], replaces: boolean): void {
  const choose = (column: string) =>
    `${column} = coalesce(${replaces ? `excluded.${column}, ${column}` : `${column}, excluded.${column}`})`;
  const upsert = library.sql(
    `INSERT INTO categories (name, account, tax_code) VALUES (@name, @account, @taxCode)
     ON CONFLICT (name) DO UPDATE SET ${choose("account")}, ${choose("tax_code")}`,
  );
  for (const entry of entries) upsert.run(entry);
}

export function addStarterSet(library: Library, set: StarterSet, language: string): number {
  const rows: Record<string, string>[] = JSON.parse(
    readFileSync(packagePath("assets", "starter-categories.json"), "utf8"),
  );
  const settings = readSettings(library);
  const chart = set === "skr03" ? "03" : set === "skr04" ? "04" : undefined;
  const padding = chart ? "0".repeat(settings.datev.accountLength - 4) : "";
  const entries = rows.map((row) => ({
    name: row[language] ?? row.en ?? "",
    account: row[set] ? row[set] + padding : null,
    taxCode: null,
  }));
  change(library, "category", [], () => {
    addEntries(library, entries, false);
    if (chart) saveSettings(library, { ...settings, datev: { ...settings.datev, chart } });
  });
  return entries.length;
}

function columnOf(cells: string[], titles: string[]): number {
  const keys = cells.map(nameKey);
  return titles.map((title) => keys.indexOf(nameKey(title))).find((column) => column >= 0) ?? -1;
}

/** From a CSV file or a workbook with a column of names, and one of accounts or tax codes. */
export async function importCategories(library: Library, bytes: Buffer, encoding?: string): Promise<number> {
  const readings =
    bytes.toString("latin1", 0, 2) === "PK" ? await sheetRows(bytes) : csvReadings(decodeText(bytes, encoding));
  const has = (cells: string[], role: keyof typeof TITLES) => columnOf(cells, TITLES[role]) >= 0;
  const isHeader = ({ cells }: { cells: string[] }) =>
    has(cells, "name") && (has(cells, "account") || has(cells, "taxCode"));
  const reading = readings.find(({ sample }) => sample.some(isHeader));
  const header = reading?.sample.find(isHeader);
  if (!reading || !header) {
    throw new Failure("categoryColumns", "The file needs a row of titles with Category, and Account or Tax code.");
  }
  const [name, account, taxCode] = [TITLES.name, TITLES.account, TITLES.taxCode].map((titles) =>
    columnOf(header.cells, titles),
  );
  const rows = reading
    .all()
    .filter(({ number, cells }) => number > header.number && cells.some(Boolean) && !isHeader({ cells }));
  if (rows.length > MAX_CATEGORIES) throw new Failure("tableTooLarge", "A chart may have 5,000 rows at most.");
  const entries = new Map<string, Entry>();
  for (const { number, cells } of rows) {
    const cell = (column = -1) => cells[column]?.slice(0, MAX_LENGTH) || null;
    const entry = { name: cell(name) ?? "", account: cell(account), taxCode: cell(taxCode) };
    if (!entry.name) throw new Failure("categoryRow", `Line ${number} has no category name.`);
    if (cells.slice(header.cells.length).some(Boolean))
      throw new Failure("categoryRow", `Line ${number} has more cells than there are titles.`);
    // Charts repeat a name for several accounts, and each is a category of its own.
    const twin = entries.get(entry.name.toLowerCase());
    if (twin && twin.account !== entry.account) entry.name = `${entry.name} (${entry.account})`;
    entries.set(entry.name.toLowerCase(), entry);
  }
  change(library, "category", [], () => addEntries(library, [...entries.values()], true));
  return entries.size;
}
