// What the accounting formats call a booking and its parts.
import type { Chart } from "../accounts.ts";
import type { Booking, Line } from "../booking.ts";
import type { Remarker } from "../format.ts";

export const oneLine = (text: string) => text.replace(/[\p{Cc}\s]+/gu, " ").trim();

export const supplierOf = ({ purchase }: Booking) => oneLine(purchase.supplier ?? "") || "Unknown supplier";

/** The document's id, which leads from the books back to its picture. */
export const referenceOf = ({ purchase }: Booking) => `CF-${purchase.id}`;

/** Till receipts often have no number of their own. */
export const numberOf = (booking: Booking) => oneLine(booking.purchase.number ?? "") || referenceOf(booking);

export function lineText({ extra, isPrivate, category }: Line): string {
  if (extra) return extra === "tip" ? "Tip" : "Fee";
  return isPrivate ? "Private" : oneLine(category ?? "Purchase");
}

export function descriptionOf(booking: Booking, line: Line): string {
  const { note, currency, total } = booking.purchase;
  const printed = booking.home && `${currency} ${total}`;
  return [lineText(line), oneLine(note), printed, referenceOf(booking)].filter(Boolean).join(", ");
}

/** Names the file for one means of payment. A statement has one currency. */
export function paymentLabel(
  { purchase, payment, currency, isUnconverted }: Booking,
  hasHomeCurrency: boolean,
): string {
  const name = purchase.paidFrom?.name || (payment === "paid" ? "other" : payment);
  return currency && (isUnconverted || !hasHomeCurrency) ? `${name} ${currency}` : name;
}

export function remarkOnCoding(booking: Booking, chart: Chart, remark: Remarker): void {
  if (booking.hasForeignTax) remark("foreignTax");
  const homeless = booking.lines.find((line) => chart.ownAccount(line) === undefined);
  if (homeless) remark("noAccount", chart.lineAccount(homeless));
  const uncoded = booking.lines.find((line) => chart.taxCode(line, booking.currency) === undefined);
  if (uncoded) remark("noTaxCode", uncoded.rate ? `${uncoded.rate}%` : undefined);
}

/** Rows that share a supplier and a number become one bill, so a repeated number takes the document's id. */
export function billNumbers(maxLength: number): (booking: Booking) => string {
  const owners = new Map<string, number>();
  return (booking) => {
    const { id } = booking.purchase;
    const number = numberOf(booking).slice(-maxLength);
    const key = `${supplierOf(booking)}\n${number}`.toLowerCase();
    if (!owners.has(key)) owners.set(key, id);
    return owners.get(key) === id ? number : `${number}-${referenceOf(booking)}`.slice(-maxLength);
  };
}
