// All of a document's text, in reading order.
import type { DocumentLine } from "../../domain/document.ts";
import type { Line } from "../../domain/sheet.ts";
import type { Layout } from "../layout/types.ts";
import { boxesOf, type Print } from "../text/print.ts";
import { isTillRoll } from "../text/shape.ts";

const SURE_ORDER = 0.8;

/** Row by row; but on a page, where blocks stand side by side, the layout model may lead down a block first. */
export function linesInOrder(print: Print, layout: Layout | undefined): DocumentLine[] {
  const segments = new Map(print.rows.flatMap((row) => row.segments).map((segment) => [segment.line, segment]));
  const successors = new Map<Line | undefined, Line | undefined>();
  for (const { from, to, probability } of isTillRoll(print) ? [] : (layout?.order ?? []).toReversed()) {
    if (probability >= SURE_ORDER) successors.set(layout?.tokens[from]?.segment.line, layout?.tokens[to]?.segment.line);
  }
  const lines: DocumentLine[] = [];
  for (const first of segments.values()) {
    for (
      let segment: typeof first | undefined = first;
      segment;
      segment = segments.get(successors.get(segment.line) as Line)
    ) {
      const { text, confidence } = segment.line;
      const next = segments.get(successors.get(segment.line) as Line);
      lines.push(...boxesOf([segment]).map((box) => ({ text, ...box, confidence })));
      segments.delete(segment.line);
      // A leap of more than a few rows would leave too much behind.
      if (next && next.row.index - segment.row.index > 2) break;
    }
  }
  return lines;
}
