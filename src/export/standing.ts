// Where one document stands with the books and the bank, for the screen on which it is edited.
import type { ExportFormat } from "../domain/exports.ts";
import type { Library } from "../library/library.ts";
import { bookingOf, fingerprintOf } from "./booking.ts";
import { booksOf, loadFormat } from "./export.ts";
import { loadPurchases } from "./purchases.ts";
import { isComplete } from "./selection.ts";

export interface Standing {
  /** The latest in each format. */
  exports: { format: ExportFormat; createdAt: string; isChanged: boolean }[];
  paid: { amount: string; currency: string | null } | null;
}

export async function standingOf(library: Library, id: number): Promise<Standing> {
  const [purchase] = loadPurchases(library, [id]);
  const latest = library.sql<{ format: ExportFormat; createdAt: string; fingerprint: number }>(
    `SELECT max(id), format, created_at AS createdAt, fingerprint FROM export_runs
     CROSS JOIN exported_documents ON run_id = id AND document_id = ? GROUP BY format`,
  );
  const exports = latest.all(id).map(async ({ format, createdAt, fingerprint }) => {
    const books = booksOf(library, (await loadFormat(format)).assumedCurrency);
    const isSame =
      purchase?.isBookable && isComplete(purchase) && fingerprintOf(bookingOf(purchase, books)) === fingerprint;
    return { format, createdAt, isChanged: !isSame };
  });
  const paid = purchase?.bank ? { amount: purchase.bank.paid, currency: purchase.bank.currency } : null;
  return { exports: await Promise.all(exports), paid };
}
