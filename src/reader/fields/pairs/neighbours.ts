// The nearest piece on each side of a piece, and how two pieces lie to one another, in line heights.
import { middleX, sharedWidth } from "../../text/print.ts";
import type { Piece } from "./pieces.ts";

/** How many rows up or down a neighbour is looked for: those of other columns may come between. */
const ROW_REACH = 6;

export type Neighbours = ReturnType<typeof neighboursIn>;

export function neighboursIn(byRow: Piece[][], unit: number) {
  const inRow = (piece: Piece, step: number) => {
    const pieces = byRow[piece.row.index] as Piece[];
    return pieces[pieces.indexOf(piece) + step];
  };
  const inColumn = (piece: Piece, step: number, rect = piece.rect) => {
    for (let rows = 1; rows <= ROW_REACH; rows++) {
      const found = byRow[piece.row.index + rows * step]?.find((other) => sharedWidth(other.rect, rect) > 0);
      if (found) return found.row.sheet === piece.row.sheet ? found : undefined;
    }
    return undefined;
  };
  return {
    left: (piece: Piece) => inRow(piece, -1),
    right: (piece: Piece) => inRow(piece, 1),
    above: (piece: Piece) => inColumn(piece, -1),
    /** `indent` also finds what starts that far to its right. */
    below: (piece: Piece, indent = 0) => inColumn(piece, 1, { ...piece.rect, right: piece.rect.right + indent * unit }),
    across: (left: Piece, right: Piece) => (right.rect.left - left.rect.right) / unit,
    down: (upper: Piece, lower: Piece) => (lower.rect.top - upper.rect.bottom) / unit,
    /** How far they are from sharing a left edge, a middle or a right edge. */
    offset: ({ rect: a }: Piece, { rect: b }: Piece) =>
      Math.min(Math.abs(a.left - b.left), Math.abs(middleX(a) - middleX(b)), Math.abs(a.right - b.right) + unit / 2) /
      unit,
  };
}
