// Bookings as a table, with a row for each document, item or tax rate. In each, the totals sum to the documents'.
import { type ColumnName, DEFAULT_COLUMNS, type RowKind } from "../domain/exports.ts";
import { isAmount, isZero, subtract, sum } from "../domain/money.ts";
import type { Library } from "../library/library.ts";
import { listOwnFields } from "../library/own-fields.ts";
import type { Cells, CellType } from "../tables/table.ts";
import type { Booking } from "./booking.ts";
import type { PurchaseItem, PurchaseShare } from "./purchases.ts";

interface Row {
  booking: Booking;
  /** A document's own sums stand on its first row alone, so that a column can be added up. */
  isFirst: boolean;
  shares: PurchaseShare[];
  total: string | null;
  item?: Partial<PurchaseItem>;
}

type Column = [title: string, type: CellType, value: (row: Row) => string | null | undefined];

const REMAINDER = "(tax, discounts and other amounts outside the items)";

function added(shares: PurchaseShare[], name: "net" | "tax"): string | undefined {
  return shares.length > 1 ? sum(shares.map((share) => share[name])) : shares[0]?.[name];
}

function listed(shares: PurchaseShare[], name: "category" | "account" | "taxCode" | "rate"): string | null | undefined {
  if (shares.length <= 1) return shares[0]?.[name];
  return [...new Set(shares.map((share) => share[name]))].filter(Boolean).join(" / ");
}

const COLUMNS: Record<ColumnName, Column> = {
  id: ["Document", "number", ({ booking }) => String(booking.purchase.id)],
  date: ["Date", "date", ({ booking }) => booking.purchase.date],
  supplier: ["Supplier", "text", ({ booking }) => booking.purchase.supplier],
  taxId: ["Tax number", "text", ({ booking }) => booking.purchase.taxId],
  number: ["Number", "text", ({ booking }) => booking.purchase.number],
  kind: ["Kind", "text", ({ booking }) => booking.purchase.kind],
  status: ["Status", "text", ({ booking }) => booking.purchase.status],
  dueDate: ["Due date", "date", ({ booking }) => booking.purchase.dueDate],
  currency: ["Currency", "text", ({ booking }) => booking.purchase.currency],
  net: ["Net", "number", ({ item, shares }) => (item ? null : added(shares, "net"))],
  tax: ["Tax", "number", ({ item, shares }) => (item ? null : added(shares, "tax"))],
  total: ["Total", "number", ({ total }) => total],
  category: ["Category", "text", ({ shares }) => listed(shares, "category")],
  account: ["Account", "text", ({ shares }) => listed(shares, "account")],
  paidFrom: ["Paid from", "text", ({ booking }) => booking.purchase.paidFrom?.name || booking.payment],
  extra: ["Tip or fee added", "number", ({ booking, isFirst }) => (isFirst ? extraOf(booking) : null)],
  homeCurrency: ["Home currency", "text", ({ booking }) => booking.home?.currency],
  homeTotal: ["Home amount", "number", ({ booking, isFirst }) => (isFirst ? booking.home?.total : null)],
  homeSource: ["Home amount from", "text", ({ booking }) => booking.home?.source],
  note: ["Note", "text", ({ booking }) => booking.purchase.note],
  file: ["File", "text", ({ booking }) => booking.purchase.file],
  rate: ["Rate %", "number", ({ item, shares }) => (item ? item.rate : listed(shares, "rate"))],
  taxCode: ["Tax code", "text", ({ shares }) => listed(shares, "taxCode")],
  isPrivate: ["Private", "text", ({ shares }) => privacyOf(shares)],
  item: ["Item", "text", ({ item }) => item?.name],
  code: ["Code", "text", ({ item }) => item?.code],
  quantity: ["Quantity", "number", ({ item }) => item?.quantity],
  unit: ["Unit", "text", ({ item }) => item?.unit],
  unitPrice: ["Unit price", "number", ({ item }) => item?.unitPrice],
  lot: ["Lot", "text", ({ item }) => item?.lot],
  expiry: ["Expiry", "date", ({ item }) => item?.expiry],
};

function extraOf({ lines, purchase }: Booking): string | undefined {
  return purchase.bank && lines.at(-1)?.extra && subtract(purchase.bank.paid, purchase.total);
}

function privacyOf(shares: PurchaseShare[]): string | null {
  if (!shares.some((share) => share.isPrivate)) return null;
  return shares.every((share) => share.isPrivate) ? "yes" : "partly";
}

function rowsOf(booking: Booking, rowKind: RowKind): Row[] {
  const { shares, items, total } = booking.purchase;
  if (rowKind === "tax" && shares.length > 0) {
    return shares.map((share, index) => ({ booking, isFirst: index === 0, shares: [share], total: share.gross }));
  }
  if (rowKind !== "item") return [{ booking, isFirst: true, shares, total }];
  const rest = subtract(total, sum(items.map((item) => item.total ?? "").filter(isAmount)));
  const closing = { name: items.length > 0 ? REMAINDER : null, total: rest };
  const all = isZero(rest) && items.length > 0 ? items : [...items, closing];
  return all.map((item, index) => ({ booking, isFirst: index === 0, shares, total: item.total, item }));
}

const SHEET_NAMES = { document: "Documents", item: "Items", tax: "Tax" };

/** The user's own fields follow the named columns. */
export function bookingRows(library: Library, rowKind: RowKind, names = DEFAULT_COLUMNS[rowKind]) {
  const columns = [
    ...names.map((name) => COLUMNS[name]),
    ...listOwnFields(library).map(({ name }): Column => [name, "text", ({ booking }) => booking.purchase.own?.[name]]),
  ];
  return {
    name: SHEET_NAMES[rowKind],
    columns: columns.map(([title, type]) => ({ title, type })),
    cellsOf: (booking: Booking): Cells[] =>
      rowsOf(booking, rowKind).map((row) => columns.map((column) => column[2](row))),
  };
}
