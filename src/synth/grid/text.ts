// Breaks runs of text into words and lines.
import { type Extent, wordExtent } from "./measure.ts";
import type { Align, Marks, Node, Run } from "./nodes.ts";

/** Its pieces are kept on it once they are measured. */
type Text = Extract<Node, { kind: "text" }> & { pieces?: Piece[] };

interface Piece {
  text: string;
  run: Run;
  extent: Extent;
  /** The width of the space before it. */
  space: number;
  breaks: "never" | "may" | "must";
}

export interface Widths {
  least: number;
  most: number;
}

const WORD = /(\s*)(\p{sc=Han}|[^\s\p{sc=Han}]+)/gu;
/** A gap of more than this many font sizes parts two segments. */
const WIDE_GAP = 1.05;
/** No cell is squeezed below this many font sizes, or Chinese would stand one character to a line. */
const NARROWEST = 3.1;

function piecesOf(node: Text): Piece[] {
  node.pieces ??= node.runs.flatMap((run) => {
    const spaceWidth = wordExtent(" ", run.font).advance;
    return [...(run.gap + run.entity.text).matchAll(WORD)].map(([, before = "", text = ""], index): Piece => {
      const isHeld = (index > 0 ? run.isUnbroken : run.isHeld) || /^[:：,，)）]/.test(text);
      const breaks = before.includes("\n") ? "must" : isHeld ? "never" : "may";
      return { text, run, extent: wordExtent(text, run.font), space: before.length * spaceWidth, breaks };
    });
  });
  return node.pieces;
}

const widthOf = (line: Piece[]) =>
  line.reduce((sum, piece, i) => sum + piece.extent.advance + (i ? piece.space : 0), 0);

function wrap(pieces: Piece[], room: number): Piece[][] {
  const lines: Piece[][] = [];
  let [line, used] = [[] as Piece[], 0];
  for (let start = 0, end = 1; start < pieces.length; start = end++) {
    while (pieces[end]?.breaks === "never") end++;
    const chunk = pieces.slice(start, end);
    const { space, breaks } = chunk[0] as Piece;
    const width = widthOf(chunk);
    if (start === 0 || breaks === "must" || used + space + width > room + 0.01) {
      [line, used] = [[], -space];
      lines.push(line);
    }
    line.push(...chunk);
    used += space + width;
  }
  return lines;
}

export function textWidths(node: Text): Widths {
  const pieces = piecesOf(node);
  const widest = (room: number) => Math.max(0, ...wrap(pieces, room).map(widthOf));
  const most = widest(Infinity);
  const least = Math.max(widest(0), Math.min(most, NARROWEST * (node.runs[0]?.font.size ?? 0)));
  return { least: least + (node.indent ?? 0), most: most + (node.indent ?? 0) };
}

export function offsetFor(align: Align, spare: number): number {
  return align === "left" ? 0 : align === "right" ? spare : spare / 2;
}

/** Gives the height used. */
export function placeText(node: Text, left: number, top: number, width: number, { words }: Marks): number {
  const indent = node.indent ?? 0;
  let y = top;
  for (const line of wrap(piecesOf(node), width - indent)) {
    let [size, ascent, descent] = [0, 0, 0];
    for (const { run, extent } of line) {
      size = Math.max(size, run.font.size);
      ascent = Math.max(ascent, extent.ascent);
      descent = Math.max(descent, extent.descent);
    }
    const air = ((node.leading - 1) * size) / 2;
    const baseline = y + Math.max(ascent + 0.5, 0.8 * size + air);
    let x = left + indent + offsetFor(node.align, width - indent - widthOf(line));
    for (const [index, { text, run, extent, space }] of line.entries()) {
      if (index > 0) x += space;
      const { entity, font } = run;
      const box = {
        left: x,
        top: baseline - extent.ascent,
        right: x + extent.right - extent.left,
        bottom: baseline + extent.descent,
      };
      const startsSegment = index === 0 || space > WIDE_GAP * font.size * Math.max(1, font.stretch);
      words.push({ text, entity, font, x: x - extent.left, baseline, box, followsSpace: space > 0, startsSegment });
      x += extent.advance;
    }
    y = baseline + Math.max(descent + 0.5, 0.2 * size + air);
  }
  return y - top;
}
