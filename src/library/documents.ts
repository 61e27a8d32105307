// One stored document, whole.
import type { Field, Reading } from "../domain/document.ts";
import type { StoredDocument } from "../domain/stored.ts";
import { duplicatesOf } from "./duplicates.ts";
import { notFound } from "./errors.ts";
import type { Library } from "./library.ts";
import { summariesOf } from "./lists.ts";
import { renumber } from "./readings.ts";
import { keepYears } from "./settings.ts";
import { sheetsOf } from "./sheets.ts";
import { linesOf, type Values, valuesOf } from "./values.ts";

export function getDocument(library: Library, id: number): StoredDocument {
  return library.read(() => {
    const values = valuesOf(library, id);
    const { readFields: _, mergedInto, ...shown } = values;
    if (mergedInto !== null) throw notFound("document");
    const attached = library.ids("SELECT id FROM documents WHERE supports_id = ? AND trashed_at IS NULL", id);
    return {
      ...shown,
      fileName: library.sql<{ name: string }>("SELECT name FROM files WHERE id = ?").get(values.fileId)?.name ?? null,
      pairs: library
        .sql<Reading["pairs"][number]>("SELECT key, value FROM read_pairs WHERE document_id = ? ORDER BY position")
        .all(id),
      lines: linesOf(library, id),
      sheets: sheetsOf(library, id),
      attachments: summariesOf(library, attached),
      duplicates: summariesOf(library, duplicatesOf(library, id)),
      isQueued: library.sql("SELECT 1 FROM jobs WHERE document_id = ?").get(id) !== undefined,
      keepUntil: keepUntil(library, values),
    };
  });
}

/**
 * Periods of keeping run from the end of a year: the document's or that of its confirmation, whichever is later, so
 * a misread year cannot shorten one. Nor can reopening the document.
 */
export function keepUntil(library: Library, { id, fields, confirmedAt }: Values): string | null {
  const first = library
    .sql<{ at: string }>("SELECT at FROM history WHERE document_id = ? AND action = 'confirm' ORDER BY id")
    .get(id);
  const since = first?.at ?? confirmedAt;
  if (!since) return null;
  const year = Math.max(new Date(since).getFullYear(), Number(fields.date?.value.slice(0, 4) ?? 0));
  return `${year + keepYears(library)}-12-31`;
}

/** The shape that `read` prints: boxes name pages by their number in the file, and cleared values are left out. */
export function asReading(document: StoredDocument): Reading {
  const numbers = new Map(document.sheets.map(({ pageId, number }) => [pageId, number]));
  const filled = <Cells extends Partial<Record<string, Field>>>(cells: Cells) =>
    Object.fromEntries(Object.entries(cells).filter(([, field]) => field?.value)) as Cells;
  const { kind, status, fields, items, taxes, pairs, checks, lines } = document;
  const reading = {
    kind,
    status,
    fields: filled(fields),
    taxes: taxes.map(({ cells }) => filled(cells)),
    items: items.map(({ cells }) => filled(cells)),
    pairs,
    checks,
    lines,
  };
  return renumber({ pages: [...numbers.keys()], ...reading }, (page) => numbers.get(page) ?? page);
}
