// Decides which item each line of a column belongs to. Cells may wrap, be set at the top or in the middle of their
// row, or be merged over several items.
import { middleY, segmentAt } from "../../text/print.ts";
import { maxBy } from "../paper.ts";
import type { Piece } from "./columns.ts";

export const levelOf = (piece: Piece): number => middleY(segmentAt(piece).rect);

const MAX_LINES = 8;
const MAX_MERGED = 4;
/** Costs are in line heights of misplacement. */
const STRAY_COST = 1.5;
const EMPTY_COST = 0.5;
const MERGE_COST = 0.3;
/** For each line fewer than its headings promise. */
const SIZE_COST = 0.3;
/** Lines further apart than this are seldom one cell. */
const LINE_PITCH = 1.9;

interface Partition {
  cost: number;
  cell?: { from: number; to: number; first: number; last: number };
  previous?: Partition;
}

/** Dynamic programming over how many lines and how many items have been dealt with. */
function partition(lines: number[], anchors: number[], isCentred: boolean, usual: number): Partition {
  const table = anchors.map(() => new Map<number, Partition>()).concat(new Map());
  table[0]?.set(0, { cost: 0 });
  const offer = (items: number, used: number, next: Partition) => {
    const states = table[items] as Map<number, Partition>;
    if (next.cost < (states.get(used)?.cost ?? Infinity)) states.set(used, next);
  };
  for (const [first, states] of table.entries()) {
    const [anchor = Infinity, following = Infinity] = [anchors[first], anchors[first + 1]];
    for (let from = Math.min(...states.keys()); from <= lines.length; from++) {
      const previous = states.get(from);
      if (!previous) continue;
      const top = lines[from] ?? Infinity;
      if (from < lines.length && top < anchor) offer(first, from + 1, { cost: previous.cost + STRAY_COST, previous });
      if (first === anchors.length) continue;
      offer(first + 1, from, { cost: previous.cost + EMPTY_COST, previous });
      let gaps = 0;
      for (let to = from + 1; to <= Math.min(lines.length, from + MAX_LINES) && top < following + MAX_LINES; to++) {
        const bottom = lines[to - 1] as number;
        if (to > from + 1) gaps += Math.max(0, bottom - (lines[to - 2] as number) - LINE_PITCH);
        for (let last = first; last < Math.min(anchors.length, first + (isCentred ? MAX_MERGED : 1)); last++) {
          const off = isCentred ? (top + bottom - anchor - (anchors[last] as number)) / 2 : top - anchor;
          const overrun = Math.max(0, bottom + 0.5 - (anchors[last + 1] ?? Infinity));
          const cost =
            previous.cost +
            Math.abs(off) +
            gaps +
            2 * overrun +
            MERGE_COST * (last - first) +
            SIZE_COST * Math.max(0, usual - (to - from));
          if (Math.abs(off) < 3) offer(last + 1, to, { cost, cell: { from, to, first, last }, previous });
        }
      }
    }
  }
  return table.at(-1)?.get(lines.length) ?? { cost: Infinity };
}

/**
 * For each anchor, the lines of its cell. `offset` is how far this column's heading lies below that of the anchors:
 * where each item takes two rows, so do the headings. `usual` is how many headings the column has.
 */
export function cellsOf(pieces: Piece[], anchors: Piece[], offset: number, usual: number, height: number): Piece[][] {
  const levels = anchors.map((anchor) => levelOf(anchor) / height);
  const shifts = Math.abs(offset) > height / 3 ? [0, offset] : [0];
  const partitions = shifts.flatMap((shift) =>
    [false, true].map((isCentred) =>
      partition(
        pieces.map((piece) => (levelOf(piece) - shift) / height),
        levels,
        isCentred,
        usual,
      ),
    ),
  );
  const cells: Piece[][] = anchors.map(() => []);
  for (let step = maxBy(partitions, ({ cost }) => -cost); step; step = step.previous) {
    if (step.cell) cells.fill(pieces.slice(step.cell.from, step.cell.to), step.cell.first, step.cell.last + 1);
  }
  return cells;
}
