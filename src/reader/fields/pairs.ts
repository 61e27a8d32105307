// Every printed label with its value, on any kind of document.
import type { Reading } from "../../domain/document.ts";
import {
  letterCount,
  matchesIn,
  printedText,
  type Segment,
  type Span,
  segmentAt,
  sharedWidth,
  textOf,
  trim,
} from "../text/print.ts";
import { coverage } from "./labelled.ts";
import type { Paper } from "./paper.ts";

interface Piece extends Span {
  isKey: boolean;
  hasColon?: boolean;
}

const COLON = /(?<!\d):(?!\/\/)|:(?!\d|\/\/)/g;
const MAX_KEY_WORDS = 8;
const FILL = /[\s_|]/;

const wordCount = (span: Span) => textOf(span).split(/\s+/).length;

/** Where the label that ends at a segment's second colon begins: at a known wording, or else at its last word. */
function keyStart(span: Span): number {
  const phrase = span.row.phrases.findLast(
    ({ start, end }) => start > span.start && end >= span.end - 2 && end <= span.end,
  );
  const word = /(?:\p{Script=Han}{2,5}|(?:\b[A-Z]{2,}\.? )?[A-Z]+[.#]?|[^\s\d]+) ?$/u.exec(textOf(span));
  return phrase?.start ?? span.start + (word?.index ?? 0);
}

function piecesOf(segment: Segment, paper: Paper): Piece[] {
  const { row } = segment;
  const pieces: Piece[] = [];
  let start = segment.start;
  const add = (end: number, isKey: boolean, hasColon = false) => {
    const span = trim({ row, start, end }, FILL);
    if (span.start < span.end) pieces.push({ ...span, isKey, hasColon });
    start = end;
  };
  for (const colon of matchesIn(segment, COLON)) {
    if (start > segment.start) add(keyStart({ row, start, end: colon.start }), false);
    if (wordCount({ row, start, end: colon.end }) <= 2 * MAX_KEY_WORDS) add(colon.end, true, true);
  }
  if (start === segment.start) {
    const [, label] =
      /^(\p{L}[\p{L} ./]{1,30}?(?:[.#]|\p{L})) *(?:_+ *|\s(?=[$€£(]?\d[\d\s.,/()%-]*$))/u.exec(textOf(segment)) ?? [];
    const isLabel =
      label !== undefined &&
      (/[.#]$/.test(label) ||
        coverage({ row, start, end: start + label.length }) > 0.7 ||
        label === label.toUpperCase());
    if (isLabel) add(start + label.length, true);
  }
  const rest = { row, start, end: segment.end };
  const isQuestion = paper.belief(rest, "question") > 0.6 || (coverage(rest) > 0.8 && !/\d/.test(textOf(rest)));
  add(segment.end, start === segment.start && isQuestion);
  return pieces;
}

export function pairsOf(paper: Paper): Reading["pairs"] {
  const byRow = paper.rows.map((row) => row.segments.flatMap((segment) => piecesOf(segment, paper)));
  const taken = new Set<Piece>();
  const values = new Map<Piece, Piece[]>();
  const give = (key: Piece, value: Piece) => {
    values.set(key, [...(values.get(key) ?? []), value]);
    taken.add(value);
  };
  const below = (piece: Piece, reach: number) => {
    const { rect } = segmentAt(piece);
    const near = byRow.slice(piece.row.index + 1, piece.row.index + 4).flat();
    const found = near.find((other) => sharedWidth(segmentAt(other).rect, rect) > 0);
    return found && !found.isKey && !taken.has(found) && segmentAt(found).rect.top - rect.bottom < reach * paper.height
      ? found
      : undefined;
  };
  for (const pieces of byRow) {
    for (const [index, piece] of pieces.entries()) {
      const next = pieces[index + 1];
      if (taken.has(piece) || !next) continue;
      // A colon that stands apart from its label still ends it.
      if (textOf(next) === ":") pieces.splice(index + 1, 1, { ...piece, end: next.end, isKey: true, hasColon: true });
      const isWordy =
        letterCount(textOf(piece)) >= 2 &&
        wordCount(piece) <= MAX_KEY_WORDS &&
        letterCount(textOf(piece)) > textOf(piece).length / 2;
      if (!next.isKey && (piece.isKey || isWordy)) give(piece, next);
    }
  }
  for (const key of byRow.flat()) {
    if (key.isKey && !values.has(key)) {
      const value = below(key, 1.8);
      if (value) give(key, value);
    }
    for (let last = values.get(key)?.at(-1); last && key.isKey; ) {
      const more = below(last, 0.9);
      const isAlone = more && byRow[more.row.index]?.every((other) => other.start >= more.start || !other.isKey);
      if (!more || !isAlone || values.has(more) || letterCount(textOf(last)) < 12) break;
      give(key, more);
      last = more;
    }
  }
  return byRow.flat().flatMap((key) => {
    const value = values.get(key);
    return value ? [{ key: printedText([key]), value: printedText(value) }] : [];
  });
}
