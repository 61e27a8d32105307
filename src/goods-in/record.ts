// Reading and writing one delivery's record. A line follows the note until it is first touched, and is then a copy.
import { isDateOrMonth } from "../domain/dates.ts";
import type { Item } from "../domain/document.ts";
import { Failure } from "../domain/failure.ts";
import { type Delivery, type DeliveryLine, LINE_FIELDS, PRODUCT_FIELDS, type Scan } from "../domain/goods-in.ts";
import { isAmount } from "../domain/money.ts";
import { keepRows } from "../library/edits.ts";
import { notFound } from "../library/errors.ts";
import { appendHistory, type Description, differences } from "../library/history.ts";
import type { Library } from "../library/library.ts";
import { lotKey } from "../library/search.ts";
import { valuesOf } from "../library/values.ts";

export interface PlacedLine extends DeliveryLine {
  rowId: number | null;
  position: number;
}

export interface StoredDelivery extends Delivery {
  lines: PlacedLine[];
}

const OWN_COLUMNS =
  "lot_check AS lotCheck, expiry_check AS expiryCheck, stock, row_id AS rowId, position, is_removed AS isRemoved";
const UNTOUCHED = {
  state: "open",
  arrivedAt: null,
  orderNumber: null,
  temperature: null,
  seal: null,
  checker: null,
  signedAt: null,
} as const;

function lineFrom(line: number, rowId: number | null, position: number, cells: Item = {}): PlacedLine {
  const read = (name: keyof Item, isValid = (_: string) => true) =>
    cells[name]?.value && isValid(cells[name].value) ? cells[name].value : null;
  return {
    ...(Object.fromEntries(LINE_FIELDS.map((name) => [name, null])) as Record<(typeof LINE_FIELDS)[number], null>),
    ...Object.fromEntries(PRODUCT_FIELDS.map((name) => [name, read(name)])),
    ...{
      lot: read("lot"),
      made: read("made", isDateOrMonth),
      expiry: read("expiry", isDateOrMonth),
      delivered: read("quantity", isAmount),
    },
    ...{
      line,
      rowId,
      position,
      lotCheck: null,
      expiryCheck: null,
      stock: null,
      printed: { lot: cells.lot, expiry: cells.expiry },
    },
  };
}

export function getDelivery(library: Library, id: number): StoredDelivery {
  const { fields, items } = valuesOf(library, id);
  const head = library
    .sql<Omit<Delivery, "id" | "lines" | "scans">>(
      `SELECT state, supplier, number, date, arrived_at AS arrivedAt, order_number AS orderNumber, temperature, seal, checker,
         signed_at AS signedAt FROM deliveries WHERE document_id = ?`,
    )
    .get(id);
  const stored = library
    .sql<PlacedLine & { isRemoved: number }>(
      `SELECT line, ${LINE_FIELDS.join()}, ${OWN_COLUMNS} FROM delivery_lines WHERE document_id = ? ORDER BY line DESC`,
    )
    .all(id);
  const fromNote = items.map((row, position) => lineFrom(row.id, row.id, position, row.cells));
  const isSigned = head?.state === "signed";
  const untouched = isSigned ? [] : fromNote.filter(({ line }) => !stored.some((other) => other.line === line));
  const touched = stored.flatMap(({ isRemoved, ...line }) =>
    isRemoved ? [] : [{ ...line, printed: fromNote.find((row) => row.line === line.line)?.printed ?? {} }],
  );
  const noted = (name: "merchant" | "number" | "date") => (isSigned ? null : fields[name]?.value || null);
  const scans = library.sql<Scan>(
    "SELECT id, line, text, outcome, product, lot, expiry, note_lot AS noteLot, note_expiry AS noteExpiry FROM delivery_scans WHERE document_id = ? ORDER BY id",
  );
  return {
    ...(head ?? UNTOUCHED),
    id,
    supplier: head?.supplier ?? noted("merchant"),
    number: head?.number ?? noted("number"),
    date: head?.date ?? noted("date"),
    lines: [...untouched, ...touched].sort((a, b) => a.position - b.position),
    scans: scans.all(id),
  };
}

export function lineOf({ lines }: StoredDelivery, line: number): PlacedLine {
  const found = lines.find((each) => each.line === line);
  if (!found) throw notFound("line");
  return found;
}

export function saveLine(library: Library, id: number, { printed: _, ...line }: PlacedLine, isRemoved = false): void {
  library
    .sql(
      `INSERT OR REPLACE INTO delivery_lines (document_id, is_removed, lot_key, line, row_id, position, lot_check, expiry_check, stock, ${LINE_FIELDS.join()})
       VALUES (?, ?, ?, @line, @rowId, @position, @lotCheck, @expiryCheck, @stock, ${LINE_FIELDS.map((name) => `@${name}`).join()})`,
    )
    .run(id, Number(isRemoved), line.lot && lotKey(line.lot), line);
}

/** A line of the clerk's own: more of the product on `like`, or else another product. */
export function newLine(library: Library, { id, lines }: StoredDelivery, like?: PlacedLine): PlacedLine {
  const [lowest = 0] = library.ids(
    "SELECT min(0, coalesce(min(line), 0)) FROM delivery_lines WHERE document_id = ?",
    id,
  );
  const blank = lineFrom(lowest - 1, like?.rowId ?? null, like?.position ?? (lines.at(-1)?.position ?? 0) + 1);
  return { ...blank, ...Object.fromEntries(PRODUCT_FIELDS.map((name) => [name, like?.[name] ?? null])) };
}

/** Lines are named by their id, which a removal or a split does not shift. */
function describe({ id: _, lines, scans, ...head }: StoredDelivery): Description {
  const ofLines = lines.flatMap((line) =>
    [...LINE_FIELDS, "lotCheck" as const, "expiryCheck" as const, "stock" as const].map((name) => [
      `line.${line.line}.${name}`,
      line[name],
    ]),
  );
  const ofScans = scans.map(({ id, outcome, lot, expiry, text }) => [
    `scan.${id}.${outcome}`,
    lot ? `${lot} ${expiry ?? ""}`.trim() : text,
  ]);
  return { ...head, ...Object.fromEntries([...ofLines, ...ofScans]) };
}

interface Change {
  by: string;
  action?: string;
  reason?: string;
  /** For what may still happen to a signed delivery: its unlocking, and the end of its stock. */
  ignoresLock?: boolean;
}

/** Every write goes through here. There is no undo, which could take back a signature without a reason. */
export function changeRecord<Result>(
  library: Library,
  id: number,
  change: Change,
  work: (record: StoredDelivery) => Result,
): Result {
  return library.write(() => {
    const checker = library.sql<{ name: string }>("SELECT name FROM staff WHERE name = ?").get(change.by);
    if (!checker) throw new Failure("noChecker", "Choose who is checking, from the staff list.");
    const before = getDelivery(library, id);
    if (before.state === "signed" && !change.ignoresLock) {
      throw new Failure("deliveryLocked", "This delivery is signed off. Unlock it, with a reason, to change it.");
    }
    library.sql("INSERT OR IGNORE INTO deliveries (document_id) VALUES (?)").run(id);
    keepRows(library, id, "items");
    const result = work(before);
    const details = differences(describe(before), describe(getDelivery(library, id)));
    if (change.reason) details.push({ subject: "why", before: null, after: change.reason });
    if (details.length > 0) appendHistory(library, change.action ?? "goodsIn", id, details, checker.name);
    return result;
  });
}
