// Deals a table's print out to its columns, cutting a segment that runs across two.
import { maxBy } from "../../../domain/statistics.ts";
import {
  type Glyph,
  glyphsOf,
  middleX,
  type Row,
  rectOf,
  type Segment,
  type Span,
  sharedWidth,
  textOf,
  trim,
} from "../../text/print.ts";
import type { Column } from "./headings.ts";

/** The part of one row that lies in one column. */
export interface Piece extends Span {
  /** True when an end of it was cut from its neighbour with no space to show where. */
  isCut: boolean;
}

const isWordy = ({ contents }: Column) => contents.includes("name") || contents.includes("manufacturer");

/** The middle of the widest stretch between two headings that the least print crosses. */
function gutterBetween(a: Column, b: Column, segments: Segment[], height: number): number {
  const [from, to] = [middleX(a.rect), middleX(b.rect)];
  // Boxes are a little wider than their ink, so neighbours overlap.
  const inks = [a, b, ...segments]
    .map(({ rect }) => [rect.left + height / 4, rect.right - height / 4] as const)
    .filter(([left, right]) => right > from && left < to);
  const edges = [...new Set([from, to, ...inks.flat().filter((x) => x > from && x < to)])].sort((p, q) => p - q);
  const stretches = edges.slice(1).map((right, index) => {
    const left = edges[index] as number;
    const x = (left + right) / 2;
    const crossings = inks.filter(([start, end]) => start < x && x < end).length;
    // Print that runs across is a column of words that has filled up to its neighbour.
    const edge =
      isWordy(a) === isWordy(b) ? x : isWordy(a) ? Math.max(x, right - height / 2) : Math.min(x, left + height / 2);
    return { x: crossings > 0 ? edge : x, width: right - left, crossings };
  });
  const outside = (x: number) => Math.max(0, a.rect.right - x, x - b.rect.left) / height;
  // Short names can all end before the heading that is centred over them, and still are not the column before.
  const losesNames = (x: number) =>
    b.contents.includes("name") && !segments.some(({ rect }) => middleX(rect) > x && rect.left < b.rect.right);
  return (
    maxBy(
      stretches,
      ({ x, width, crossings }) => Math.min(0.9, width / (8 * height)) - crossings - outside(x) - Number(losesNames(x)),
    )?.x ?? from
  );
}

/** Forms carry the printer's mark and the name of the copy up their margins. */
function isSideways({ line }: Segment): boolean {
  const [[left, top], [right, bottom]] = line.quad;
  return Math.abs(bottom - top) > Math.abs(right - left);
}

const classOf = (glyph: Glyph | undefined) => (/\p{Script=Han}/u.test(glyph?.character.text ?? "") ? "han" : "other");

/** Where in a span the next column starts, if it does: at a space or a change of script near the gutter. */
function cutAt(
  span: Span,
  x: number,
  height: number,
  isAtSpaceOnly: boolean,
): { at: number; isCut: boolean } | undefined {
  const glyphs = glyphsOf(span);
  const options = glyphs.slice(1).map((glyph, index) => {
    const before = glyphs[index] as Glyph;
    const isSpace = before.character.text === " ";
    const isSeam = isSpace || classOf(before) !== classOf(glyph) || glyph.left - before.right > height / 2;
    const distance = Math.max(0, before.right - x, x - glyph.left, 0) / height;
    const near = isSpace ? Math.max(0, before.left - x, x - glyph.left) / height : distance;
    return { at: span.start + index + 1, isCut: !isSeam, isSpace, cost: near + (isSpace ? 0 : isSeam ? 0.5 : 1.3) };
  });
  const best = maxBy(options, ({ cost }) => -cost);
  return best && best.cost < 2.2 && (best.isSpace || !isAtSpaceOnly) ? best : undefined;
}

/** For each column, its pieces from top to bottom. */
export function piecesByColumn(rows: Row[], columns: Column[], height: number): Piece[][] {
  const segments = rows.flatMap((row) => row.segments);
  const gutters = columns
    .slice(1)
    .map((column, index) => gutterBetween(columns[index] as Column, column, segments, height));
  const [first, last] = [columns[0] as Column, columns.at(-1) as Column];
  const pieces: Piece[][] = columns.map(() => []);
  const put = (span: Span, isCut: boolean, x = middleX(rectOf(span))) => {
    const piece = { ...trim(span, /[\s|]/), isCut };
    const column = pieces[gutters.filter((gutter) => gutter < x).length] as Piece[];
    const previous = column.at(-1);
    if (piece.start === piece.end) return;
    if (previous?.row === piece.row) previous.end = piece.end;
    else column.push(piece);
  };
  for (const segment of segments) {
    const isStray = !/\d/.test(textOf(segment)) && textOf(segment).length <= 2;
    const margin = isStray && isWordy(first) && first.rect.right - first.rect.left > 5 * height ? 0 : 2 * height;
    const isInLine = () =>
      /\d/.test(textOf(segment)) &&
      segments.some((other) => /^[\d.,]{2,}$/.test(textOf(other)) && sharedWidth(other.rect, segment.rect) > 0);
    const isInMargin =
      (segment.rect.right < first.rect.left - margin || segment.rect.left > last.rect.right + height) && !isInLine();
    const isUpright = segment.height > 1.6 * height && segment.rect.right - segment.rect.left < 1.2 * segment.height;
    if (
      (isInMargin && (isStray || textOf(segment).length === 1) && !/^\p{Script=Han}{2}$/u.test(textOf(segment))) ||
      isUpright ||
      isSideways(segment)
    )
      continue;
    const crossed = gutters.filter(
      (x) => x > segment.rect.left + 0.25 * height && x < segment.rect.right - 0.25 * height,
    );
    const isProse = (textOf(segment).match(/\p{Ll}{2,}/gu)?.length ?? 0) >= 3;
    const opensIn = columns[gutters.filter((x) => x < segment.rect.left + height).length] as Column;
    // Sentences that start outside the columns of words are the foot of the page.
    if (isProse && crossed.length > 0 && !isWordy(opensIn) && !/\d/.test(textOf(segment))) continue;
    // A remark under an item runs on across the columns, which are empty beside it.
    if (
      crossed.length > 0 &&
      segment.row.segments.length === 1 &&
      !/\d[.,]\d\d$/.test(textOf(segment)) &&
      (isProse || textOf(segment).includes(":"))
    ) {
      put(segment, false, segment.rect.left + height);
      continue;
    }
    let [rest, wasCut]: [Span, boolean] = [segment, false];
    for (const x of crossed) {
      const isAtEdge = Math.min(x - segment.rect.left, segment.rect.right - x) < 0.7 * height;
      const cut = cutAt(rest, x, height, isProse || isAtEdge);
      if (!cut) continue;
      put({ ...rest, end: cut.at }, wasCut || cut.isCut);
      [rest, wasCut] = [{ ...rest, start: cut.at }, cut.isCut];
    }
    put(rest, wasCut);
  }
  return pieces;
}
