// Reads labelled words as an OCR engine would, with no pixels: segments split and merge, boxes stray, letters change.
import { z } from "zod";
import { IDENTITY, type Point, type Quad, quadOf, type Rect } from "../domain/geometry.ts";
import type { Character, Line, Sheet } from "../domain/sheet.ts";

import { boxOf } from "./document.ts";
import type { Random } from "./random.ts";

const rate = z.number().min(0).max(1).default(0);

export const noiseRates = z.strictObject({
  /** For each space in a segment: it is cut there, or the space is lost. */
  split: rate,
  lostSpace: rate,
  /** For each near neighbour in a row. */
  merge: rate,
  /** For each character. */
  misread: rate,
  /** For each segment: it is missed, or a speck beside it is read as text. */
  missed: rate,
  junk: rate,
  /** How far a box's edges stray, in line heights. */
  stray: rate,
});
export type NoiseRates = z.output<typeof noiseRates>;

export interface PlacedWord {
  text: string;
  box: Rect;
  followsSpace: boolean;
}

export interface NoisyReading<Word> {
  sheet: Sheet;
  /** The word that each character was read from. */
  sources: Map<Character, Word>;
}

interface Mark<Word> {
  text: string;
  left: number;
  right: number;
  word?: Word;
}

/** Segments further apart than this many line heights are never merged. */
const NEAR = 2.5;
const LOOK_ALIKES = [
  "0OoDQ8",
  "1lI|i7",
  "5S6",
  "8B3",
  "2Z",
  "6G",
  ".,:",
  "ecoa",
  "nmhu",
  "MNHW",
  "EFP",
  "TIY",
  "rtf",
  "UVJ",
  "9g4",
];
const SPECKS = "--..**11||::'~,$()/0278AIMRSVWaeilmorsy一日이";

function misreading(character: string, random: Random): string {
  if (random.chance(0.2)) return "";
  if (character > "\u2e80")
    return String.fromCharCode((/\p{sc=Hangul}/u.test(character) ? 0xac00 : 0x4e00) + random.integer(0, 11_000));
  const alike = LOOK_ALIKES.find((family) => family.includes(character));
  if (alike && random.chance(0.75)) return random.pick(alike) + (random.chance(0.1) ? " " : "");
  return random.pick(/\d/.test(character) ? "0123456789" : character < "a" ? "ABCEHKLNORST" : "aceilnorst");
}

const meet = (a: Rect, b: Rect) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function isNear(before: Rect, after: Rect): boolean {
  const height = Math.max(before.bottom - before.top, after.bottom - after.top);
  const gap = after.left - before.right;
  return (
    Math.abs(before.top + before.bottom - after.top - after.bottom) < 0.8 * height &&
    gap > -0.5 * height &&
    gap < NEAR * height
  );
}

function regroup<Word extends PlacedWord>(segments: Word[][], rates: NoiseRates, random: Random): Word[][] {
  const groups: Word[][] = [];
  for (const segment of segments) {
    if (random.chance(rates.missed)) continue;
    for (const [index, word] of segment.entries()) {
      const group = groups.at(-1);
      const last = group?.at(-1);
      const joins =
        index > 0
          ? !random.chance(word.followsSpace ? rates.split : rates.split / 8)
          : last && isNear(last.box, word.box) && random.chance(rates.merge);
      if (group && joins) group.push(word);
      else groups.push([word]);
    }
  }
  return groups;
}

function marksOf<Word extends PlacedWord>(words: Word[], rates: NoiseRates, random: Random): Mark<Word>[] {
  const marks: Mark<Word>[] = [];
  for (const word of words) {
    const { left, right, top, bottom } = word.box;
    const end = marks.at(-1)?.right;
    const isApart = end !== undefined && (word.followsSpace || left - end > 0.6 * (bottom - top));
    if (isApart && !random.chance(rates.lostSpace)) marks.push({ text: " ", left: end, right: left });
    const characters = [...word.text];
    const step = (right - left) / characters.length;
    for (const [index, text] of characters.entries())
      marks.push({ text, left: left + index * step, right: left + (index + 1) * step, word });
  }
  return marks;
}

export function readWithNoise<Word extends PlacedWord>(
  segments: Word[][],
  size: { width: number; height: number },
  rates: NoiseRates,
  random: Random,
): NoisyReading<Word> {
  const sources = new Map<Character, Word>();
  const lines: Line[] = [];
  const stray = () => (random.next() - random.next()) * rates.stray;
  // What levelling leaves of a curl or a tilt grows towards the edges.
  const [slant, twist] = [0.1 * stray(), 0.3 * stray()];
  const bent = ([x, y]: Point): Point => [x, y + (x - size.width / 2) * (slant + twist * (y / size.height - 0.5))];
  const padding = random.between(0, 0.2);
  const addLine = (marks: Mark<Word>[], box: Rect) => {
    const height = box.bottom - box.top;
    const edge = () => height * (padding + Math.max(-0.3, stray()));
    const rect = {
      left: box.left - edge(),
      top: box.top - edge(),
      right: box.right + edge(),
      bottom: box.bottom + edge(),
    };
    const width = Math.max(1, rect.right - rect.left);
    // Misreadings come in runs, where the print is faint.
    const misread = rates.misread * (random.chance(0.15) ? 5 : 0.3);
    const characters = marks.flatMap(({ text, left, right, word }) => {
      const isWrong = word && random.chance(misread);
      return [...(isWrong ? misreading(text, random) : text)].map((read) => {
        const character = {
          text: read,
          from: (left - rect.left) / width,
          to: (right - rect.left) / width,
          confidence: isWrong ? random.between(0.4, 1) : 1,
        };
        if (word) sources.set(character, word);
        return character;
      });
    });
    const text = characters.map((character) => character.text).join("");
    const confidence = Math.min(...characters.map((character) => character.confidence));
    if (text.trim()) lines.push({ text, quad: quadOf(rect).map(bent) as Quad, confidence, characters });
  };
  for (const words of regroup(segments, rates, random)) {
    const box = boxOf(words);
    addLine(marksOf(words, rates, random), box);
    if (!random.chance(rates.junk)) continue;
    // Logos, stamps and the paper's torn edge put most specks near the top.
    const text = Array.from({ length: random.pick([1, 1, 1, 2, 3, 5]) }, () => random.pick(SPECKS));
    const height = (box.bottom - box.top) * random.between(0.6, 2.2);
    const [left, top] = [
      random.next() * size.width,
      random.chance(0.5) ? box.top : (random.next() ** 3 - 0.08) * size.height,
    ];
    const speck = { left, top, right: left + 0.6 * height * text.length, bottom: top + height };
    if (segments.some((other) => meet(boxOf(other), speck))) continue;
    addLine(
      text.map((one, index) => ({
        text: one,
        left: left + 0.6 * height * index,
        right: left + 0.6 * height * (index + 1),
      })),
      speck,
    );
  }
  return {
    sheet: { page: 1, width: size.width, height: size.height, toPage: IDENTITY, source: "ocr", lines, barcodes: [] },
    sources,
  };
}
