// What banks call their columns and flags. The words are data, in assets/bank-wordings.json.
import { readFileSync } from "node:fs";
import { COLUMN_ROLES, type ColumnRole } from "../../domain/bank.ts";
import type { MonthNames } from "../../domain/dates.ts";
import { packagePath } from "../../paths.ts";
import { loadWordings, wordingLanguages } from "../../wordings.ts";

type Flag = "out" | "in" | "neither" | "unbooked" | "summary" | "balance";
/** In each list of a column's names, the earlier is preferred. */
const WORDS: Record<Flag, string[]> & { columns: Record<ColumnRole, string[]> } = JSON.parse(
  readFileSync(packagePath("assets", "bank-wordings.json"), "utf8"),
);

export const letters = (text: string) => text.normalize("NFKD").toLowerCase().replace(/\P{L}/gu, "");

const FLAGS = new Map(
  Object.entries(WORDS).map(([flag, words]) => [flag, new Set(Array.isArray(words) ? words.map(letters) : [])]),
);
const NAMES = new Map(
  COLUMN_ROLES.flatMap((role) => WORDS.columns[role].map((name, rank) => [letters(name), { role, rank }] as const)),
);
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
/** The dollar and the yen sign each stand for several currencies. */
const SIGNS: Record<string, string> = {
  "€": "EUR",
  "£": "GBP",
  "₩": "KRW",
  원: "KRW",
  元: "CNY",
  人民币: "CNY",
  RMB: "CNY",
};

export const means = (text: string, flag: Flag) => text.length < 40 && Boolean(FLAGS.get(flag)?.has(letters(text)));

/** A dated row of this kind states what is on the account, and is no payment. */
export const mentionsBalance = (text: string) => WORDS.balance.some((word) => letters(text).includes(letters(word)));

/** A currency named in a cell or a column's title. */
export function currencyIn(text: string): string | undefined {
  const words = text.match(/(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])|[€£₩원元]|人民币/g) ?? [];
  const codes = words.map((word) => SIGNS[word] ?? (word === text ? word.toUpperCase() : word));
  return codes.find((code) => CURRENCIES.has(code));
}

function nameOf(title: string) {
  const bare = title.normalize("NFKC").replace(/\(.*?\)|\[.*?\]| (?:[ei]n )?euros?$/gi, " ");
  const currency = currencyIn(bare);
  return (
    NAMES.get(letters(bare)) ??
    (currency ? NAMES.get(letters(bare.replace(new RegExp(`( in)?[ _]*${currency}`, "i"), ""))) : undefined)
  );
}

/** Several columns may hold text. Any other role goes to the column with the best name for it. */
export function rolesOf(header: string[]): (ColumnRole | null)[] {
  const names = header.map(nameOf);
  return names.map((name, index) => {
    if (!name || name.role === "text") return name?.role ?? null;
    const isBeaten = names.some((other, at) => other?.role === name.role && (other.rank - name.rank || at - index) < 0);
    return isBeaten ? null : name.role;
  });
}

/** The columns of text, from the likeliest to name who was paid. Details or Type may hold only words such as DEBIT. */
export function textColumns(header: string[], roles: (ColumnRole | null)[]): number[] {
  const rankOf = (column: number) => nameOf(header[column] ?? "")?.rank ?? NAMES.size;
  return roles.flatMap((role, column) => (role === "text" ? column : [])).sort((a, b) => rankOf(a) - rankOf(b));
}

let months: Map<string, number> | undefined;

export const monthNames: MonthNames = (word) => {
  months ??= new Map(
    wordingLanguages()
      .flatMap((language) => loadWordings(language).months.map((names, index) => ({ names, month: index + 1 })))
      .flatMap(({ names, month }) => names.map((name) => [letters(name), month] as const)),
  );
  return months.get(letters(word));
};
