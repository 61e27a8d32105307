// A PDF's characters, gathered into the same kind of lines that OCR gives.
import { boundsOf, compose, invert, type Matrix, mapQuad, quadOf, rotation } from "../../../domain/geometry.ts";
import type { Character, Line, Sheet } from "../../../domain/sheet.ts";
import type { Size } from "../pages.ts";
import { sizeOf } from "../places.ts";
import type { Glyph } from "./glyphs.ts";

// All of these are in heights of the text.
/** Kerning stays under this, and the narrowest space is over it. */
const WORD_GAP = 0.14;
/** Over a typewriter's space, which is the widest, and under the gap between two table columns. */
const COLUMN_GAP = 0.65;
/** Where the file has a space, justification may have stretched it. Two typewriter spaces are still more. */
const STRETCHED_SPACE = 0.9;
/** A raised or lowered character stays on its line. */
const BASELINE_SHIFT = 0.4;
/** Further back than kerning goes, a character starts something else that is printed over this. */
const OVERLAP = 0.35;
const ASCENT = 0.8;

type Run = [Glyph, ...Glyph[]];

/** The sheet is turned by whichever quarter turn makes most of its text upright. */
export function sheetOfGlyphs(glyphs: Glyph[], size: Size, page: number): Sheet {
  const counts = [0, 90, 180, 270].map((degrees) => glyphs.filter((glyph) => glyph.degrees === degrees).length);
  const turn = exactRotation(90 * counts.indexOf(Math.max(...counts)));
  const extent = boundsOf(mapQuad(invert(turn), quadOf({ left: 0, top: 0, right: size.width, bottom: size.height })));
  const toPage = compose([1, 0, extent.left, 0, 1, extent.top, 0, 0, 1], turn);
  const lines = joinRuns(runsOf(glyphs)).map((run) =>
    lineOf(run, compose(exactRotation(run[0].degrees), invert(toPage))),
  );
  return { page, ...sizeOf(extent), toPage, source: "digital", lines, barcodes: [] };
}

/** Quarter turns must leave no rounding error in the boxes. */
function exactRotation(degrees: number): Matrix {
  return rotation((degrees * Math.PI) / 180).map((value) => Math.round(value * 1e9) / 1e9 + 0) as Matrix;
}

const lastOf = (run: Run) => run.at(-1) as Glyph;

function follows(before: Glyph, glyph: Glyph): boolean {
  const height = Math.max(before.height, glyph.height);
  if (before.degrees !== glyph.degrees || Math.abs(glyph.baseline - before.baseline) > BASELINE_SHIFT * height) {
    return false;
  }
  const gap = (glyph.from - before.to) / Math.min(before.height, glyph.height);
  return gap > -OVERLAP && gap < (glyph.isAfterSpace ? STRETCHED_SPACE : COLUMN_GAP);
}

/** Going by the order of drawing first keeps two texts apart where one runs over the other. */
function runsOf(glyphs: Glyph[]): Run[] {
  const runs: Run[] = [];
  for (const glyph of glyphs) {
    const run = runs.at(-1);
    const before = run && lastOf(run);
    // The letters of a ligature, and the halves of a surrogate pair, all have the one glyph's place.
    if (before?.from === glyph.from && before.baseline === glyph.baseline) before.text += glyph.text;
    else if (run && before && follows(before, glyph)) run.push({ ...glyph });
    else runs.push([{ ...glyph }]);
  }
  return runs;
}

/** Joins neighbours that were drawn at different times, and drops the second strike of a text made bold that way. */
function joinRuns(runs: Run[]): Run[] {
  const rows: Run[][] = [];
  for (const run of runs.sort(([a], [b]) => a.degrees - b.degrees || a.baseline - b.baseline)) {
    const [row, [glyph]] = [rows.at(-1), run];
    const first = row?.[0]?.[0];
    const isOnRow = first?.degrees === glyph.degrees && glyph.baseline - first.baseline < BASELINE_SHIFT * glyph.height;
    if (row && isOnRow) row.push(run);
    else rows.push([run]);
  }
  return rows.flatMap((row) => {
    const joined: Run[] = [];
    for (const run of row.sort(([a], [b]) => a.from - b.from)) {
      const before = joined.at(-1);
      if (before && isRestrike(before, run)) continue;
      if (before && follows(lastOf(before), run[0])) before.push(...run);
      else joined.push(run);
    }
    return joined;
  });
}

function isRestrike(before: Run, run: Run): boolean {
  return run.every((glyph, index) => {
    const twin = before[before.length - run.length + index];
    return twin?.text === glyph.text && Math.abs(twin.from - glyph.from) < (glyph.to - glyph.from) / 2;
  });
}

function lineOf(run: Run, toSheet: Matrix): Line {
  const extent = boundsOf(
    run.flatMap(({ from, to, baseline, height }): [number, number][] => [
      [from, baseline - ASCENT * height],
      [to, baseline + (1 - ASCENT) * height],
    ]),
  );
  const characters: Character[] = [];
  const share = (x: number) => (x - extent.left) / (extent.right - extent.left || 1);
  const add = (text: string, from: number, to: number) =>
    characters.push({ text, from: share(from), to: share(Math.max(from, to)), confidence: 1 });
  for (const [index, { text, from, to, height, isAfterSpace }] of run.entries()) {
    const before = run[index - 1];
    if (before && from - before.to > (isAfterSpace ? 0 : WORD_GAP * height)) add(" ", before.to, from);
    const letters = [...text];
    const step = (to - from) / letters.length;
    for (const [at, letter] of letters.entries()) add(letter, from + at * step, from + (at + 1) * step);
  }
  const text = characters.map((character) => character.text).join("");
  return { text, quad: mapQuad(toSheet, quadOf(extent)), confidence: 1, characters };
}
