// Deliveries across the library: which there are, where a lot went, and what runs out next.
import { isDateOrMonth, lastDayOf } from "../domain/dates.ts";
import { acceptedOf, type Delivery, type DeliveryLine, type DeliveryState, type StockEnd } from "../domain/goods-in.ts";
import { compactIdentifier } from "../domain/identifiers.ts";
import { isZero } from "../domain/money.ts";
import type { Library } from "../library/library.ts";
import { LOTS } from "../library/lists.ts";
import { lotKey, searchExpression } from "../library/search.ts";
import { valuesOf } from "../library/values.ts";
import { getDelivery } from "./record.ts";

/** Of `current_documents c` and `deliveries d`. A record that was ever signed outlasts its note's going to the trash. */
const IS_KEPT = "(c.is_trashed = 0 OR d.state <> 'open')";
const DELIVERIES = "current_documents c LEFT JOIN deliveries d ON d.document_id = c.id";
const IS_DELIVERY = `(c.kind = 'shippingNote' OR d.state IS NOT NULL) AND ${IS_KEPT}`;
const HEADING = `c.id, coalesce(d.supplier, c.merchant) AS supplier, coalesce(d.number, c.number) AS number,
  coalesce(substr(d.arrived_at, 1, 10), d.date, c.date) AS date, coalesce(d.state, 'open') AS state`;

export interface Heading {
  id: number;
  supplier: string | null;
  number: string | null;
  /** The day of arrival, or else the note's. */
  date: string | null;
  state: DeliveryState;
}

/** Those still to be signed first, then the newest. */
export function listDeliveries(
  library: Library,
): (Heading & { checker: string | null; lineCount: number; held: number })[] {
  const count = (condition: string) =>
    `(SELECT count(*) FROM delivery_lines WHERE document_id = c.id AND is_removed = 0 AND ${condition})`;
  return library
    .sql<Heading & { checker: string | null; lineCount: number; held: number }>(
      `SELECT ${HEADING}, checker, ${count("result = 'onHold'")} AS held,
         iif(d.state = 'signed', ${count("1")}, (SELECT count(*) FROM current_items WHERE document_id = c.id) + ${count("line < 0")}) AS lineCount
       FROM ${DELIVERIES} WHERE ${IS_DELIVERY} ORDER BY d.state IS 'signed', 4 DESC, c.id DESC`,
    )
    .all();
}

/** None until somebody is on the staff list: a bookkeeper's shipping notes wait for no signature. */
export function countUnsigned(library: Library): number {
  if (!library.sql("SELECT 1 FROM staff").get()) return 0;
  return library.ids(`SELECT count(*) FROM ${DELIVERIES} WHERE ${IS_DELIVERY} AND d.state IS NOT 'signed'`)[0] ?? 0;
}

/** From the surest to the least. `text` is a note that prints the lot outside any line that was read. */
const CLOSENESS = ["same", "lookAlike", "part", "text"] as const;
/** A shorter piece of a lot is in too many others. */
const SHORTEST_PART = 4;

export interface RecallHit extends Heading {
  closeness: (typeof CLOSENESS)[number];
  /** The lot that answered, which may be the note's or a pack's and not the record's. */
  found: string | null;
  line: Omit<DeliveryLine, "printed"> | null;
}

function closenessOf(lot: string, wanted: string): RecallHit["closeness"] | undefined {
  const [key, wantedKey] = [lotKey(lot), lotKey(wanted)];
  if (key === wantedKey) return compactIdentifier(lot) === compactIdentifier(wanted) ? "same" : "lookAlike";
  return wantedKey.length >= SHORTEST_PART && key.includes(wantedKey) ? "part" : undefined;
}

function hitsIn(library: Library, heading: Heading, wanted: string): RecallHit[] {
  const { lines, scans }: Delivery = getDelivery(library, heading.id);
  const hit = (lots: (string | null | undefined)[], line: RecallHit["line"]): RecallHit[] =>
    lots
      .flatMap((found) => {
        const closeness = found ? closenessOf(found, wanted) : undefined;
        return found && closeness ? [{ ...heading, closeness, found, line }] : [];
      })
      .sort(byCloseness)
      .slice(0, 1);
  const packs = scans.filter(({ outcome }) => outcome !== "dismissed");
  const lotsOn = (number: number | null) => packs.filter(({ line }) => line === number).map(({ lot }) => lot);
  const outside = valuesOf(library, heading.id).items.filter(({ id }) => !lines.some(({ line }) => line === id));
  return [
    ...lines.flatMap(({ printed, ...line }) => hit([line.lot, printed.lot?.value, ...lotsOn(line.line)], line)),
    ...hit([...lotsOn(null), ...outside.map(({ cells }) => cells.lot?.value)], null),
  ];
}

const byCloseness = (a: RecallHit, b: RecallHit) => CLOSENESS.indexOf(a.closeness) - CLOSENESS.indexOf(b.closeness);

/** Every delivery that may hold the lot, signed or not, on a document of any kind. */
export function recall(library: Library, lot: string): RecallHit[] {
  const key = lotKey(lot);
  if (!key) return [];
  const isLong = key.length >= SHORTEST_PART;
  const headings = (condition: string, value: string) =>
    library
      .sql<Heading>(`SELECT ${HEADING} FROM ${DELIVERIES} WHERE ${IS_KEPT} AND ${condition} ORDER BY 4 DESC, c.id DESC`)
      .all(value);
  const inLots = headings(
    `c.id IN (SELECT document_id FROM (${LOTS}) WHERE ${isLong ? "instr(lot_key, ?)" : "lot_key = ?"})`,
    key,
  );
  const hits = inLots.flatMap((heading) => hitsIn(library, heading, lot));
  const expression = isLong ? searchExpression(`"${lot.replaceAll('"', "")}"`) : undefined;
  const inText = expression
    ? headings("c.kind <> 'receipt' AND c.id IN (SELECT rowid FROM search WHERE search MATCH ?)", expression)
    : [];
  const found = new Set(hits.map(({ id }) => id));
  const mentions = inText
    .filter(({ id }) => !found.has(id))
    .map((heading): RecallHit => ({ ...heading, closeness: "text", found: null, line: null }));
  return [...hits, ...mentions].sort(byCloseness);
}

export interface Stock extends Heading, Pick<DeliveryLine, "line" | "name" | "strength" | "lot" | "result"> {
  expiry: string;
  quantity: string | null;
  isConfirmed: boolean;
  stock: StockEnd | null;
}

/** What is on the shelves or on hold, soonest first. With `isEnded`, what was used up or returned. */
export function expiryList(library: Library, isEnded = false): Stock[] {
  type Row = Omit<Stock, "quantity" | "isConfirmed"> & Pick<DeliveryLine, "accepted" | "delivered" | "expiryCheck">;
  const rows = library.sql<Row>(
    `SELECT ${HEADING}, line, name, strength, lot, expiry, delivered, accepted, result, expiry_check AS expiryCheck, stock
     FROM (
       SELECT document_id, line, name, strength, lot, expiry, delivered, accepted, result, expiry_check, stock
       FROM delivery_lines WHERE is_removed = 0
       UNION ALL
       SELECT document_id, row_id, name, NULL, lot, expiry, quantity, NULL, NULL, NULL, NULL FROM current_items i
       WHERE document_id IN (SELECT id FROM current_documents WHERE kind = 'shippingNote' UNION SELECT document_id FROM deliveries)
         AND NOT EXISTS (SELECT 1 FROM delivery_lines WHERE document_id = i.document_id AND line = i.row_id)
     ) l JOIN current_documents c ON c.id = l.document_id LEFT JOIN deliveries d ON d.document_id = c.id
     WHERE ${IS_KEPT} AND expiry IS NOT NULL AND result IS NOT 'rejected' AND (stock IS NOT NULL) = ?`,
  );
  return rows
    .all(Number(isEnded))
    .filter(({ expiry }) => isDateOrMonth(expiry))
    .map(({ accepted, delivered, expiryCheck, ...row }) => ({
      ...row,
      quantity: row.result === "onHold" ? delivered : acceptedOf({ accepted, delivered, result: row.result }),
      isConfirmed: expiryCheck !== null,
    }))
    .filter(({ quantity }) => quantity === null || !isZero(quantity))
    .sort((a, b) => Date.parse(lastDayOf(a.expiry)) - Date.parse(lastDayOf(b.expiry)));
}
