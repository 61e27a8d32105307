// Compares readings of the same print when the truth is not known.
import type { Line } from "../../../domain/sheet.ts";
import { linkedGroups, sum } from "../../../domain/statistics.ts";
import { aspectOf, shareWithin } from "../quads.ts";

/** A character counts for nothing at this confidence, and against its reading below it. */
const EVEN_CONFIDENCE = 0.7;
const WORST_CHARACTER = -0.5;

/** Roughly, how many letters and digits were surely read. Rules and specks read as punctuation, which is left out. */
export function meritOf(lines: Line[]): number {
  const counted = lines.flatMap((line) => line.characters).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const merit = (confidence: number) => (confidence - EVEN_CONFIDENCE) / (1 - EVEN_CONFIDENCE);
  return sum(counted.map(({ confidence }) => Math.max(WORST_CHARACTER, merit(confidence))));
}

/** The mean confidence along all of the lines. A line that reads as nothing is a rule or a barcode, and is left out. */
export function surenessOf(lines: Line[]): number {
  const read = lines.filter(({ text }) => text !== "");
  const length = sum(read.map(({ quad }) => aspectOf(quad)));
  return length > 0 ? sum(read.map(({ quad, confidence }) => aspectOf(quad) * confidence)) / length : 0;
}

/** Quads of neighbouring rows overlap by less than this. */
const SAME_PRINT_SHARE = 0.4;

/** Pairs off the lines of two readings that cover the same print. Either side of a pair may be empty. */
export function matchReadings(first: Line[], second: Line[]): [Line[], Line[]][] {
  const inFirst = new Set(first);
  const isSamePrint = (a: Line, b: Line) =>
    inFirst.has(a) !== inFirst.has(b) &&
    Math.max(shareWithin(a.quad, b.quad), shareWithin(b.quad, a.quad)) > SAME_PRINT_SHARE;
  return linkedGroups([...first, ...second], isSamePrint).map((group) => [
    group.filter((line) => inFirst.has(line)),
    group.filter((line) => !inFirst.has(line)),
  ]);
}
