// Cuts the print into pieces that are each one label or one value, and says how much each looks like a label.
import type { Rect } from "../../../domain/geometry.ts";
import {
  letterCount,
  matchesIn,
  meanConfidence,
  rectOf,
  type Segment,
  type Span,
  textOf,
  trim,
} from "../../text/print.ts";
import { coverage } from "../labelled.ts";
import type { Paper } from "../paper.ts";
import { labelWording } from "./label-words.ts";

export interface Piece extends Span {
  text: string;
  rect: Rect;
  /** From 0 for a value to 1 for a label with its colon. */
  keyness: number;
}

const COLON = /(?<!\d):(?!\/\/)|:(?! ?\d\d|\/\/)/g;
const WORD = /\p{Script=Han}|[^\s\p{Script=Han}]+/gu;
const TICK = /[☑☒✓✔☐□]|(?<=^|\p{L}{2}[.?]? )[xX](?= \p{L}{2}|$)|(?<=\d )X$/gu;
/** A label that ends in a point or a rule, or that has figures after it, or one in capitals with small letters after it. */
const UNMARKED =
  /^(\p{L}[\p{L} ./]{1,30}?(?:[.#]|\p{L})) *(?:_+ *|(?:\s|(?<=[.#]))(?=[$€£(]?\d[\d\s.,/()%-]*$))|^(\p{Lu}{3}[\p{Lu} ./#()]*?)[ _]*(?=\p{Lu}\p{Ll}{2})/u;
const MAX_KEY_WORDS = 8;
/** Below this confidence a piece is a speck, a stamp or handwriting. */
const LEGIBLE = 0.6;
const FILL = /[\s_|]/;

const wordCount = (text: string) => text.split(/\s+/).length;
export const isCapitals = (text: string): boolean => !/\p{Ll}/u.test(text);
export const isTick = ({ text }: Piece): boolean => /^[([]? ?(?:[xX]{1,2}|[☑☒✓✔]) ?[)\]]?$/.test(text);

/** Where the label that ends at a segment's second colon begins: at a known wording, or else at its last words. */
function keyStart(span: Span): number {
  const phrase = span.row.phrases.findLast(
    ({ start, end }) => start > span.start && end >= span.end - 2 && end <= span.end,
  );
  const word = /(?:\p{Script=Han}{2,5}|(?:\b[A-Z]{2,}\.? ){0,2}[A-Z]+[.#]?|[^\s\d]+(?: #| No\.?)?) ?$/u.exec(
    textOf(span),
  );
  return Math.min(phrase?.start ?? Infinity, span.start + (word?.index ?? 0));
}

/** Where a label with no colon ends, in a stretch that holds its value too. */
function unmarkedKeyEnd(span: Span, paper: Paper): number | undefined {
  const text = textOf(span);
  if (
    letterCount(text) < 2 ||
    !/[\s\d_]|\p{Script=Han}/u.test(text) ||
    (!/\d/.test(text) && labelWording(text) >= 0.75)
  )
    return undefined;
  const [, worded, capitals] = UNMARKED.exec(text) ?? [];
  const label = { ...span, end: span.start + (worded ?? capitals ?? "").length };
  if (capitals || (worded && (/[.#]$/.test(worded) || isCapitals(worded) || keynessOf(label, paper) > 0.5)))
    return label.end;
  const words = matchesIn(span, WORD);
  const firstOther = words.findIndex((word) => paper.belief(word, "question") < 0.6);
  const isBelieved = firstOther > 0 && words.slice(firstOther).every((word) => paper.belief(word, "question") < 0.3);
  const last = words.slice(0, -1).findLast(({ end }, index) => {
    if (index >= 3 && !(isBelieved && index === firstOther - 1)) return false;
    if (!isBelieved && labelWording(textOf({ ...span, end })) < 1) return false;
    const [first, rest] = [textOf({ ...span, end }), textOf({ ...span, start: end })];
    if (
      /^ (?:\p{Ll}|of\b|or\b|and\b|for\b|[(&])/u.test(rest.replace(/^ (?:OF|OR|AND|FOR)\b/, " of")) ||
      / of$/i.test(first)
    )
      return false;
    // One more word is more often the end of the label than a value.
    const isValue =
      /\d/.test(rest) ||
      words.length - index > 2 ||
      (labelWording(first) === 1 && labelWording(rest) === 0 && index > 0) ||
      /\p{Script=Han}/u.test(rest);
    return (
      isValue &&
      ((isBelieved && index === firstOther - 1) ||
        (index < 3 && labelWording(first) === 1 && labelWording(rest) < 0.75))
    );
  });
  return last?.end;
}

function keynessOf(span: Span, paper: Paper): number {
  const text = textOf(span);
  const letters = letterCount(text);
  if (letters < 2 || letters <= text.length / 2.5) return /^[%#]$/.test(text) ? 0.5 : 0;
  const words = wordCount(text.replace(/ ?\(.*\)/, ""));
  if (text.endsWith("?")) return 0.8;
  if (words > MAX_KEY_WORDS) return 0.05;
  const wording = Math.max(labelWording(text), coverage(span) > 0.8 ? 0.9 : 0);
  const isPerson = /^(?:M[rs]s?|Dr)\b|(?:^| )\p{Lu}\. ?\p{Lu}\p{L}{2}|\b(?:Inc|Ltd|Corp)\b/u.test(text);
  const keyness =
    0.22 +
    0.45 * wording +
    0.25 * paper.belief(span, "question") +
    (isCapitals(text) ? 0.08 : 0) -
    (/\d/.test(text) ? 0.15 : 0) -
    (/^[\p{Ll}(]/u.test(text) ? 0.12 : 0) -
    (isPerson ? 0.2 : 0) -
    0.04 * Math.max(0, words - 4);
  return Math.max(0.05, Math.min(0.9, keyness));
}

function piecesIn(segment: Segment, paper: Paper): Piece[] {
  const { row } = segment;
  const pieces: Piece[] = [];
  let start = segment.start;
  const add = (end: number, keyness?: number, most = 1) => {
    const span = trim({ row, start, end }, FILL);
    start = end;
    if (span.start === span.end || (keyness === undefined && meanConfidence(span) < LEGIBLE)) return;
    pieces.push({
      ...span,
      text: textOf(span),
      rect: rectOf(span),
      keyness: keyness ?? Math.min(most, keynessOf(span, paper)),
    });
  };
  const addUnmarked = (end: number) => {
    const keyEnd = unmarkedKeyEnd({ row, start, end }, paper);
    if (keyEnd) add(keyEnd, 0.9);
    add(end, undefined, keyEnd ? 0.1 : 1);
  };
  const addRest = (end: number) => {
    const isAfterKey = start > segment.start;
    const ticks = matchesIn({ row, start, end }, TICK);
    for (const tick of ticks) {
      add(tick.start);
      add(tick.end, 0);
    }
    if (isAfterKey || ticks.length > 0) add(end, undefined, ticks.length > 0 ? 1 : 0.1);
    else addUnmarked(end);
  };
  for (const colon of matchesIn(segment, COLON)) {
    const label = { row, start, end: colon.start };
    if (start > segment.start || /\d{3}|[☑☐]/.test(textOf(label))) addRest(keyStart(label));
    if (wordCount(textOf({ row, start, end: colon.end })) <= 2 * MAX_KEY_WORDS) add(colon.end, 1);
  }
  addRest(segment.end);
  return pieces;
}

/** A colon that stands apart from its label still ends it. */
function withColonsJoined(pieces: Piece[]): Piece[] {
  return pieces.flatMap((piece, index): Piece[] => {
    const next = pieces[index + 1];
    if (next?.text === ":")
      return [
        {
          ...piece,
          end: next.end,
          text: `${piece.text}:`,
          rect: { ...piece.rect, right: next.rect.right },
          keyness: 1,
        },
      ];
    return /[\p{L}\p{N}\p{Sc}%#☑☒✓✔☐□]/u.test(piece.text) ? [piece] : [];
  });
}

/** By row, from left to right. */
export const piecesOf = (paper: Paper): Piece[][] =>
  paper.rows.map((row) => withColonsJoined(row.segments.flatMap((segment) => piecesIn(segment, paper))));
