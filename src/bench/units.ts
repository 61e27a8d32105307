// Cuts and joins our lines to a set's own unit, which may be the word, the cell or the row.

import { boundsOf, centreOf, type Point, type Quad, type Rect, sliceQuad } from "../domain/geometry.ts";
import { addTo } from "../domain/groups.ts";
import type { Line } from "../domain/sheet.ts";
import { maxBy, sum } from "../domain/statistics.ts";
import { contains } from "../reader/ocr/rects.ts";
import type { Detection } from "./metrics/boxes.ts";

/** A line as a prediction file holds it. Without characters it is not cut. */
export type PredictedLine = Pick<Line, "text" | "quad" | "confidence"> & {
  characters?: { text: string; from: number; to: number }[];
};

export interface Unit extends Detection {
  text: string;
  /** The index of the true box that it lies in. */
  owner?: number;
}

interface Piece {
  text: string;
  quad: Quad;
  confidence: number;
}

function wordsOf(line: PredictedLine): Piece[] {
  if (!line.characters) return [line];
  const words: NonNullable<PredictedLine["characters"]> = [];
  let open: (typeof words)[number] | undefined;
  for (const { text, from, to } of line.characters) {
    const isGlyph = /\p{Script=Han}/u.test(text);
    if (text !== " " && open && !isGlyph) Object.assign(open, { text: open.text + text, to });
    else if (text !== " ") words.push({ text, from, to });
    open = text === " " || isGlyph ? undefined : words.at(-1);
  }
  return words.map(({ text, from, to }) => ({
    text,
    quad: sliceQuad(line.quad, from, to),
    confidence: line.confidence,
  }));
}

function ownerOf(point: Point, truths: Rect[]): number | undefined {
  const holders = [...truths.entries()].filter(([, truth]) => contains(truth, point));
  return maxBy(holders, ([, { top, bottom }]) => -Math.abs(point[1] - (top + bottom) / 2))?.[0];
}

/** Words that lie in one true box make one unit. The other words of a line make one more, which is a false find. */
export function intoUnits(lines: PredictedLine[], truths: Rect[]): Unit[] {
  const groups = new Map<number | PredictedLine, Piece[]>();
  for (const line of lines) {
    for (const word of wordsOf(line)) {
      const key = ownerOf(centreOf(word.quad), truths) ?? line;
      addTo(groups, key, word);
    }
  }
  return [...groups].map(([key, words]) => ({
    text: words
      .sort((a, b) => centreOf(a.quad)[0] - centreOf(b.quad)[0])
      .map(({ text }) => text)
      .join(" "),
    box: boundsOf(words.flatMap(({ quad }) => quad)),
    confidence: sum(words.map(({ confidence }) => confidence)) / words.length,
    owner: typeof key === "number" ? key : undefined,
  }));
}
