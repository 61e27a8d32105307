// The documents in other currencies, and where each one's home amount comes from.
import type { Mention, Period } from "../domain/exports.ts";
import type { Library } from "../library/library.ts";
import { bookingOf, type HomeAmount } from "./booking.ts";
import { booksOf } from "./export.ts";
import { loadPurchases } from "./purchases.ts";
import { isComplete } from "./selection.ts";

export interface ForeignMonth {
  currency: string;
  month: string;
  rate: string | null;
  documents: (Mention & { home: HomeAmount | null })[];
}

export function foreignMonths(library: Library, { from = "0000", to = "9999" }: Period): ForeignMonth[] {
  const books = booksOf(library);
  const ids = library.ids(
    "SELECT id FROM current_documents WHERE is_bookable = 1 AND currency <> ? AND date BETWEEN ? AND ? ORDER BY date DESC, id",
    books.business.currency ?? null,
    from,
    to,
  );
  const months = new Map<string, ForeignMonth>();
  for (const purchase of loadPurchases(library, ids)) {
    if (!isComplete(purchase) || !purchase.currency) continue;
    const { id, date, supplier, currency, total } = purchase;
    const month = date.slice(0, 7);
    const group = months.get(currency + month) ?? {
      currency,
      month,
      rate: books.monthlyRate(currency, month) ?? null,
      documents: [],
    };
    months.set(currency + month, group);
    group.documents.push({ id, date, supplier, currency, total, home: bookingOf(purchase, books).home ?? null });
  }
  return [...months.values()];
}
