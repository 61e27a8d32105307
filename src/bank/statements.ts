// Statements in the library. A line that two of them share is stored once.
import type { StatementChoices, StatementLine } from "../domain/bank.ts";
import { Failure, type FailureData, failureData } from "../domain/failure.ts";
import { addTo } from "../domain/groups.ts";
import { compactIdentifier } from "../domain/identifiers.ts";
import { isNegative, sum } from "../domain/money.ts";
import { maskText } from "../library/cards.ts";
import { change } from "../library/changes.ts";
import { notFound } from "../library/errors.ts";
import { appendHistory } from "../library/history.ts";
import type { Library } from "../library/library.ts";
import { readBusiness } from "../library/settings.ts";
import { matchAutomatically } from "./matches.ts";
import { nameOf, namesAgree, payeeKey } from "./names.ts";
import { readStatement, type Statement } from "./read/statement.ts";
import type { Recall, TableSeen } from "./read/table.ts";

function recallFrom(library: Library): Recall {
  return (key) =>
    JSON.parse(
      library.sql<{ choices: string }>("SELECT choices FROM bank_layouts WHERE key = ?").get(key)?.choices ?? "{}",
    );
}

type Known = Pick<StatementLine, "date" | "amount" | "currency" | "account" | "payee" | "text" | "reference"> & {
  id: number;
  source: string;
};

/** One file may give an IBAN and another only the account's number, or nothing. */
function isSameAccount(a: string, b: string): boolean {
  if (a === b || !a || !b) return true;
  const [x, y] = [compactIdentifier(a), compactIdentifier(b)];
  return /\d{4}/.test(x) && /\d{4}/.test(y) ? x.endsWith(y) || y.endsWith(x) : a.toLowerCase() === b.toLowerCase();
}

type Likeness = (known: Known, line: StatementLine, source: string) => boolean;

const hasRivalIds: Likeness = (known, line, source) =>
  known.source === source && known.reference !== null && line.reference !== null && known.reference !== line.reference;

/** From the surest sign that two lines of one day and amount are one payment to the least sure. */
const LIKENESSES: Likeness[] = [
  (known, line) => known.reference !== null && known.reference === line.reference,
  (known, line, source) => !hasRivalIds(known, line, source) && nameOf(known.text).joined === nameOf(line.text).joined,
  (known, line, source) =>
    known.source !== source &&
    (namesAgree(nameOf(known.payee), nameOf(line.text)) || namesAgree(nameOf(line.payee), nameOf(known.text))),
];

/** Each stored line stands for one new line at most, so two coffees on one day stay two. */
function findKnown(library: Library, { lines, source }: Statement): (number | undefined)[] {
  const dates = lines.map(({ date }) => date).sort();
  const keyOf = ({ date, amount }: Pick<Known, "date" | "amount">) => `${date} ${Number(amount)}`;
  const stored = new Map<string, Known[]>();
  const query =
    "SELECT id, date, amount, currency, account, payee, text, reference, source FROM bank_lines WHERE date BETWEEN ? AND ? ORDER BY id";
  for (const known of library.sql<Known>(query).all(dates[0], dates.at(-1))) addTo(stored, keyOf(known), known);
  const ids = new Array<number | undefined>(lines.length).fill(undefined);
  for (const isAlike of LIKENESSES) {
    for (const [index, line] of lines.entries()) {
      const rivals = ids[index] === undefined ? (stored.get(keyOf(line)) ?? []) : [];
      const isSameMoney = ({ currency, account }: Known) =>
        (!currency || !line.currency || currency === line.currency) && isSameAccount(account, line.account);
      const at = rivals.findIndex((known) => isSameMoney(known) && isAlike(known, line, source));
      if (at >= 0) ids[index] = rivals.splice(at, 1)[0]?.id;
    }
  }
  return ids;
}

export interface Imported extends Pick<Statement, "unbooked" | "recalled"> {
  /** In the order of the file. */
  lineIds: number[];
  added: number;
  matched: number;
}

export async function importStatement(
  library: Library,
  name: string,
  bytes: Buffer,
  choices: StatementChoices = {},
): Promise<Imported> {
  const read = await readStatement(bytes, choices, recallFrom(library));
  const home = readBusiness(library).currency ?? null;
  const lines = read.lines.map((line) => ({
    ...line,
    currency: line.currency ?? home,
    account: maskText(line.account, true),
    payee: maskText(line.payee),
    text: maskText(line.text),
  }));
  return library.write(() => {
    const known = findKnown(library, { ...read, lines });
    const added = known.filter((id) => id === undefined).length;
    const insert = library.sql(
      `INSERT INTO bank_lines (account, date, amount, currency, payee, text, payee_key, source, reference, original_amount, original_currency)
       VALUES (@account, @date, @amount, @currency, @payee, @text, ?, ?, @reference, @originalAmount, @originalCurrency)`,
    );
    const lineIds = lines.map(
      (line, index) => known[index] ?? Number(insert.run(payeeKey(line.payee), read.source, line).lastInsertRowid),
    );
    if (added > 0) {
      const statement = library
        .sql("INSERT INTO bank_statements VALUES (NULL, ?, ?, ?)")
        .run(name, read.format, new Date().toISOString());
      for (const id of lineIds)
        library.sql("INSERT INTO bank_statement_lines VALUES (?, ?)").run(statement.lastInsertRowid, id);
      appendHistory(library, "statement", null, [
        { subject: `statement.${statement.lastInsertRowid}`, before: null, after: String(added) },
      ]);
    }
    for (const [key, lesson] of Object.entries(read.lessons)) {
      library.sql("INSERT OR REPLACE INTO bank_layouts VALUES (?, ?)").run(key, JSON.stringify(lesson));
    }
    return { lineIds, added, matched: matchAutomatically(library), unbooked: read.unbooked, recalled: read.recalled };
  });
}

export interface StatementPreview {
  table?: TableSeen;
  /** Why it cannot be read yet. A code that starts with `ask` names a choice that would settle it. */
  failure?: FailureData;
  read?: { sample: StatementLine[]; count: number; unbooked: number; moneyOut: string; moneyIn: string };
}

const SAMPLE_LINES = 5;

/** Reads without storing, so that a person can see what the choices make of the file. */
export async function previewStatement(
  library: Library,
  bytes: Buffer,
  choices: StatementChoices,
): Promise<StatementPreview> {
  const preview: StatementPreview = {};
  try {
    const { lines, unbooked } = await readStatement(bytes, choices, recallFrom(library), (table) =>
      Object.assign(preview, { table }),
    );
    const amounts = lines.map(({ amount }) => amount);
    const [moneyOut, moneyIn] = [sum(amounts.filter(isNegative)), sum(amounts.filter((amount) => !isNegative(amount)))];
    return {
      ...preview,
      read: { sample: lines.slice(0, SAMPLE_LINES), count: lines.length, unbooked, moneyOut, moneyIn },
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...preview, failure: failureData(error) };
  }
}

export interface StoredStatement {
  id: number;
  name: string;
  format: string;
  importedAt: string;
  lineCount: number;
  from: string;
  to: string;
}

export function listStatements(library: Library): StoredStatement[] {
  return library
    .sql<StoredStatement>(
      `SELECT s.id, name, format, imported_at AS importedAt, count(*) AS lineCount, min(date) AS "from", max(date) AS "to"
       FROM bank_statements s JOIN bank_statement_lines ON statement_id = s.id JOIN bank_lines l ON l.id = line_id
       GROUP BY s.id ORDER BY s.id DESC`,
    )
    .all();
}

/** Takes with it the lines that no other statement has, and their matches. */
export function removeStatement(library: Library, id: number): void {
  change(library, "removeStatement", [], () => {
    if (library.sql("DELETE FROM bank_statements WHERE id = ?").run(id).changes === 0) throw notFound("statement");
    const orphans = "bank_lines WHERE id NOT IN (SELECT line_id FROM bank_statement_lines)";
    library.sql(`DELETE FROM bank_matches WHERE id IN (SELECT match_id FROM ${orphans})`).run();
    library.sql(`DELETE FROM ${orphans}`).run();
  });
}
