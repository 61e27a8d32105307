// Reading and writing what is known of one supplier.
import type { FieldPlace, SupplierDetails, SupplierKey } from "../../domain/stored.ts";
import { notFound } from "../errors.ts";
import { type Library, updateRow } from "../library.ts";
import { nameKey } from "../search.ts";

const COLUMNS = {
  name: "name",
  address: "address",
  currency: "currency",
  dateOrder: "date_order",
  categoryId: "category_id",
  account: "account",
  taxCode: "tax_code",
};

/** By its name, or else by a name that it alone has had. */
export function supplierNamed(library: Library, name: string): number | undefined {
  const key = nameKey(name);
  const [named] = library.ids("SELECT id FROM suppliers WHERE name_key = ?", key);
  if (named !== undefined) return named;
  const known = library.ids("SELECT supplier_id FROM supplier_names WHERE name_key = ?", key);
  return known[0];
}

export function lessonsOf(library: Library, id: number): SupplierDetails & { id: number; places: FieldPlace[] } {
  const supplier = library
    .sql<SupplierDetails & { id: number }>(
      `SELECT id, name, address, currency, date_order AS dateOrder, category_id AS categoryId, account, tax_code AS taxCode
       FROM suppliers WHERE id = ?`,
    )
    .get(id);
  if (!supplier) throw notFound("supplier");
  return {
    ...supplier,
    places: library.sql<FieldPlace>("SELECT field, label, relation FROM supplier_places WHERE supplier_id = ?").all(id),
  };
}

export function writeDetails(library: Library, id: number, details: Partial<SupplierDetails>): void {
  updateRow(library, "suppliers", id, COLUMNS, details);
  if (details.name === undefined) return;
  library.sql("UPDATE suppliers SET name_key = ? WHERE id = ?").run(nameKey(details.name), id);
  addKey(library, id, { kind: "header", key: nameKey(details.name) });
}

export function addKey(library: Library, id: number, { kind, key }: SupplierKey, taughtBy?: number): void {
  if (key) library.sql("INSERT OR IGNORE INTO supplier_keys VALUES (?, ?, ?, ?)").run(kind, key, id, taughtBy);
}

export function writePlace(library: Library, id: number, { field, label, relation }: FieldPlace): void {
  library
    .sql(
      "INSERT INTO supplier_places VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET label = excluded.label, relation = excluded.relation",
    )
    .run(id, field, label, relation);
}
