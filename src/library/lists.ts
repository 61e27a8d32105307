// Finding documents: filters, search, sorting and counts.
import type { DocumentCounts, DocumentFilter, DocumentQuery, DocumentSummary } from "../domain/stored.ts";
import type { Library } from "./library.ts";
import { unitsOf } from "./refresh.ts";
import { lotKey, searchExpression } from "./search.ts";

const SORT_COLUMNS = {
  added: "c.id",
  date: "c.date",
  merchant: "c.merchant_key",
  total: "c.total_units",
  status: "c.status",
};
/** A lot may be on the note, in its goods-in record, or on a pack that was scanned. */
export const LOTS = ["current_items", "delivery_lines", "delivery_scans"]
  .map((table) => `SELECT document_id, lot_key FROM ${table} WHERE lot_key IS NOT NULL`)
  .join(" UNION ALL ");
const DEFAULT_LIMIT = 100;

/** The condition on `current_documents c`. Its text holds nothing of the user's. */
export function conditionOf(filter: DocumentFilter): { where: string; values: unknown[] } {
  const parts: string[] = [];
  const values: unknown[] = [];
  const add = (text: string, value: unknown) => {
    if (value === undefined) return;
    parts.push(text);
    values.push(typeof value === "boolean" ? Number(value) : value);
  };
  const addAmong = (column: string, names?: string[]) => {
    const distinct = [...new Set(names)];
    if (distinct.length === 0) return;
    parts.push(`${column} IN (${distinct.map(() => "?").join()})`);
    values.push(...distinct);
  };
  const given = <Value>(text: string | undefined, convert: (text: string) => Value) =>
    text ? convert(text) : undefined;
  add("c.is_trashed = ?", filter.isTrashed ?? false);
  // A query of nothing but punctuation matches nothing, and not everything.
  add(
    "c.id IN (SELECT rowid FROM search WHERE search MATCH ?)",
    given(filter.search?.trim(), (text) => searchExpression(text) ?? '"???"'),
  );
  add(`c.id IN (SELECT document_id FROM (${LOTS}) WHERE lot_key = ?)`, given(filter.lot, lotKey));
  addAmong("c.status", filter.statuses);
  addAmong("c.kind", filter.kinds);
  add("c.date >= ?", filter.from);
  // The last day of a month that is given without its day.
  add(
    "c.date <= ?",
    given(filter.to, (to) => `${to}~`),
  );
  add("c.currency = ?", filter.currency);
  add("c.total_units >= ?", given(filter.minTotal, unitsOf));
  add("c.total_units <= ?", given(filter.maxTotal, unitsOf));
  add("c.supplier_id = ?", filter.supplierId);
  add("c.paid_from_id IS ?", filter.paidFromId);
  add("c.is_bookable = ?", filter.isBookable);
  if (filter.isSuspectedDuplicate !== undefined) parts.push(`c.is_duplicate = ${Number(filter.isSuspectedDuplicate)}`);
  if (filter.categoryId === null) parts.push("c.category_id IS NULL");
  else if (filter.categoryId !== undefined) {
    parts.push("(c.category_id = ? OR c.id IN (SELECT document_id FROM current_shares WHERE category_id = ?))");
    values.push(filter.categoryId, filter.categoryId);
  }
  return { where: parts.join(" AND "), values };
}

/** All of them, unless a `limit` is given. */
export function listDocumentIds(library: Library, query: DocumentQuery = {}): number[] {
  const { where, values } = conditionOf(query);
  const direction = (query.isDescending ?? query.sort === undefined) ? "DESC" : "ASC";
  const order = [...new Set([SORT_COLUMNS[query.sort ?? "added"], "c.id"])].map((column) => `${column} ${direction}`);
  const text = `SELECT c.id FROM current_documents c WHERE ${where} ORDER BY ${order.join()} LIMIT ? OFFSET ?`;
  return library.ids(text, ...values, query.limit ?? -1, query.offset ?? 0);
}

export function listDocuments(
  library: Library,
  query: DocumentQuery = {},
): { total: number; documents: DocumentSummary[] } {
  const { offset = 0, limit = DEFAULT_LIMIT } = query;
  return library.read(() => {
    if (query.search) {
      // The match is the costly part, so it is done once for both the count and the page.
      const ids = listDocumentIds(library, { ...query, offset: 0, limit: undefined });
      return { total: ids.length, documents: summariesOf(library, ids.slice(offset, offset + limit)) };
    }
    const ids = listDocumentIds(library, { ...query, limit });
    return { total: countDocuments(library, query), documents: summariesOf(library, ids) };
  });
}

export function countDocuments(library: Library, filter: DocumentFilter): number {
  const { where, values } = conditionOf(filter);
  return library.ids(`SELECT count(*) FROM current_documents c WHERE ${where}`, ...values)[0] ?? 0;
}

export function documentCounts(library: Library): DocumentCounts {
  const count = (filter: DocumentFilter) => countDocuments(library, filter);
  const review = count({ statuses: ["review"] });
  const ready = count({ statuses: ["ready"] });
  const confirmed = count({ statuses: ["confirmed"] });
  const [duplicates, trash] = [count({ isSuspectedDuplicate: true }), count({ isTrashed: true })];
  return { review, ready, confirmed, duplicates, trash, all: review + ready + confirmed };
}

type Flag = "isSuspectedDuplicate" | "isTrashed" | "doNotBook";

const SUMMARY = `
  SELECT c.id, c.kind, status, merchant, number, date, currency, tax, total, doubts, is_duplicate AS isSuspectedDuplicate,
    is_trashed AS isTrashed, do_not_book AS doNotBook, note, c.category_id AS categoryId, c.paid_from_id AS paidFromId,
    supplier_id AS supplierId, supports_id AS supportsId, files.name AS fileName, created_at AS createdAt,
    (SELECT page_id FROM sheets WHERE document_id = c.id ORDER BY position LIMIT 1) AS firstPageId,
    (SELECT count(*) FROM sheets WHERE document_id = c.id) AS pageCount
  FROM current_documents c JOIN documents d USING (id) LEFT JOIN files ON files.id = d.file_id WHERE c.id = ?`;

export function summariesOf(library: Library, ids: number[]): DocumentSummary[] {
  const summary = library.sql<Omit<DocumentSummary, Flag> & Record<Flag, number>>(SUMMARY);
  return ids
    .flatMap((id) => summary.get(id) ?? [])
    .map((row) => ({
      ...row,
      isSuspectedDuplicate: row.isSuspectedDuplicate === 1,
      isTrashed: row.isTrashed === 1,
      doNotBook: row.doNotBook === 1,
    }));
}
