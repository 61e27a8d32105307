// A delivery's acceptance record, and the rules that it must meet to be signed.
import { addDays, lastDayOf } from "./dates.ts";
import type { Field } from "./document.ts";
import { compare, isZero } from "./money.ts";

export const DELIVERY_FIELDS = [
  "supplier",
  "number",
  "date",
  "arrivedAt",
  "orderNumber",
  "temperature",
  "seal",
] as const;
export type DeliveryField = (typeof DELIVERY_FIELDS)[number];

/** What the note says of the product. */
export const PRODUCT_FIELDS = [
  "name",
  "form",
  "strength",
  "manufacturer",
  "holder",
  "approval",
  "code",
  "unit",
] as const;
export const LINE_FIELDS = [
  ...PRODUCT_FIELDS,
  "lot",
  "made",
  "expiry",
  "ordered",
  "delivered",
  "accepted",
  "result",
  "reason",
  "action",
] as const;
export type LineField = (typeof LINE_FIELDS)[number];

export const CHECKED_FIELDS = ["lot", "expiry"] as const;
export type CheckedField = (typeof CHECKED_FIELDS)[number];

/** How a value was confirmed: against the note's picture, by typing it, by a pack that agrees, or by taking the pack's. */
export type CheckMethod = "eye" | "typed" | "scan" | "pack";

export const RESULTS = ["accepted", "onHold", "rejected"] as const;
export const SEALS = ["present", "absent"] as const;
export const STOCK_ENDS = ["usedUp", "returned"] as const;
export type StockEnd = (typeof STOCK_ENDS)[number];

export interface DeliveryLine extends Record<LineField, string | null> {
  line: number;
  lotCheck: CheckMethod | null;
  expiryCheck: CheckMethod | null;
  stock: StockEnd | null;
  /** The note's own lot and expiry, with their boxes. A line that the clerk added has none. */
  printed: Partial<Record<CheckedField, Field>>;
}

export const DECISIONS = ["pack", "note", "ownLine", "dismissed"] as const;
export type Decision = (typeof DECISIONS)[number];

export interface Scan {
  id: number;
  line: number | null;
  text: string;
  /** `differs` awaits a decision, which then takes its place. */
  outcome: "agrees" | "differs" | "trace" | Decision;
  product: string | null;
  lot: string | null;
  expiry: string | null;
  noteLot: string | null;
  noteExpiry: string | null;
}

/** `amending` is a signed record that has been unlocked, for a reason, and must be signed again. */
export type DeliveryState = "open" | "signed" | "amending";

export interface Delivery extends Record<DeliveryField, string | null> {
  id: number;
  state: DeliveryState;
  checker: string | null;
  signedAt: string | null;
  lines: DeliveryLine[];
  scans: Scan[];
}

export type DeliveryChange =
  | { op: "field"; name: DeliveryField; value: string | null }
  | { op: "cell"; line: number; name: LineField; value: string | null }
  | { op: "confirm"; line: number; name: CheckedField; value: string | null }
  | { op: "unconfirm"; line: number; name: CheckedField }
  | { op: "split"; line: number }
  | { op: "add" }
  | { op: "remove"; line: number }
  | { op: "decide"; scan: number; decision: Decision; line?: number }
  | { op: "sign" }
  | { op: "unlock"; reason: string };

export type ShelfLife = "expired" | "shortDated";

/** Medicine that expires in March is good through March. */
export function shelfLifeOf(expiry: string | null, on: string, shortDays: number): ShelfLife | null {
  if (!expiry) return null;
  if (lastDayOf(expiry) < on) return "expired";
  return lastDayOf(expiry) < addDays(on, shortDays) ? "shortDated" : null;
}

/** Until the clerk says otherwise, all that was delivered is accepted, and nothing that is held or refused. */
export function acceptedOf({
  accepted,
  delivered,
  result,
}: Pick<DeliveryLine, "accepted" | "delivered" | "result">): string | null {
  return accepted ?? ((result ?? "accepted") === "accepted" ? delivered : "0");
}

export type Problem =
  | "noLines"
  | "noSupplier"
  | "noArrival"
  | "undecidedScan"
  | "unconfirmed"
  | "noName"
  | "noQuantity"
  | "tooManyAccepted"
  | "noReason"
  | "expiredAccepted"
  | "madeAfterExpiry";

function lineProblem(line: DeliveryLine, arrival: string): Problem | undefined {
  const { result, delivered, reason, expiry, made } = line;
  const accepted = acceptedOf(line);
  if (!line.lotCheck || !line.expiryCheck) return "unconfirmed";
  if (!line.name) return "noName";
  if (!delivered || !accepted) return "noQuantity";
  if (compare(accepted, delivered) > 0 || (result === "rejected" && !isZero(accepted))) return "tooManyAccepted";
  if (made && expiry && made > lastDayOf(expiry)) return "madeAfterExpiry";
  if (reason) return undefined;
  if ((result ?? "accepted") !== "accepted" || compare(accepted, delivered) < 0) return "noReason";
  return arrival && shelfLifeOf(expiry, arrival, 0) ? "expiredAccepted" : undefined;
}

/** What stands in the way of signing. `position` counts the lines from 1. */
export function problemsOf({ lines, scans, arrivedAt, supplier }: Delivery): { problem: Problem; position?: number }[] {
  const whole: (Problem | false)[] = [
    lines.length === 0 && "noLines",
    !supplier && "noSupplier",
    !arrivedAt && "noArrival",
    scans.some(({ outcome }) => outcome === "differs") && "undecidedScan",
  ];
  const own = lines.flatMap((line, index) => {
    const problem = lineProblem(line, arrivedAt?.slice(0, 10) ?? "");
    return problem ? [{ problem, position: index + 1 }] : [];
  });
  return [...whole.flatMap((problem) => (problem ? [{ problem }] : [])), ...own];
}
