// From the lines of one cell to the things that its heading names.
import { maxBy, sum } from "../../../domain/statistics.ts";
import { matchesIn, printedText, type Span, textOf, trim } from "../../text/print.ts";
import type { Content } from "./headings.ts";
import { STRENGTH, suits } from "./values.ts";

const BETWEEN_THINGS = /\s+|\/(?!\d\d(?:\d\d)?$)|\/(?=20\d\d[./-])/g;
const BEFORE_MAKER = /[\s/](?=\p{Script=Han}{4,}$)/gu;
/** A date that has run into a lot. */
const DATE_IN_RUN = /20\d\d([./-])[01]\d(?:\1[0-3]\d)?|(?:[0-3]\d[./-])?[01]\d[./-]20\d\d|\p{Lu}\p{Ll}{2}-?20\d\d/gu;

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
  const holdsLotAndDate = contents.includes("lot") && (contents.includes("expiry") || contents.includes("made"));
  const marks = matchesIn(line, strength ? BEFORE_MAKER : BETWEEN_THINGS).map(({ start }) => start);
  const dates =
    holdsLotAndDate && marks.length === 0 ? matchesIn(line, DATE_IN_RUN).flatMap(({ start, end }) => [start, end]) : [];
  const cuts = [...(strength ? [line.start + strength.index] : []), ...marks, ...dates]
    .sort((a, b) => a - b)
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
    return sum(fits) - 0.35 * inLine;
  };
  return runsOf(maxBy(deals(parts.length, contents.length), worth) ?? []);
}

/** How well a cell's lines suit its headings. */
export const fitOf = (lines: Span[], contents: Content[]): number =>
  dealCell(lines, contents).reduce(
    (total, run, index) => total + (run.length > 0 ? suits(contents[index] as Content, printedText(run)) : 0),
    0,
  );
