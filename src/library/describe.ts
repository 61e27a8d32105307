// A document as flat text, subject by subject, which is what its history compares.
import type { Field } from "../domain/document.ts";
import type { Row } from "../domain/stored.ts";
import type { Description } from "./history.ts";
import type { Library } from "./library.ts";
import type { Values } from "./values.ts";

export function describeDocument(library: Library, values: Values | undefined): Description {
  if (!values) return {};
  const nameIn = (table: string, id: number | null) => {
    const row = library.sql<{ name: string; kind?: string }>(`SELECT * FROM ${table} WHERE id = ?`).get(id);
    return row ? row.name || (row.kind ?? null) : null;
  };
  const pages = library
    .sql<{ page: string }>(
      "SELECT number AS page FROM sheets JOIN pages ON pages.id = page_id WHERE document_id = ? ORDER BY position",
    )
    .all(values.id);
  const parts = values.split?.parts.map(({ categoryId, isPrivate, value, items }) => {
    const share = value === null ? `${items.length}×` : value + (values.split?.method === "percent" ? "%" : "");
    return `${isPrivate ? "private" : (nameIn("categories", categoryId) ?? "")} ${share}`;
  });
  return {
    ...describeCells("", values.fields),
    ...describeRows("items", values.items),
    ...describeRows("taxes", values.taxes),
    ...Object.fromEntries(values.own.map(({ name, value }) => [`own.${name}`, value || null])),
    kind: values.kind,
    status: values.status,
    note: values.note || null,
    doNotBook: values.doNotBook ? "true" : null,
    category: nameIn("categories", values.categoryId),
    paidFrom: nameIn("paid_from", values.paidFromId),
    account: values.account,
    taxCode: values.taxCode,
    supports: values.supportsId?.toString() ?? null,
    split: parts?.join("; ") ?? null,
    pages: pages.map(({ page }) => page).join(", ") || null,
  };
}

function describeCells(prefix: string, cells: Partial<Record<string, Field>>): Description {
  return Object.fromEntries(Object.entries(cells).map(([name, field]) => [prefix + name, field?.value || null]));
}

function describeRows(table: string, rows: Row<Partial<Record<string, Field>>>[]): Description {
  return Object.assign({}, ...rows.map(({ cells }, index) => describeCells(`${table}.${index + 1}.`, cells)));
}
