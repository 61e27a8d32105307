// Where down a table its items stand.
import { maxBy } from "../../../domain/statistics.ts";
import { textOf } from "../../text/print.ts";
import type { Figures } from "../figures.ts";
import type { Piece } from "./columns.ts";
import type { Column, Content } from "./headings.ts";
import { levelOf } from "./records.ts";
import { figureIn, isNumeric, suits } from "./values.ts";

export interface Anchors {
  /** One for each item, from top to bottom. */
  levels: number[];
  /** The column that gave them. */
  column: Column;
}

/** Each has one line for an item. The last three may be merged over the lots of one product. */
const MARKERS: Content[] = ["quantity", "total", "lot", "unitPrice", "position", "unit"];
const MERGEABLE = MARKERS.slice(-3);

function levelsIn(content: Content, column: Column, pieces: Piece[], figures: Figures): number[] {
  const fitting = pieces.filter((piece) =>
    content === "position"
      ? /^\d{1,3}\.?$/.test(textOf(piece))
      : suits(content, textOf(piece)) > 0.5 && (!isNumeric(content) || figureIn([piece], figures)),
  );
  // Where quantity stands over price, every second number is a quantity.
  const alike = column.contents.filter(
    (other) =>
      other === content ||
      (isNumeric(content) && isNumeric(other)) ||
      fitting.every((piece) => suits(other, textOf(piece)) > 0.5),
  );
  return fitting.filter((_, at) => at % alike.length === alike.indexOf(content)).map(levelOf);
}

/** From the column that has a number for most items; where OCR missed one of those, the other columns fill in. */
export function anchorsOf(columns: Column[], pieces: Piece[][], figures: Figures, height: number): Anchors | undefined {
  const hasCounts = columns.some(({ contents }) => contents.includes("quantity"));
  const options = MARKERS.flatMap((content) =>
    columns.flatMap((column, index) => {
      const isStacked = column.contents.length > 1;
      if (!column.contents.includes(content) || (isStacked && !isNumeric(content) && hasCounts)) return [];
      const levels = levelsIn(content, column, pieces[index] ?? [], figures);
      const doubt = (isStacked ? 0.5 : 0) + (content === "quantity" || content === "total" ? 0 : 0.6);
      return levels.length > 0 ? [{ content, column, levels, isStacked, worth: levels.length - doubt }] : [];
    }),
  );
  const best = maxBy(
    options.filter(({ content }) => content !== "position" && content !== "unit"),
    ({ worth }) => worth,
  );
  if (!best) return undefined;
  const levels = best.levels.toSorted((a, b) => a - b);
  const pitch = Math.min(...levels.slice(1).map((level, index) => level - (levels[index] as number)));
  const distance = (level: number) => Math.min(...levels.map((other) => Math.abs(other - level)));
  for (const other of options.filter(({ isStacked }) => !isStacked)) {
    const isLevel = other.levels.filter((level) => distance(level) < height / 3).length >= best.levels.length / 2;
    const least = MERGEABLE.includes(other.content) ? 0.75 * pitch : 0.9 * height;
    if (isLevel) levels.push(...other.levels.filter((level) => distance(level) >= least));
  }
  return { levels: levels.sort((a, b) => a - b), column: best.column };
}
