// Which documents the language model has seen, and what it suggested.
import type { Suggestions } from "../domain/own-fields.ts";
import type { Library } from "./library.ts";

const UNSEEN = `
  FROM current_documents d JOIN readings r ON r.document_id = d.id LEFT JOIN model_suggestions s ON s.document_id = d.id
  WHERE is_trashed = 0 AND d.status IN ('review', 'ready') AND suggestions IS NULL`;

export const countUnseen = (library: Library) => library.ids(`SELECT count(*) ${UNSEEN}`)[0] ?? 0;

/** What needs review comes first, and the latest of that, as in the inbox. */
export function claimUnseen(library: Library): number | undefined {
  const [id] = library.ids(`SELECT d.id ${UNSEEN} ORDER BY d.status DESC, d.id DESC LIMIT 1`);
  if (id) library.write(() => library.sql("INSERT OR IGNORE INTO model_suggestions VALUES (?, NULL)").run(id));
  return id;
}

/** Does nothing if the document has been read again, or erased, since it was claimed. */
export function storeSuggestions(
  library: Library,
  id: number,
  suggestions: Suggestions,
  storeReading?: () => void,
): void {
  library.write(() => {
    if (!library.sql("SELECT 1 FROM model_suggestions WHERE document_id = ?").get(id)) return;
    storeReading?.();
    library.sql("INSERT OR REPLACE INTO model_suggestions VALUES (?, ?)").run(id, JSON.stringify(suggestions));
  });
}

export const noSuggestions = (): Suggestions => ({ own: {}, categoryId: null, pairs: [] });

export function suggestionsFor(library: Library, id: number): Suggestions {
  const stored = library
    .sql<{ json: string | null }>("SELECT suggestions AS json FROM model_suggestions WHERE document_id = ?")
    .get(id);
  return stored?.json ? JSON.parse(stored.json) : noSuggestions();
}

/** After a change to what would be asked, or of whom. */
export function forgetSuggestions(library: Library): void {
  library.write(() => library.sql("DELETE FROM model_suggestions").run());
}

/** Confirmed documents to show the model as examples, those of the same supplier first. */
export function exampleIds(
  library: Library,
  { kind, supplierId }: { kind: string; supplierId: number | null },
  count: number,
): number[] {
  const confirmed = `SELECT id FROM current_documents d WHERE is_trashed = 0 AND status = 'confirmed' AND kind = ?
    AND EXISTS (SELECT 1 FROM sheets WHERE document_id = d.id)`;
  const same = library.ids(`${confirmed} AND supplier_id = ? ORDER BY id DESC LIMIT ?`, kind, supplierId, count);
  return [...new Set([...same, ...library.ids(`${confirmed} ORDER BY id DESC LIMIT ?`, kind, count)])].slice(0, count);
}
