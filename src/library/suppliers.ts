// What has been learnt about suppliers, for a person to see and edit.
import { Failure } from "../domain/failure.ts";
import type { FieldPlace, Supplier, SupplierDetails, SupplierKey } from "../domain/stored.ts";
import { change } from "./changes.ts";
import { mustExist } from "./edits.ts";
import { addKey, lessonsOf, supplierNamed, writeDetails, writePlace } from "./learning/lessons.ts";
import { phoneKey, taxIdKey } from "./learning/marks.ts";
import type { Library } from "./library.ts";
import { nameKey } from "./search.ts";

type SupplierChanges = Partial<SupplierDetails> & { keys?: SupplierKey[]; places?: FieldPlace[] };

const FOLDS = { taxId: taxIdKey, phone: phoneKey, header: nameKey };

export function getSupplier(library: Library, id: number): Supplier {
  return {
    ...lessonsOf(library, id),
    documentCount:
      library.ids("SELECT count(*) FROM current_documents WHERE supplier_id = ? AND +is_trashed = 0", id)[0] ?? 0,
    keys: library
      .sql<SupplierKey>("SELECT kind, key FROM supplier_keys WHERE supplier_id = ? ORDER BY kind DESC, key")
      .all(id),
  };
}

export function listSuppliers(library: Library): Supplier[] {
  return library.read(() =>
    library.ids("SELECT id FROM suppliers ORDER BY name_key").map((id) => getSupplier(library, id)),
  );
}

/** Giving it another supplier's name merges it into that one. Gives the id of the supplier that remains. */
export function updateSupplier(
  library: Library,
  id: number,
  { keys, places, name, ...details }: SupplierChanges,
): number {
  return change(library, "supplier", [], () => {
    const former = lessonsOf(library, id);
    mustExist(library, "categories", details.categoryId, "category");
    writeDetails(library, id, details);
    if (keys) replaceKeys(library, id, keys);
    if (places) library.sql("DELETE FROM supplier_places WHERE supplier_id = ?").run(id);
    for (const place of places ?? []) writePlace(library, id, place);
    if (name === undefined) return id;
    if (!nameKey(name)) throw new Failure("invalid", "A supplier's name needs a letter or a digit.");
    const remaining = supplierNamed(library, name) ?? id;
    if (remaining === id) writeDetails(library, id, { name });
    else merge(library, id, remaining);
    if (nameKey(former.name) !== nameKey(name)) {
      library.sql("INSERT OR REPLACE INTO supplier_names VALUES (?, ?)").run(nameKey(former.name), remaining);
    }
    return remaining;
  });
}

function replaceKeys(library: Library, id: number, keys: SupplierKey[]): void {
  library.sql("DELETE FROM supplier_keys WHERE supplier_id = ?").run(id);
  for (const { kind, key } of keys) {
    const folded = FOLDS[kind](key);
    if (!folded) throw new Failure("invalid", `"${key}" is too short to tell a supplier by.`);
    addKey(library, id, { kind, key: folded });
  }
}

/** What `into` knows already stands. */
function merge(library: Library, id: number, into: number): void {
  const [gone, kept] = [getSupplier(library, id), lessonsOf(library, into)];
  const { id: _, name: __, places, ...known } = kept;
  const lacking = Object.keys(known).filter((key) => known[key as keyof typeof known] === null);
  writeDetails(library, into, Object.fromEntries(lacking.map((key) => [key, gone[key as keyof Supplier]])));
  for (const key of gone.keys) addKey(library, into, key);
  for (const place of gone.places)
    if (!places.some(({ field }) => field === place.field)) writePlace(library, into, place);
  library.sql("UPDATE supplier_names SET supplier_id = ? WHERE supplier_id = ?").run(into, id);
  library.sql("DELETE FROM suppliers WHERE id = ?").run(id);
}

/** Its documents stay, and those not yet confirmed lose what it had added. */
export function forgetSupplier(library: Library, id: number): void {
  change(library, "forgetSupplier", [], () => {
    mustExist(library, "suppliers", id, "supplier");
    library.sql("DELETE FROM suppliers WHERE id = ?").run(id);
  });
}
