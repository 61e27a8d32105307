// The two lists that a bookkeeper keeps: categories, and ways of paying.
import { Failure } from "../domain/failure.ts";
import type { Category, PaidFrom } from "../domain/stored.ts";
import { maskText } from "./cards.ts";
import { change } from "./changes.ts";
import { mustExist } from "./edits.ts";
import { type Library, updateRow } from "./library.ts";

type Stored<Entry> = Omit<Entry, "isArchived"> & { isArchived: number };
type Changes<Entry> = Partial<Omit<Entry, "id">>;

const CATEGORY_COLUMNS = { name: "name", account: "account", taxCode: "tax_code", isArchived: "is_archived" };
const PAID_FROM_COLUMNS = { kind: "kind", name: "name", account: "account", isArchived: "is_archived" };

export function listCategories(library: Library): Category[] {
  return library
    .sql<Stored<Category>>(
      "SELECT id, name, account, tax_code AS taxCode, is_archived AS isArchived FROM categories ORDER BY name",
    )
    .all()
    .map((row) => ({ ...row, isArchived: row.isArchived === 1 }));
}

export function listPaidFrom(library: Library): PaidFrom[] {
  return library
    .sql<Stored<PaidFrom>>("SELECT id, kind, name, account, is_archived AS isArchived FROM paid_from ORDER BY id")
    .all()
    .map((row) => ({ ...row, isArchived: row.isArchived === 1 }));
}

function changeList<Result>(library: Library, action: string, work: () => Result): Result {
  try {
    return change(library, action, [], work);
  } catch (error) {
    if ((error as { code?: string }).code !== "SQLITE_CONSTRAINT_UNIQUE") throw error;
    throw new Failure("nameTaken", "That name is already in the list.");
  }
}

export function addCategory(library: Library, category: Changes<Category> & { name: string }): number {
  return changeList(library, "category", () => {
    const insert = library.sql("INSERT INTO categories (name, account, tax_code) VALUES (?, ?, ?)");
    return Number(insert.run(category.name, category.account, category.taxCode).lastInsertRowid);
  });
}

export function updateCategory(library: Library, id: number, changes: Changes<Category>): void {
  mustExist(library, "categories", id, "category");
  changeList(library, "category", () => updateRow(library, "categories", id, CATEGORY_COLUMNS, changes));
}

export function addPaidFrom(
  library: Library,
  { kind, name, account }: Changes<PaidFrom> & Pick<PaidFrom, "kind" | "name">,
): number {
  return changeList(library, "paidFrom", () => {
    const insert = library.sql("INSERT INTO paid_from (kind, name, account) VALUES (?, ?, ?)");
    return Number(insert.run(kind, maskText(name, kind === "card"), account).lastInsertRowid);
  });
}

export function updatePaidFrom(library: Library, id: number, changes: Changes<PaidFrom>): void {
  mustExist(library, "paid_from", id, "way of paying");
  const isCard = (changes.kind ?? listPaidFrom(library).find((entry) => entry.id === id)?.kind) === "card";
  const name = changes.name && maskText(changes.name, isCard);
  changeList(library, "paidFrom", () => updateRow(library, "paid_from", id, PAID_FROM_COLUMNS, { ...changes, name }));
}
