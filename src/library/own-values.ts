// A document's values for the user's own fields: what was typed, or else what is printed beside the field's label.
import type { Kind, Reading } from "../domain/document.ts";
import type { OwnField, OwnValue } from "../domain/own-fields.ts";
import type { Library } from "./library.ts";
import { foldText, nameKey } from "./search.ts";

/** "Purchase order no." labels the purchase order. */
const NUMBER_WORD = /(?:[\s-]+(?:no|nr|number|num)\.?|-?nummer|编号|号码|号|번호)$/;

const labelKey = (label: string) =>
  nameKey(
    foldText(label)
      .replace(/[\s:#]+$/, "")
      .replace(NUMBER_WORD, ""),
  );

/** Nothing where the label stands beside different values. */
function printedValue({ name, labels }: OwnField, pairs: Reading["pairs"]): string {
  for (const wanted of [name, ...labels.split(/[,，、;]/)].map(labelKey).filter(Boolean)) {
    const values = new Set(pairs.filter(({ key }) => labelKey(key) === wanted).map(({ value }) => value));
    if (values.size === 1) return [...values].join();
  }
  return "";
}

export function ownValuesOf(library: Library, documentId: number, kind: Kind): OwnValue[] {
  const fields = library
    .sql<OwnField & { typed: string | null }>(
      `SELECT own_fields.*, value AS typed FROM own_fields
       LEFT JOIN own_values ON field_id = id AND document_id = ? WHERE kind = ? ORDER BY id`,
    )
    .all(documentId, kind);
  if (fields.length === 0) return [];
  const pairs = library
    .sql<Reading["pairs"][number]>("SELECT key, value FROM read_pairs WHERE document_id = ?")
    .all(documentId);
  return fields.map(({ typed, ...field }) => {
    return { id: field.id, name: field.name, value: typed ?? printedValue(field, pairs), isTyped: typed !== null };
  });
}
