// From the lines of one cell to the things that its heading names.
import { maxBy } from "../../../domain/statistics.ts";
import { matchesIn, printedText, type Span, textOf, trim } from "../../text/print.ts";
import type { Content } from "./headings.ts";
import { STRENGTH, suits } from "./values.ts";

/** Every way to deal `count` things, in order, into `hands` runs: each as the indexes at which the runs end. */
function deals(count: number, hands: number, from = 0): number[][] {
  if (hands === 1) return [[count]];
  return Array.from({ length: count - from + 1 }, (_, step) => from + step).flatMap((end) =>
    deals(count, hands - 1, end).map((rest) => [end, ...rest]),
  );
}

/** A line can hold two things, parted by a slash or a space, or a name that runs straight on into its strength. */
function partsOf(line: Span, contents: Content[]): Span[] {
  const strength = contents[0] === "name" && contents.includes("strength") ? STRENGTH.exec(textOf(line)) : undefined;
  const cuts = strength
    ? [line.start + strength.index]
    : matchesIn(line, /\s+|\/(?!\d\d(?:\d\d)?$)|\/(?=20\d\d[./-])/g)
        .map(({ start }) => start)
        .slice(0, 4);
  return [...cuts, line.end]
    .map((end, index) => ({ row: line.row, start: cuts[index - 1] ?? line.start, end }))
    .filter(({ start, end }) => start < end);
}

function rejoined(parts: Span[]): Span[] {
  const spans: Span[] = [];
  for (const part of parts) {
    const last = spans.at(-1);
    if (last?.row === part.row) last.end = part.end;
    else spans.push({ ...part });
  }
  return spans.map((span) => trim(span, /[\s/]/));
}

/** One run of lines for each of `contents`. */
export function dealCell(lines: Span[], contents: Content[]): Span[][] {
  if (contents.length === 1) return [lines];
  const parts = lines.flatMap((line) => partsOf(line, contents));
  const runsOf = (ends: number[]) => ends.map((end, index) => rejoined(parts.slice(ends[index - 1] ?? 0, end)));
  const worth = (ends: number[]) => {
    const inLine = ends.filter((end) => end > 0 && parts[end] && parts[end]?.row === parts[end - 1]?.row).length;
    const fits = runsOf(ends).map((run, index) =>
      run.length === 0 ? -0.4 : suits(contents[index] as Content, printedText(run)),
    );
    return fits.reduce((a, b) => a + b) - 0.35 * inLine;
  };
  return runsOf(maxBy(deals(parts.length, contents.length), worth) ?? []);
}
