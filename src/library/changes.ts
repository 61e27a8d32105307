// Everything that a person does goes through `change`, which gives it a transaction, a history entry and an undo.

import type { HistoryDetail } from "../domain/stored.ts";
import { describeDocument } from "./describe.ts";
import { notFound } from "./errors.ts";
import { appendHistory, differences } from "./history.ts";
import { changedSince, journalled, type RowChange, reverse } from "./journal.ts";
import { followersOf } from "./learning/followers.ts";
import { type Library, perLibrary } from "./library.ts";
import { refreshDocument } from "./refresh.ts";
import { valuesOf } from "./values.ts";

export interface Undone {
  action: string;
  documentIds: number[];
}

interface Step extends Undone {
  rows: RowChange[];
}

const MAX_STEPS = 200;
/** Lists that belong to no document. Others, such as suppliers, hold what an erasure must be able to remove. */
const TABLES_WITH_DETAILS = new Set(["categories", "paid_from"]);

const stepsOf = perLibrary(() => ({ undo: [] as Step[], redo: [] as Step[] }));

/** `documentIds` are the documents that `work` may alter. Those that it creates are found without being named. */
export function change<Result>(library: Library, action: string, documentIds: number[], work: () => Result): Result {
  if (!documentIds.every((id) => exists(library, id))) throw notFound("document");
  const { result, ...step } = record(library, action, documentIds, work);
  const steps = stepsOf(library);
  if (step.rows.length > 0) {
    steps.undo = [...steps.undo.slice(1 - MAX_STEPS), { action, ...step }];
    steps.redo = [];
  }
  return result;
}

const exists = (library: Library, id: number) =>
  library.sql("SELECT 1 FROM documents WHERE id = ?").get(id) !== undefined;

function record<Result>(library: Library, action: string, named: number[], work: () => Result) {
  return journalled(library, (rows) => {
    const describe = (id: number) => describeDocument(library, exists(library, id) ? valuesOf(library, id) : undefined);
    const before = new Map(named.map((id) => [id, describe(id)]));
    const lastEntry = library.sql<{ id: number | null }>("SELECT max(id) AS id FROM history").get()?.id ?? 0;
    const result = work();
    const created = rows.flatMap((row) => (row.table === "documents" && !row.before ? [Number(row.after?.id)] : []));
    const documentIds = [...new Set([...named, ...created])];
    if (rows.length === 0) return { result, rows, documentIds };
    const isTold = library.sql("SELECT 1 FROM history WHERE id > ? AND document_id IS ?");
    const tell = (id: number | null, details: HistoryDetail[]) => {
      if (details.length > 0 || !isTold.get(lastEntry, id)) appendHistory(library, action, id, details);
    };
    const followers = followersOf(library, rows);
    for (const id of documentIds) {
      followers.delete(id);
      tell(id, differences(before.get(id) ?? {}, describeDocument(library, refreshDocument(library, id))));
    }
    if (documentIds.length === 0) tell(null, rows.flatMap(detailsOf));
    for (const id of followers) refreshDocument(library, id);
    return { result, rows, documentIds };
  });
}

function detailsOf({ table, before, after }: RowChange): HistoryDetail[] {
  if (!TABLES_WITH_DETAILS.has(table)) return [];
  const describe = (row: RowChange["before"] = {}) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [`${table}.${row.id}.${name}`, value?.toString() ?? null]),
    );
  return differences(describe(before), describe(after));
}

/** Null when there is nothing left to undo or redo. A step that can no longer be taken is dropped. */
export function step(library: Library, direction: "undo" | "redo"): Undone | null {
  const steps = stepsOf(library);
  const last = steps[direction].at(-1);
  if (!last) return null;
  const { action, documentIds } = last;
  try {
    const { rows } = record(library, direction, documentIds, () => reverse(library, last.rows));
    steps[direction].pop();
    steps[direction === "undo" ? "redo" : "undo"].push({ action, documentIds, rows });
    return { action, documentIds };
  } catch (error) {
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    if (code !== "changedSince" && !code.startsWith("SQLITE_CONSTRAINT")) throw error;
    steps[direction].pop();
    throw changedSince();
  }
}

/** After an erasure, which no undo may bring back. */
export function forgetSteps(library: Library): void {
  Object.assign(stepsOf(library), { undo: [], redo: [] });
}
