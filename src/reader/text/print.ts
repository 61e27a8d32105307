// A document's print as rows of text with a place for every character: what the stages after OCR all work on.
import type { Box } from "../../domain/document.ts";
import { mapQuad, type Rect, sliceQuad } from "../../domain/geometry.ts";
import type { Character, Line, Sheet } from "../../domain/sheet.ts";
import type { Role } from "../../domain/wordings.ts";

/** Stands in a row's text for the gap between two segments. */
export const GAP = "\t";

/** A stretch of a row's text. */
export interface Span {
  row: Row;
  start: number;
  end: number;
}

/** One line as OCR gave it. Its `rect` is levelled, and lies below those of earlier sheets. */
export interface Segment extends Span {
  line: Line;
  rect: Rect;
  height: number;
}

export interface Glyph {
  character: Character;
  segment: Segment;
  left: number;
  right: number;
}

/** A known wording found in a row. */
export interface Phrase extends Span {
  roles: ReadonlySet<Role>;
  /** How many letters the wording has, and how many of them were misread. */
  letters: number;
  errors: number;
}

/** Segments that the eye reads across, such as a label and its far-off figure. */
export interface Row {
  index: number;
  sheet: Sheet;
  /** Full-width forms are folded, and there is one glyph for each of its indexes. */
  text: string;
  glyphs: Glyph[];
  segments: Segment[];
  rect: Rect;
  height: number;
  /** From left to right; they never overlap. */
  phrases: Phrase[];
}

export interface Print {
  rows: Row[];
  /** The languages of its wordings, the most evident first. */
  languages: string[];
  /** The usual height of a line, which is the unit of every distance. */
  height: number;
}

export const textOf = ({ row, start, end }: Span): string => row.text.slice(start, end);

export const glyphsOf = ({ row, start, end }: Span): Glyph[] => row.glyphs.slice(start, end);

export const wholeRow = (row: Row): Span => ({ row, start: 0, end: row.text.length });

export const overlaps = (a: Span, b: Span): boolean => a.row === b.row && a.start < b.end && b.start < a.end;

export const contains = (outer: Span, inner: Span): boolean =>
  outer.row === inner.row && outer.start <= inner.start && inner.end <= outer.end;

export function segmentAt({ row, start }: Span): Segment {
  return (row.glyphs[Math.min(start, row.glyphs.length - 1)] as Glyph).segment;
}

/** Takes the characters that match `edge` off both ends. */
export function trim({ row, start, end }: Span, edge = /\s/): Span {
  while (start < end && edge.test(row.text.charAt(start))) start++;
  while (end > start && edge.test(row.text.charAt(end - 1))) end--;
  return { row, start, end };
}

/** The matches of a global pattern, as spans. */
export function matchesIn(span: Span, pattern: RegExp): (Span & { match: RegExpExecArray })[] {
  const text = textOf(span);
  const found = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = span.start + match.index;
    found.push({ row: span.row, start, end: start + match[0].length, match });
  }
  return found;
}

export function rectOf(span: Span): Rect {
  const { rect } = segmentAt(span);
  const [first, last] = [span.row.glyphs[span.start], span.row.glyphs[span.end - 1]];
  return { left: first?.left ?? rect.left, right: last?.right ?? rect.right, top: rect.top, bottom: rect.bottom };
}

export const middleX = (rect: Rect): number => (rect.left + rect.right) / 2;

export const middleY = (rect: Rect): number => (rect.top + rect.bottom) / 2;

/** Negative when there is a gap between them. */
export const sharedWidth = (a: Rect, b: Rect): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

export const hasRole = (phrase: Phrase, ...roles: Role[]): boolean => roles.some((role) => phrase.roles.has(role));

export const phrasesIn = (span: Span): Phrase[] => span.row.phrases.filter((phrase) => overlaps(span, phrase));

export function phrasesWith(print: Print, ...roles: Role[]): Phrase[] {
  return print.rows.flatMap((row) => row.phrases.filter((phrase) => hasRole(phrase, ...roles)));
}

const LETTER = /\p{L}/u;

export function letterCount(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 128 ? (code | 32) >= 97 && (code | 32) <= 122 : LETTER.test(text.charAt(index))) count++;
  }
  return count;
}

const UNSPACED_SCRIPT = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u;

/** As printed. Wrapped Chinese joins with no space. */
export function printedText(spans: readonly Span[]): string {
  let text = "";
  for (const span of spans) {
    const part = glyphsOf(span).reduce((joined, glyph) => joined + glyph.character.text, "");
    const isUnspaced = UNSPACED_SCRIPT.test(text.slice(-1)) || UNSPACED_SCRIPT.test(part.charAt(0));
    text += isUnspaced ? part : ` ${part}`;
  }
  return text.replace(/\s+/g, " ").trim();
}

/** That of the least certain character. */
export function confidenceOf(spans: readonly Span[]): number {
  let least = 1;
  for (const span of spans) {
    for (const { character } of glyphsOf(span))
      if (character.text !== " ") least = Math.min(least, character.confidence);
  }
  return least;
}

export function boxesOf(spans: readonly Span[]): Box[] {
  return spans.flatMap((span) =>
    span.row.segments.flatMap((segment) => {
      if (!overlaps(span, segment)) return [];
      const from = span.row.glyphs[Math.max(span.start, segment.start)]?.character.from ?? 0;
      const to = span.row.glyphs[Math.min(span.end, segment.end) - 1]?.character.to ?? 1;
      const { page, toPage } = span.row.sheet;
      return [{ page, quad: mapQuad(toPage, sliceQuad(segment.line.quad, from, to)) }];
    }),
  );
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

export const meanConfidence = (span: Span): number =>
  glyphsOf(span).reduce((total, { character }) => total + character.confidence, 0) / (span.end - span.start);
