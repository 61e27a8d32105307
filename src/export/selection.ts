// Which documents an export takes, and an account of every one that it does not.
import { isDate } from "../domain/dates.ts";
import type { ExportPreview, ExportRequest, Group, Mention, Omission, Remark } from "../domain/exports.ts";
import { isAmount } from "../domain/money.ts";
import { isInPeriod } from "../domain/periods.ts";
import { type Booking, bookingOf, fingerprintOf } from "./booking.ts";
import type { Job, Writer } from "./format.ts";
import { loadPurchases, type Purchase } from "./purchases.ts";
import { exportedFingerprints, listRuns } from "./runs.ts";
import { ControlTotals } from "./totals.ts";

const SHOWN_PER_GROUP = 100;

class Groups<Reason> extends Map<Reason, Group<Reason>> {
  note(
    reason: Reason,
    { id, date, supplier, currency, total }: Mention,
    detail?: string,
    limit = SHOWN_PER_GROUP,
  ): void {
    const group = this.get(reason) ?? { reason, count: 0, documents: [] };
    this.set(reason, group);
    if (group.count++ < limit) group.documents.push({ id, date, supplier, currency, total, detail });
  }
}

export function isComplete(purchase: Purchase): purchase is Booking["purchase"] {
  return purchase.date !== null && isDate(purchase.date) && purchase.total !== null && isAmount(purchase.total);
}

export interface Selection {
  /** By date. The preview is whole once they have all been taken. */
  bookings: Iterable<Booking>;
  preview(): ExportPreview;
}

/** `omittedLimit` is how many documents to name for each reason. */
export function select(job: Job, request: ExportRequest, writer: Writer, omittedLimit?: number): Selection {
  const { library, period } = job;
  const exported = exportedFingerprints(library, request.format);
  // An export of everything closes no period, so nothing can arrive late for it.
  const closed = listRuns(library).filter((run) => run.format === request.format && run.to !== null);
  const isLate = (id: number, date: string) => !exported.has(id) && closed.some((run) => isInPeriod(date, run));
  const ids: number[] = [];
  const all = library.sql<[number, string | null, number]>(
    "SELECT id, date, is_trashed FROM current_documents ORDER BY date, id",
  );
  for (const [id, date, isTrashed] of all.raw().iterate()) {
    const isConcerned = () => date?.length !== 10 || isInPeriod(date, period) || isLate(id, date);
    if (exported.has(id) || (!isTrashed && isConcerned())) ids.push(id);
  }

  const [omitted, remarks, totals] = [new Groups<Omission>(), new Groups<Remark>(), new ControlTotals()];
  let count = 0;
  for (const id of library.ids("SELECT id FROM documents WHERE merged_into IS NOT NULL")) {
    if (exported.has(id)) remarks.note("removed", { id, date: null, supplier: null, currency: null, total: null });
  }

  function compareWithPast(purchase: Purchase, booking?: Booking): void {
    const fingerprint = exported.get(purchase.id);
    if (fingerprint === undefined) {
      if (booking && isLate(purchase.id, booking.purchase.date)) remarks.note("late", purchase);
    } else if (!booking) remarks.note("removed", purchase);
    else if (fingerprint !== fingerprintOf(booking)) remarks.note("changed", purchase);
  }

  function omissionOf(purchase: Purchase, booking?: Booking): Omission | undefined {
    if (!purchase.isBookable) return "notBooked";
    if (!booking) return isDate(purchase.date ?? "") ? "noTotal" : "undated";
    if (request.onlyNew && exported.has(purchase.id)) return "exported";
    if (purchase.status === "review" && !request.includeDoubtful) return "doubtful";
    if (purchase.isDuplicate && !request.includeDuplicates) return "duplicate";
    return writer.inspect?.(booking, (remark, detail) => remarks.note(remark, purchase, detail));
  }

  function* bookings(): Generator<Booking> {
    for (const purchase of loadPurchases(library, ids, writer.needsItems)) {
      const isBooked = purchase.isBookable && !purchase.isTrashed;
      const booking = isBooked && isComplete(purchase) ? bookingOf(purchase, job) : undefined;
      compareWithPast(purchase, booking);
      if (purchase.isTrashed || (purchase.date?.length === 10 && !isInPeriod(purchase.date, period))) continue;
      const omission = omissionOf(purchase, booking);
      if (omission) omitted.note(omission, purchase, undefined, omission === "exported" ? undefined : omittedLimit);
      if (omission || !booking) continue;
      if (exported.has(purchase.id)) remarks.note("again", purchase);
      if (booking.isUnconverted) remarks.note("notConverted", purchase);
      totals.add(booking);
      count++;
      yield booking;
    }
  }

  return {
    bookings: bookings(),
    preview: () => ({ count, ...totals.result(), omitted: [...omitted.values()], remarks: [...remarks.values()] }),
  };
}
