// The units that the layout model labels: words, and single Chinese characters.
import type { Rect } from "../../domain/geometry.ts";
import { matchesIn, type Phrase, type Print, rectOf, type Segment, type Span } from "../text/print.ts";

export interface Token extends Span {
  text: string;
  rect: Rect;
  /** Its characters are those of `segment.line` from `start - segment.start` on. */
  segment: Segment;
  /** The known wording that it is part of. */
  phrase?: Phrase;
}

/** A colon ends a word unless it is inside a time, so that `Tel:555` is a label and a value. */
const TOKEN = /\p{Script=Han}:?|(?:[^\s\p{Script=Han}:]|(?<=\d):(?=\d))+:?|:/gu;

/** Row by row, from left to right. */
export function tokensOf(print: Print): Token[] {
  return print.rows.flatMap((row) =>
    row.segments.flatMap((segment) =>
      matchesIn(segment, TOKEN).map(({ start, end, match }) => {
        const phrase = row.phrases.find((other) => other.start < end && start < other.end);
        return { row, start, end, text: match[0], rect: rectOf({ row, start, end }), segment, phrase };
      }),
    ),
  );
}
