// Two documents that look like one purchase. They are only ever flagged: a person decides.
import type { Library } from "./library.ts";
import { likeness, overlap } from "./similarity.ts";

interface Purchase {
  id: number;
  merchant: string | null;
  supplierId: number | null;
  taxId: string | null;
  number: string | null;
  date: string | null;
  time: string | null;
  currency: string | null;
  total: number | null;
}

/** A photo and a scan of one slip differ by a misread letter or two. */
const SAME_NAME = 0.75;
/** More documents than this with one total on one day are fares or fees, and comparing them all would be slow. */
const MAX_CANDIDATES = 50;
/** A shorter number, such as a table's or an order's, recurs by chance. */
const TELLING_NUMBER_LENGTH = 4;

const COLUMNS = `c.id, merchant_key AS merchant, supplier_id AS supplierId, tax_id AS taxId, number_key AS number, date, time, currency,
  total_units AS total`;
const IS_COMPARED = "is_trashed = 0 AND (is_bookable = 1 OR c.kind = 'shippingNote')";

export function duplicatesOf(library: Library, id: number): number[] {
  const own = library
    .sql<Purchase>(`SELECT ${COLUMNS} FROM current_documents c WHERE id = ? AND ${IS_COMPARED}`)
    .get(id);
  if (!own || (own.total === null && !own.number)) return [];
  const candidates = library.sql<Purchase>(
    `SELECT ${COLUMNS} FROM current_documents c INDEXED BY current_by_total
     WHERE total_units IS @total AND ${IS_COMPARED} AND c.id <> @id AND (date = @date OR number_key = @number)
       AND (kind = 'shippingNote') = (SELECT kind = 'shippingNote' FROM current_documents WHERE id = @id)
       AND NOT EXISTS (SELECT 1 FROM distinct_documents WHERE document_id = @id AND other_id = c.id)
     ORDER BY c.id DESC LIMIT ${MAX_CANDIDATES}`,
  );
  return candidates
    .all(own)
    .filter((other) => isSamePurchase(own, other))
    .map((other) => other.id);
}

function isSamePurchase(a: Purchase, b: Purchase): boolean {
  const differ = (x: string | null, y: string | null) => x !== null && y !== null && x !== y;
  const [numberA, numberB] = [a.number ?? "", b.number ?? ""];
  const isSameNumber = numberA === numberB && numberA.length >= TELLING_NUMBER_LENGTH;
  if (isSameNumber) return a.date === b.date || isSameSeller(a, b);
  if (a.total === null || a.date !== b.date || differ(a.currency, b.currency)) return false;
  const [minuteA, minuteB] = [a.time?.slice(0, 5) ?? null, b.time?.slice(0, 5) ?? null];
  if (differ(minuteA, minuteB)) return false;
  // The same sum in the same minute outweighs a misread name or number, but two tickets are numbered one apart.
  const isSameMinute = minuteA !== null && minuteB !== null;
  if (numberA && numberB && numberA !== numberB) {
    return isSameMinute && likeness(numberA, numberB) >= SAME_NAME && numberA.slice(0, -1) !== numberB.slice(0, -1);
  }
  return isSameMinute || isSameSeller(a, b);
}

function isSameSeller(a: Purchase, b: Purchase): boolean {
  if (a.supplierId !== null && a.supplierId === b.supplierId) return true;
  if (a.taxId !== null && a.taxId === b.taxId) return true;
  return !a.merchant || !b.merchant || overlap(a.merchant, b.merchant) >= SAME_NAME;
}

export function flagDuplicates(library: Library, ids: Iterable<number>): void {
  const flag = library.sql(
    "UPDATE current_documents SET is_duplicate = @flag WHERE id = @id AND is_duplicate <> @flag",
  );
  for (const id of ids) flag.run({ id, flag: Number(duplicatesOf(library, id).length > 0) });
}
