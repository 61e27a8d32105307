// Tells a till roll from a page.
import { median, type Print, type Row } from "./print.ts";

/** A till roll is narrower than this many characters. */
const TILL_WIDTH = 62;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}]/gu;

const known = new WeakMap<Row[], boolean>();

export function isTillRoll({ rows }: Print): boolean {
  if (!known.has(rows)) known.set(rows, isNarrow(rows));
  return known.get(rows) as boolean;
}

function isNarrow(rows: Row[]): boolean {
  const segments = rows.flatMap((row) => row.segments).filter(({ start, end }) => end - start > 2);
  const advances = segments.map(
    ({ rect, line }) => (rect.right - rect.left) / (line.text.length + (line.text.match(WIDE)?.length ?? 0)),
  );
  const edges = (side: "left" | "right") => segments.map(({ rect }) => rect[side]).sort((a, b) => a - b);
  // A note in the margin does not widen the paper.
  const outliers = Math.floor(segments.length / 25);
  return (edges("right").at(-1 - outliers) ?? 0) - (edges("left")[outliers] ?? 0) < TILL_WIDTH * median(advances);
}
