// Notes every row that a piece of work writes, in any table, so that it can be reversed with no code of its own.
import { isDeepStrictEqual } from "node:util";
import { Failure } from "../domain/failure.ts";
import { type Library, perLibrary } from "./library.ts";

type Values = Record<string, unknown>;

/** An insert has no `before`, and a delete no `after`. */
export interface RowChange {
  table: string;
  before?: Values;
  after?: Values;
}

interface Table {
  columns: string[];
  key: string[];
}

/** History only grows, the queue has a life of its own, and the rest is derived again after an undo. */
const UNJOURNALLED = /^(sqlite_|history|jobs$|current_|learnt_|model_|search)/;

const quoted = (name: string) => `"${name}"`;

const journalOf = perLibrary((library) => {
  const journal = { tables: new Map<string, Table>(), rows: undefined as RowChange[] | undefined };
  library.db.function("is_journalling", () => Number(journal.rows !== undefined));
  library.db.function("journal_row", { varargs: true }, (table: unknown, event: unknown, ...cells: unknown[]) => {
    const columns = journal.tables.get(String(table))?.columns ?? [];
    const valuesAt = (start: number) => Object.fromEntries(columns.map((name, i) => [name, cells[start + i]]));
    const before = event === "INSERT" ? undefined : valuesAt(0);
    const after = event === "DELETE" ? undefined : valuesAt(cells.length - columns.length);
    if (!isDeepStrictEqual(before, after)) journal.rows?.push({ table: String(table), before, after });
    return null;
  });
  // Without this, a row that INSERT OR REPLACE removes fires no trigger.
  library.db.pragma("recursive_triggers = ON");
  const names = library.sql<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  for (const { name } of names) if (!UNJOURNALLED.test(name)) journal.tables.set(name, watch(library, name));
  return journal;
});

function watch(library: Library, table: string): Table {
  const info = library.sql<{ name: string; pk: number }>("SELECT name, pk FROM pragma_table_info(?)").all(table);
  const declared = info.filter(({ pk }) => pk > 0).map(({ name }) => name);
  const key = declared.length > 0 ? declared : ["rowid"];
  const columns = [...new Set([...key, ...info.map(({ name }) => name)])];
  const events = { INSERT: ["NEW"], UPDATE: ["OLD", "NEW"], DELETE: ["OLD"] };
  for (const [event, sides] of Object.entries(events)) {
    const cells = sides.flatMap((side) => columns.map((name) => `${side}.${quoted(name)}`));
    library.db.exec(`
      CREATE TEMP TRIGGER "journal_${table}_${event}" AFTER ${event} ON main.${quoted(table)} WHEN is_journalling()
      BEGIN SELECT journal_row('${table}', '${event}', ${cells.join(", ")}); END`);
  }
  return { columns, key };
}

/** Runs `work` in a transaction, with the list of the rows written so far. */
export function journalled<Result>(library: Library, work: (rows: RowChange[]) => Result): Result {
  const journal = journalOf(library);
  if (journal.rows) throw new Error("Changes cannot nest");
  const rows: RowChange[] = [];
  journal.rows = rows;
  try {
    return library.write(() => work(rows));
  } finally {
    journal.rows = undefined;
  }
}

export function changedSince(): Failure {
  return new Failure("changedSince", "This cannot be undone, because it has been changed again since.");
}

/** Puts these rows back as they were, or fails if something else has written over one of them. */
export function reverse(library: Library, rows: RowChange[]): void {
  library.db.pragma("defer_foreign_keys = ON");
  for (const row of rows.toReversed()) if (reverseRow(library, row) === 0) throw changedSince();
}

function reverseRow(library: Library, { table, before, after }: RowChange): number {
  const { columns, key } = journalOf(library).tables.get(table) as Table;
  const run = (text: string, ...cells: unknown[]) => library.sql(text).run(...cells).changes;
  const pick = (values: Values | undefined, names: string[]) => names.map((name) => values?.[name]);
  const equal = (names: string[]) => names.map((name) => `${quoted(name)} IS ?`).join(" AND ");
  if (!before) return run(`DELETE FROM ${quoted(table)} WHERE ${equal(columns)}`, ...pick(after, columns));
  if (!after) {
    const target = `${quoted(table)} (${columns.map(quoted).join()})`;
    return run(`INSERT OR IGNORE INTO ${target} VALUES (${columns.map(() => "?").join()})`, ...pick(before, columns));
  }
  const changed = columns.filter((name) => !isDeepStrictEqual(before[name], after[name]));
  const guard = [...key, ...changed];
  const assignments = changed.map((name) => `${quoted(name)} = ?`).join();
  return run(
    `UPDATE ${quoted(table)} SET ${assignments} WHERE ${equal(guard)}`,
    ...pick(before, changed),
    ...pick(after, guard),
  );
}
