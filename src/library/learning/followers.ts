// Which documents a change to suppliers may bear on, so that a lesson reaches those that are already read.
import type { RowChange } from "../journal.ts";
import type { Library } from "../library.ts";
import { pairsOf } from "./marks.ts";
import { SHARED_PAIRS } from "./recognise.ts";

const UNCONFIRMED_OF_SUPPLIER = "SELECT id FROM current_documents WHERE supplier_id = ? AND status <> 'confirmed'";

export function followersOf(library: Library, rows: RowChange[]): Set<number> {
  const followers = new Set<number>();
  const add = (text: string, ...values: unknown[]) => {
    for (const id of library.ids(text, ...values)) followers.add(id);
  };
  const suppliers = new Set<unknown>();
  const headers = new Set<string>();
  for (const { table, before, after } of rows) {
    if (!table.startsWith("supplier")) continue;
    const row = after ?? before ?? {};
    const isNewKey = table === "supplier_keys" && after !== undefined;
    if (!isNewKey) suppliers.add(row.supplier_id ?? row.id);
    else if (row.kind === "header") headers.add(String(row.key));
    else add(`SELECT document_id FROM learnt_marks WHERE ${row.kind === "phone" ? "phone" : "tax_id"} = ?`, row.key);
    // Confirmed documents are tied to their supplier by name alone.
    if (before?.name_key !== after?.name_key || before?.supplier_id !== after?.supplier_id) {
      for (const key of new Set([before?.name_key, after?.name_key])) {
        if (key) add("SELECT id FROM current_documents WHERE is_trashed IN (0, 1) AND merchant_key = ?", key);
      }
    }
  }
  for (const id of suppliers) add(UNCONFIRMED_OF_SUPPLIER, id);
  if (headers.size > 0) for (const id of withLikeHeading(library, [...headers])) followers.add(id);
  return followers;
}

function withLikeHeading(library: Library, keys: string[]): number[] {
  const wanted = keys.map((key) => [...pairsOf(key)]);
  const isLike = (heading: string, pairs: string[]) => {
    let mayLack = Math.floor(pairs.length * (1 - SHARED_PAIRS));
    return pairs.every((pair) => heading.includes(pair) || mayLack-- > 0);
  };
  return library
    .sql<{ id: number; heading: string }>("SELECT document_id AS id, heading FROM learnt_marks")
    .all()
    .filter(({ heading }) => wanted.some((pairs) => isLike(heading, pairs)))
    .map(({ id }) => id);
}
