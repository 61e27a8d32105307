// Defining the user's own fields, and typing their values.
import { Failure } from "../domain/failure.ts";
import type { OwnField } from "../domain/own-fields.ts";
import { change } from "./changes.ts";
import { mustExist } from "./edits.ts";
import type { Library } from "./library.ts";
import { forgetSuggestions } from "./suggestions.ts";

export function listOwnFields(library: Library): OwnField[] {
  return library.sql<OwnField>("SELECT * FROM own_fields ORDER BY id").all();
}

export function addOwnField(library: Library, { kind, name, labels }: Omit<OwnField, "id">): void {
  change(library, "ownFields", [], () => {
    const { changes } = library
      .sql("INSERT OR IGNORE INTO own_fields (kind, name, labels) VALUES (?, ?, ?)")
      .run(kind, name, labels);
    if (changes === 0) throw new Failure("nameTaken", `There is a field named ${name} already.`);
    forgetSuggestions(library);
  });
}

export function relabelOwnField(library: Library, id: number, labels: string): void {
  mustExist(library, "own_fields", id, "field");
  change(library, "ownFields", [], () => library.sql("UPDATE own_fields SET labels = ? WHERE id = ?").run(labels, id));
}

/** What was typed into it stays in each document's history, and an undo brings it back. */
export function removeOwnField(library: Library, id: number): void {
  const typedIn = library.ids("SELECT document_id FROM own_values WHERE field_id = ?", id);
  change(library, "ownFields", typedIn, () => library.sql("DELETE FROM own_fields WHERE id = ?").run(id));
}

export function typeOwnValue(library: Library, documentId: number, fieldId: number, value: string): void {
  mustExist(library, "own_fields", fieldId, "field");
  const store = library.sql("INSERT OR REPLACE INTO own_values VALUES (?, ?, ?)");
  change(library, "edit", [documentId], () => store.run(documentId, fieldId, value));
}
