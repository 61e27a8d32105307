// The acceptance register: a row for each line of each delivery.
import type { Period } from "../domain/exports.ts";
import type { Delivery, DeliveryLine } from "../domain/goods-in.ts";
import { isInPeriod } from "../domain/periods.ts";
import type { Library } from "../library/library.ts";
import type { CellType, Table } from "../tables/table.ts";
import { type Heading, listDeliveries } from "./lists.ts";
import { getDelivery } from "./record.ts";

export interface Register {
  deliveries: Delivery[];
  /** In the period or undated, and left out because nobody has signed them. */
  unsigned: Heading[];
}

/** By day of arrival. A record that is being amended stays in, marked as such. */
export function registerOf(library: Library, period: Period, withUnsigned = false): Register {
  const all = listDeliveries(library)
    .filter(({ date }) => date === null || isInPeriod(date, period))
    .sort((a, b) => (a.date ?? "").localeCompare(b.date ?? "") || a.id - b.id);
  const isTaken = ({ state }: Heading) => withUnsigned || state !== "open";
  return {
    deliveries: all.filter(isTaken).map(({ id }) => getDelivery(library, id)),
    unsigned: all.filter((heading) => !isTaken(heading)),
  };
}

const STATES = { open: "not signed", amending: "being amended", signed: "signed" };
const METHODS = { eye: "against the note", typed: "typed", scan: "pack scanned", pack: "taken from the pack" };
const RESULTS: Record<string, string> = { accepted: "accepted", onHold: "on hold", rejected: "rejected" };

function scansOf({ scans }: Delivery, { line }: DeliveryLine, ...outcomes: string[]) {
  return scans.filter((scan) => scan.line === line && outcomes.includes(scan.outcome));
}

function discrepancies(delivery: Delivery, line: DeliveryLine): string {
  return scansOf(delivery, line, "differs", "pack", "note", "ownLine")
    .map(({ lot, expiry, noteLot, noteExpiry }) =>
      ["pack", lot, expiry, noteLot && "/ note", noteLot, noteExpiry].filter(Boolean).join(" "),
    )
    .join("; ");
}

const COLUMNS: [
  title: string,
  type: CellType,
  value: (delivery: Delivery, line: DeliveryLine) => string | null | undefined,
][] = [
  ["Document", "number", ({ id }) => String(id)],
  ["Arrived", "date", ({ arrivedAt }) => arrivedAt?.slice(0, 10)],
  ["Time", "text", ({ arrivedAt }) => arrivedAt?.slice(11)],
  ["Supplier", "text", ({ supplier }) => supplier],
  ["Note number", "identifier", ({ number }) => number],
  ["Note date", "date", ({ date }) => date],
  ["Order number", "identifier", ({ orderNumber }) => orderNumber],
  ["Product", "text", (_, { name }) => name],
  ["Form", "text", (_, { form }) => form],
  ["Strength", "text", (_, { strength }) => strength],
  ["Manufacturer", "text", (_, { manufacturer }) => manufacturer],
  ["Holder", "text", (_, { holder }) => holder],
  ["Approval number", "identifier", (_, { approval }) => approval],
  ["Lot", "identifier", (_, { lot }) => lot],
  ["Made", "date", (_, { made }) => made],
  ["Expiry", "date", (_, { expiry }) => expiry],
  ["Unit", "text", (_, { unit }) => unit],
  ["Ordered", "number", (_, { ordered }) => ordered],
  ["Delivered", "number", (_, { delivered }) => delivered],
  ["Accepted", "number", (_, { accepted }) => accepted],
  ["Result", "text", (_, { result }) => result && RESULTS[result]],
  ["Reason", "text", (_, { reason }) => reason],
  ["Action taken", "text", (_, { action }) => action],
  ["Temperature °C", "number", ({ temperature }) => temperature],
  ["Seal", "text", ({ seal }) => seal],
  ["Lot checked", "text", (_, { lotCheck }) => (lotCheck ? METHODS[lotCheck] : "not checked")],
  ["Expiry checked", "text", (_, { expiryCheck }) => (expiryCheck ? METHODS[expiryCheck] : "not checked")],
  ["Pack differed", "text", discrepancies],
  [
    "Traceability codes",
    "identifier",
    (delivery, line) =>
      scansOf(delivery, line, "trace")
        .map(({ text }) => text)
        .join(" "),
  ],
  ["Checker", "text", ({ checker }) => checker],
  ["Signed (UTC)", "text", ({ signedAt }) => signedAt?.slice(0, 19).replace("T", " ")],
  ["Record", "text", ({ state }) => STATES[state]],
];

export function registerTable({ deliveries }: Register): Table {
  return {
    name: "Acceptance register",
    columns: COLUMNS.map(([title, type]) => ({ title, type })),
    rows: deliveries.flatMap((delivery) =>
      delivery.lines.map((line) => COLUMNS.map((column) => column[2](delivery, line))),
    ),
  };
}
