// Every printed label with its value, on any kind of document.
import type { Reading } from "../../domain/document.ts";
import {
  letterCount,
  matchesIn,
  printedText,
  rectOf,
  type Segment,
  type Span,
  sharedWidth,
  textOf,
  trim,
} from "../text/print.ts";
import { coverage } from "./labelled.ts";
import type { Paper } from "./paper.ts";

interface Piece extends Span {
  /** `maybe` is a label only if a value turns out to stand by it. */
  role: "key" | "maybe" | "value";
}

const COLON = /(?<!\d):(?!\/\/)|:(?!\d|\/\/)/g;
const WORD = /\p{Script=Han}|[^\s\p{Script=Han}]+/gu;
/** A label in capitals or ending in a point, and a value after a rule, in small letters, or in figures. */
const UNMARKED =
  /^(\p{L}[\p{L} ./]{1,30}?(?:[.#]|\p{L})) *(?:_+ *|\s(?=[$€£(]?\d[\d\s.,/()%-]*$))|^(\p{Lu}{3}[\p{Lu} ./#()]*?)[ _]+(?=\p{Lu}\p{Ll}{2})/u;
const MAX_KEY_WORDS = 8;
const FILL = /[\s_|]/;
/** In line heights: from a label down to its value, between the lines of one value, and between its words. */
const [REACH_DOWN, LINE_GAP, WORD_GAP] = [2, 1.1, 2];

const wordCount = (span: Span) => textOf(span).split(/\s+/).length;

/** Where the label that ends at a segment's second colon begins: at a known wording, or else at its last word. */
function keyStart(span: Span): number {
  const phrase = span.row.phrases.findLast(
    ({ start, end }) => start > span.start && end >= span.end - 2 && end <= span.end,
  );
  const word = /(?:\p{Script=Han}{2,5}|(?:\b[A-Z]{2,}\.? )?[A-Z]+[.#]?|[^\s\d]+) ?$/u.exec(textOf(span));
  return phrase?.start ?? span.start + (word?.index ?? 0);
}

/** Where a label with no colon ends, in a segment that holds its value too. */
function unmarkedKeyEnd(segment: Segment, paper: Paper): number | undefined {
  const words = matchesIn(segment, WORD);
  const firstOther = words.findIndex((word) => paper.belief(word, "question") < 0.6);
  if (firstOther > 0 && words.slice(firstOther).every((word) => paper.belief(word, "question") < 0.3))
    return words[firstOther - 1]?.end;
  const [, worded, capitals] = UNMARKED.exec(textOf(segment)) ?? [];
  const label = { ...segment, end: segment.start + (worded ?? capitals ?? "").length };
  const isLabel =
    capitals || (worded && (/[.#]$/.test(worded) || coverage(label) > 0.7 || worded === worded.toUpperCase()));
  return isLabel ? label.end : undefined;
}

function roleOf(span: Span, paper: Paper): Piece["role"] {
  const text = textOf(span);
  const letters = letterCount(text);
  if (letters < 2 || letters <= text.length / 2 || wordCount(span) > MAX_KEY_WORDS) return "value";
  return paper.belief(span, "question") > 0.7 || (coverage(span) > 0.8 && !/\d/.test(text)) ? "key" : "maybe";
}

function piecesOf(segment: Segment, paper: Paper): Piece[] {
  const { row } = segment;
  const pieces: Piece[] = [];
  let start = segment.start;
  const add = (end: number, role: Piece["role"]) => {
    const span = trim({ row, start, end }, FILL);
    if (span.start < span.end) pieces.push({ ...span, role });
    start = end;
  };
  for (const colon of matchesIn(segment, COLON)) {
    if (start > segment.start) add(keyStart({ row, start, end: colon.start }), "value");
    if (wordCount({ row, start, end: colon.end }) <= 2 * MAX_KEY_WORDS) add(colon.end, "key");
  }
  const unmarked = start === segment.start ? unmarkedKeyEnd(segment, paper) : undefined;
  if (unmarked) add(unmarked, "key");
  add(segment.end, start === segment.start ? roleOf(segment, paper) : "value");
  return pieces;
}

/** A colon that stands apart from its label still ends it. */
function withColonsJoined(pieces: Piece[]): Piece[] {
  return pieces.flatMap((piece, index): Piece[] => {
    const next = pieces[index + 1];
    if (next && textOf(next) === ":") return [{ ...piece, end: next.end, role: "key" }];
    return textOf(piece) === ":" ? [] : [piece];
  });
}

const isCapitals = (span: Span) => !/\p{Ll}/u.test(textOf(span));

export function pairsOf(paper: Paper): Reading["pairs"] {
  const byRow = paper.rows.map((row) => withColonsJoined(row.segments.flatMap((segment) => piecesOf(segment, paper))));
  const taken = new Set<Piece>();
  const values = new Map<Piece, Piece[]>();
  const isFree = (piece: Piece | undefined): piece is Piece =>
    piece !== undefined && piece.role !== "key" && !taken.has(piece) && !values.has(piece);
  const give = (key: Piece, value: Piece) => {
    values.set(key, [...(values.get(key) ?? []), value]);
    taken.add(value);
  };
  const beside = (piece: Piece) => byRow[piece.row.index]?.find(({ start }) => start >= piece.end);
  const below = (piece: Piece, reach: number) => {
    const rect = rectOf(piece);
    const found = byRow
      .slice(piece.row.index + 1, piece.row.index + 4)
      .flat()
      .find((other) => sharedWidth(rectOf(other), rect) > 0);
    return found && rectOf(found).top - rect.bottom < reach * paper.height ? found : undefined;
  };
  const giveRun = (key: Piece, first: Piece) => {
    give(key, first);
    for (
      let last = first, next = beside(last);
      isFree(next) && rectOf(next).left - rectOf(last).right < WORD_GAP * paper.height;
      last = next, next = beside(last)
    )
      give(key, next);
  };
  const pieces = byRow.flat();
  const giveBeside = (key: Piece) => [beside(key)].filter(isFree).map((value) => giveRun(key, value));
  for (const key of pieces) if (key.role === "key") giveBeside(key);
  for (const key of pieces) {
    const value = key.role === "key" && !values.has(key) ? below(key, REACH_DOWN) : undefined;
    // What stands under a label may itself be a label, with a figure beside it.
    if (isFree(value) && !(value.role === "maybe" && beside(value)?.role === "value" && !beside(key)))
      giveRun(key, value);
  }
  for (const key of pieces) {
    const next = beside(key);
    if (
      key.role === "maybe" &&
      isFree(key) &&
      isFree(next) &&
      !(next.role === "maybe" && isCapitals(next) && isCapitals(key))
    )
      giveBeside(key);
  }
  for (const key of pieces) {
    const value = key.role === "maybe" && isFree(key) && isCapitals(key) ? below(key, REACH_DOWN) : undefined;
    if (isFree(value) && (value.role === "value" || !isCapitals(value))) giveRun(key, value);
  }
  for (const [key, [first]] of values) {
    const isColumn = first?.row !== key.row;
    for (
      let last = first, more = last && below(last, LINE_GAP);
      last && isFree(more);
      last = more, more = below(last, LINE_GAP)
    ) {
      if (!isColumn && (letterCount(textOf(last)) < 8 || paper.belief(more, "question") > 0.5)) break;
      giveRun(key, more);
    }
  }
  return pieces.flatMap((key) => {
    const value = values.get(key);
    return value ? [{ key: printedText([key]), value: printedText(value) }] : [];
  });
}
