// A scanned pack finds its line. Only a pack that says exactly what the line says confirms it.
import { Failure } from "../domain/failure.ts";
import type { DeliveryChange, Scan } from "../domain/goods-in.ts";
import { type Code, type Pack, readCode } from "../domain/gs1.ts";
import { notFound } from "../library/errors.ts";
import type { Library } from "../library/library.ts";
import { lotKey } from "../library/search.ts";
import { likeness } from "../library/similarity.ts";
import { changeRecord, lineOf, newLine, type PlacedLine, type StoredDelivery, saveLine } from "./record.ts";

/** The digits of a traceability code that name its product. */
const TRACE_PRODUCT_DIGITS = 7;
/** A lot this like the pack's is probably the same one, misread or misprinted. */
const NEAR_LOT = 0.7;

/** Caps Lock turns a keyboard scanner's letters over. */
const isSameLot = (a?: string | null, b?: string | null) => Boolean(a && b && a.toUpperCase() === b.toUpperCase());
/** A month agrees with any of its days. */
const isSameExpiry = (a?: string | null, b?: string | null) => Boolean(a && b && (a.startsWith(b) || b.startsWith(a)));

const isAsScanned = (line: PlacedLine, { lot, expiry }: Pack | Scan) =>
  isSameLot(line.lot, lot) && (!expiry || isSameExpiry(line.expiry, expiry));

function packIn(code: Code & { kind: "pack" }, { lines }: StoredDelivery): Pack & { lot: string } {
  const { pack, others } = code;
  const isOnNote = ({ lot }: Pack) => lines.some((line) => lot && line.lot && lotKey(line.lot) === lotKey(lot));
  const isWhole = pack?.lot !== undefined && pack.expiry !== undefined;
  if (!pack || (others.length > 0 && (!isWhole || (!isOnNote(pack) && others.some(isOnNote))))) {
    const fix = "Set the scanner to send the GS character, or use the camera.";
    throw new Failure(
      "scanAmbiguous",
      `The code came without its separators, so it is unclear where the lot ends. ${fix}`,
    );
  }
  if (!pack.lot)
    throw new Failure("scanWithoutLot", "This code names the product and no lot. Scan the square code on the pack.");
  return { ...pack, lot: pack.lot };
}

function lineFor(
  { lines, scans }: StoredDelivery,
  { product, lot, expiry }: Pack & { lot: string },
): PlacedLine | undefined {
  const productsOf = (line: PlacedLine) => [
    ...scans.flatMap((scan) =>
      scan.line === line.line && scan.product && scan.outcome !== "differs" && scan.outcome !== "dismissed"
        ? scan.product
        : [],
    ),
    ...(/^\d{13,14}$/.test(line.code ?? "") ? [line.code?.padStart(14, "0")] : []),
  ];
  const isProduct = (line: PlacedLine) => productsOf(line).includes(product);
  const score = (line: PlacedLine) => {
    const near = line.lot ? likeness(lotKey(line.lot), lotKey(lot)) : 0;
    const isOther = !isProduct(line) && productsOf(line).length > 0;
    if (isOther || !(near >= NEAR_LOT || isProduct(line))) return 0;
    const signs = [
      isSameLot(line.lot, lot),
      near === 1,
      isProduct(line),
      isSameExpiry(line.expiry, expiry),
      line.lotCheck !== "scan",
    ];
    return signs.reduce((sum, sign) => sum * 2 + Number(sign), 0) + near;
  };
  return lines.filter((line) => score(line) > 0).sort((a, b) => score(b) - score(a))[0];
}

function insert(library: Library, id: number, scan: Pick<Scan, "line" | "text" | "outcome"> & Pack): void {
  const { line, text, outcome, product, lot, expiry } = scan;
  library
    .sql(
      "INSERT INTO delivery_scans (document_id, line, text, outcome, product, lot, lot_key, expiry) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )
    .run(id, line, text, outcome, product, lot, lot && lotKey(lot), expiry);
}

export interface Scanned {
  outcome: "agrees" | "differs" | "trace" | "repeat";
  line: number | null;
}

/** `chosenLine` is where a traceability code goes if no earlier one names its product. */
export function scanPack(library: Library, id: number, by: string, text: string, chosenLine?: number): Scanned {
  const code = readCode(text);
  if (code.kind === "unknown")
    throw new Failure("scanUnknown", "This is no GS1, PPN or traceability code, or it was misread. Scan it again.");
  return changeRecord(library, id, { by }, (record): Scanned => {
    if (code.kind === "trace") {
      const earlier = record.scans.findLast(
        (scan) => scan.outcome === "trace" && scan.text.startsWith(text.slice(0, TRACE_PRODUCT_DIGITS)),
      );
      const [kin, chosen] = [earlier?.line, chosenLine].map((number) =>
        record.lines.find(({ line }) => line === number),
      );
      // One product in several lots has several lines, and only the clerk knows which this pack is of.
      const line = (kin && kin.name !== chosen?.name ? kin : chosen)?.line ?? null;
      const repeat = record.scans.find((scan) => scan.text === text);
      if (!repeat) insert(library, id, { line, text, outcome: "trace" });
      return repeat ? { outcome: "repeat", line: repeat.line } : { outcome: "trace", line };
    }
    const pack = packIn(code, record);
    const isSamePack = (scan: Scan) =>
      scan.product === pack.product && isSameLot(scan.lot, pack.lot) && scan.expiry === (pack.expiry ?? null);
    const pending = record.scans.find((scan) => scan.outcome === "differs" && isSamePack(scan));
    if (pending) return { outcome: "differs", line: pending.line };
    const line = lineFor(record, pack);
    const agrees = line && isAsScanned(line, pack);
    const outcome = agrees ? "agrees" : "differs";
    const decided = record.scans.find((scan) => scan.text === text);
    if (decided && !agrees && decided.outcome === "note") return { outcome: "repeat", line: decided.line };
    if (!decided) insert(library, id, { ...pack, line: line?.line ?? null, text, outcome });
    else if (!agrees || decided.outcome === "dismissed")
      library.sql("UPDATE delivery_scans SET outcome = ?, line = ? WHERE id = ?").run(outcome, line?.line, decided.id);
    if (agrees) {
      const method = (old: PlacedLine["lotCheck"]) => (old === "pack" ? old : "scan");
      saveLine(library, id, {
        ...line,
        lotCheck: method(line.lotCheck),
        expiryCheck: pack.expiry ? method(line.expiryCheck) : line.expiryCheck,
      });
    }
    return { outcome, line: line?.line ?? null };
  });
}

/** A difference that was only a misreading needs no decision once the line is corrected. */
export function settleScans(library: Library, { scans }: StoredDelivery, line: PlacedLine): void {
  for (const scan of scans.filter(
    (each) => each.outcome === "differs" && each.line === line.line && isAsScanned(line, each),
  )) {
    library.sql("UPDATE delivery_scans SET outcome = 'agrees' WHERE id = ?").run(scan.id);
  }
}

/** Whichever way it goes, the scan keeps the pack's values and the note's side by side. */
export function decide(library: Library, record: StoredDelivery, change: DeliveryChange & { op: "decide" }): void {
  const scan = record.scans.find(({ id, outcome }) => id === change.scan && outcome === "differs");
  if (!scan) throw notFound("scan");
  const number = change.line ?? scan.line;
  const line = number === null ? undefined : lineOf(record, number);
  const { decision } = change;
  if (!line && (decision === "pack" || decision === "note"))
    throw new Failure("invalid", "Choose the line that this pack belongs to.");
  const target = decision === "ownLine" ? newLine(library, record, line) : line;
  if (target && (decision === "pack" || decision === "ownLine")) {
    const expiry = scan.expiry ? { expiry: scan.expiry, expiryCheck: "pack" as const } : {};
    saveLine(library, record.id, { ...target, lot: scan.lot, lotCheck: "pack", ...expiry });
  }
  library
    .sql("UPDATE delivery_scans SET outcome = ?, line = ?, note_lot = ?, note_expiry = ? WHERE id = ?")
    .run(decision, target?.line, line?.lot, line?.expiry, scan.id);
}
