// On curled paper the figures may belong to the labels half a row, or a whole row, above or below them.
import type { Fields, Item } from "../../domain/document.ts";
import { maxBy } from "../../domain/statistics.ts";
import { doubted, type Paper } from "../fields/paper.ts";
import { isTillRoll } from "../text/shape.ts";

interface Attempt {
  paper: Paper;
  fields: Fields;
  items: Item[];
  isTaxComplete: boolean;
  score: number;
}

/** In line heights across the paper. */
const TILTS = [-0.75, 0.75];
const STEEP_TILTS = [-1.4, 1.4];
/** In log-odds. */
const TILT_COST = 2.5;

const nameless = ({ items }: Attempt) => items.filter(({ name, total }) => total && !name).length;
const amounts = ({ items }: Attempt) => items.flatMap(({ total }) => total?.value ?? []).join();

/** The first reading, unless the rows at another tilt make better sense. */
export function bestAligned<T extends Attempt>(first: T, readAt: (tilt: number) => T): T {
  const { total, tax } = first.fields;
  if (!isTillRoll(first.paper) || first.paper.rows.some(({ sheet }) => sheet.source === "digital")) return first;
  const isSettled =
    total?.reason === "tipMayBeWritten" ||
    (total?.state === "proven" && (first.isTaxComplete || tax?.state === "proven"));
  if (isSettled) {
    // The sums come out however amounts are paired with names, so only an amount without a name shows a slip.
    const others = nameless(first) > 0 ? TILTS.map(readAt) : [];
    const named = others.find((other) => nameless(other) < nameless(first) && amounts(other) === amounts(first));
    return named ? { ...first, items: named.items } : first;
  }
  const bestAt = (tilts: number[]) =>
    maxBy(
      tilts
        .map(readAt)
        .filter(({ fields, score }) => fields.total?.state === "proven" && score > first.score + TILT_COST),
      ({ score }) => score,
    );
  const tilted = bestAt(TILTS);
  if (tilted || (total && total.state !== "doubtful")) return tilted ?? first;
  // Moving every figure by a whole row can make a wrong bill add up, so that proves nothing.
  const steep = bestAt(STEEP_TILTS);
  return steep?.fields.total
    ? { ...steep, fields: { ...steep.fields, total: doubted(steep.fields.total, "unclearLabel") } }
    : first;
}
