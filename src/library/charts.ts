// What was spent, one currency at a time. Only documents that would be booked count.
import { fromMinor, minorUnits, round } from "../domain/money.ts";
import type { DocumentFilter, Spending } from "../domain/stored.ts";
import type { Library } from "./library.ts";
import { conditionOf } from "./lists.ts";
import { UNIT_PLACES } from "./refresh.ts";

type Key = string | bigint | null;
type ShareRow = [
  id: bigint,
  currency: string | null,
  status: string,
  isDuplicate: bigint,
  month: Key,
  supplier: Key,
  name: string | null,
  category: Key,
  rate: Key,
  isPrivate: bigint,
  gross: bigint,
  tax: bigint,
];

class Sums extends Map<Key, { gross: bigint; tax: bigint }> {
  add(key: Key, gross: bigint, tax: bigint): void {
    const sums = this.get(key) ?? { gross: 0n, tax: 0n };
    sums.gross += gross;
    sums.tax += tax;
    this.set(key, sums);
  }

  largestFirst() {
    return [...this].sort(([, a], [, b]) => Number(b.gross - a.gross));
  }
}

const newTally = () => ({
  documents: new Set<bigint>(),
  unreviewed: new Set<bigint>(),
  duplicates: new Set<bigint>(),
  names: new Map<Key, string | null>(),
  use: new Sums(),
  months: new Sums(),
  categories: new Sums(),
  suppliers: new Sums(),
  rates: new Sums(),
});

/** The currency with the most documents comes first. */
export function spendingOf(library: Library, filter: DocumentFilter = {}): Spending[] {
  const { where, values } = conditionOf({ ...filter, isBookable: true });
  const shares = library.sql<ShareRow>(
    `SELECT c.id, c.currency, c.status, c.is_duplicate, substr(c.date, 1, 7), coalesce(c.supplier_id, c.merchant_key),
       coalesce(suppliers.name, c.merchant), s.category_id, s.rate, s.is_private, s.gross_units, coalesce(s.tax_units, 0)
     FROM current_documents c JOIN current_shares s ON s.document_id = c.id LEFT JOIN suppliers ON suppliers.id = c.supplier_id
     WHERE ${where} AND s.gross_units IS NOT NULL AND (? OR s.category_id IS ?)`,
  );
  const rows = shares
    .raw()
    .safeIntegers()
    .all(...values, Number(filter.categoryId === undefined), filter.categoryId ?? null);
  const tallies = new Map<string | null, ReturnType<typeof newTally>>();
  for (const [
    id,
    currency,
    status,
    isDuplicate,
    month,
    supplier,
    name,
    category,
    rate,
    isPrivate,
    gross,
    tax,
  ] of rows) {
    const tally = tallies.get(currency) ?? newTally();
    tallies.set(currency, tally);
    tally.documents.add(id);
    if (status === "review") tally.unreviewed.add(id);
    if (isDuplicate) tally.duplicates.add(id);
    tally.use.add(isPrivate ? "private" : "business", gross, tax);
    if (isPrivate) continue;
    tally.names.set(supplier, name);
    tally.months.add(month, gross, tax);
    tally.categories.add(category, gross, tax);
    tally.suppliers.add(supplier, gross, tax);
    tally.rates.add(rate, gross, tax);
  }
  return [...tallies].map(([currency, tally]) => present(currency, tally)).sort((a, b) => b.documents - a.documents);
}

function present(currency: string | null, tally: ReturnType<typeof newTally>): Spending {
  const amount = (units = 0n) => round(fromMinor(units, UNIT_PLACES), minorUnits(currency ?? undefined));
  const text = (key: Key) => key?.toString() ?? null;
  return {
    currency,
    documents: tally.documents.size,
    unreviewed: tally.unreviewed.size,
    suspectedDuplicates: tally.duplicates.size,
    total: amount(tally.use.get("business")?.gross),
    tax: amount(tally.use.get("business")?.tax),
    privateTotal: amount(tally.use.get("private")?.gross),
    byMonth: [...tally.months]
      .map(([month, { gross }]) => ({ month: text(month), total: amount(gross) }))
      .sort((a, b) => ((a.month ?? "~") < (b.month ?? "~") ? -1 : 1)),
    byCategory: tally.categories
      .largestFirst()
      .map(([id, { gross }]) => ({ categoryId: id === null ? null : Number(id), total: amount(gross) })),
    bySupplier: tally.suppliers
      .largestFirst()
      .map(([key, { gross }]) => ({ name: tally.names.get(key) ?? null, total: amount(gross) })),
    taxByRate: [...tally.rates]
      .map(([rate, { gross, tax }]) => ({ rate: text(rate), net: amount(gross - tax), tax: amount(tax) }))
      .sort((a, b) => Number(b.rate ?? -1) - Number(a.rate ?? -1)),
  };
}
