// A data set's labelled text as the sheet that a faultless OCR engine would give.
import { boundsOf, distance, IDENTITY } from "../../domain/geometry.ts";
import type { Sheet } from "../../domain/sheet.ts";
import type { TrueLine } from "./pages.ts";

/** Some sets box each word. A word joins the one before it across a gap of less than its height. */
function inRuns(words: TrueLine[]): TrueLine[] {
  const runs: TrueLine[] = [];
  for (const { text, quad } of words.toSorted((a, b) => a.quad[0][0] - b.quad[0][0])) {
    const height = distance(quad[0], quad[3]);
    const run = runs.find(
      ({ quad: [, end] }) => Math.abs(end[1] - quad[0][1]) < height / 3 && distance(end, quad[0]) < height,
    );
    if (run) Object.assign(run, { text: `${run.text} ${text}`, quad: [run.quad[0], quad[1], quad[2], run.quad[3]] });
    else runs.push({ text, quad });
  }
  return runs;
}

export function sheetOfTrueLines(truths: TrueLine[]): Sheet {
  const lines = inRuns(truths.filter(({ text }) => text.trim())).map(({ text, quad }) => {
    const characters = [...text].map((one, index, { length }) => ({
      text: one,
      from: index / length,
      to: (index + 1) / length,
      confidence: 1,
    }));
    return { text, quad, confidence: 1, characters };
  });
  const { right, bottom } = boundsOf(lines.flatMap(({ quad }) => quad));
  return { page: 1, width: right, height: bottom, toPage: IDENTITY, source: "ocr", lines, barcodes: [] };
}
