// Decides which item each line of a column belongs to. Cells may wrap, be set at the top or in the middle of their
// row, or be merged over several items.

import { maxBy } from "../../../domain/statistics.ts";
import { middleY, segmentAt } from "../../text/print.ts";
import type { Anchors } from "./anchors.ts";
import { fitOf } from "./cells.ts";
import type { Piece } from "./columns.ts";
import type { Column, Content } from "./headings.ts";

export const levelOf = (piece: Piece): number => middleY(segmentAt(piece).rect);

const OWN_TO_A_LOT: Content[] = ["lot", "made", "expiry", "quantity", "total"];
const MAX_LINES = 8;
const MAX_MERGED = 4;
/** Costs are in line heights of misplacement. */
const STRAY_COST = 1.5;
const EMPTY_COST = 0.5;
const MERGE_COST = 0.4;
/** For each line fewer than its headings promise. */
const SIZE_COST = 0.12;
/** Lines further apart than this are seldom one cell. */
const LINE_PITCH = 1.9;

interface Partition {
  cost: number;
  cell?: { from: number; to: number; first: number; last: number };
  previous?: Partition;
}

/** How many lines a cell of the column should have, and whether one may stand for several items. */
interface Shape {
  usual: number;
  merges: boolean;
}

/** Dynamic programming over how many lines and items have been dealt with. `place` is 0 for cells set at the top, 1 at the foot. */
function partition(lines: number[], anchors: number[], place: number, { usual, merges }: Shape): Partition {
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
        for (
          let last = first;
          last < Math.min(anchors.length, first + (place === 0.5 && merges ? MAX_MERGED : 1));
          last++
        ) {
          const off = (1 - place) * (top - anchor) + place * (bottom - (anchors[last] as number));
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

/** For each anchor, the lines of its cell. Where each item takes two rows, so do the headings, and they show how. */
export function cellsOf(pieces: Piece[], column: Column, anchors: Anchors, height: number): Piece[][] {
  const levels = anchors.levels.map((level) => level / height);
  const shape = {
    usual: column.contents.length,
    merges: !column.contents.some((content) => OWN_TO_A_LOT.includes(content)),
  };
  const offset = middleY(column.rect) - middleY(anchors.column.rect);
  const shifts = Math.abs(offset) > height / 3 ? [0, offset] : [0];
  const partitions = shifts.flatMap((shift) =>
    [0, 0.5, 1].map((place) =>
      partition(
        pieces.map((piece) => (levelOf(piece) - shift) / height),
        levels,
        place,
        shape,
      ),
    ),
  );
  const ways = partitions.map((last) => {
    const cells: Piece[][] = levels.map(() => []);
    for (let step: Partition | undefined = last; step; step = step.previous) {
      if (step.cell) cells.fill(pieces.slice(step.cell.from, step.cell.to), step.cell.first, step.cell.last + 1);
    }
    // Evenly spaced lines can be dealt a line too high or too low, and only what they say tells.
    const fit =
      column.contents.length > 1 || column.contents[0] === "manufacturer"
        ? cells.reduce((total, cell) => total + fitOf(cell, column.contents), 0)
        : 0;
    return { cells, worth: fit - last.cost };
  });
  return maxBy(ways, ({ worth }) => worth)?.cells ?? [];
}
