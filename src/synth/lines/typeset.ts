// Sets one line of clean print, with the rules and bits of neighbouring lines that a detector's box takes in.
import type { Rect } from "../../domain/geometry.ts";
import { type Face, faceFor } from "../fonts.ts";
import type { Random } from "../random.ts";
import { blankInk, type Ink, stipple } from "../wear/ink.ts";
import { CAP_HEIGHT, type Glyph, glyphOf } from "./glyphs.ts";
import type { Mark } from "./text.ts";

export interface SetLine {
  ink: Ink;
  /** From the first ink to the last, and from the top of a capital to the foot of a descender. */
  bounds: Rect;
  /** The middle of each mark, in pixels from the left. */
  centres: number[];
}

interface Placed {
  glyph: Glyph;
  left: number;
  width: number;
}

const MARGIN = 18;
const BASELINE = 38;
const HEIGHT = 58;
const DESCENT = 0.28 * CAP_HEIGHT;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\u3000-\u30ff\uff00-\uffef]/u;

/** Till printers give every character one cell, squeezing the wide letters and centring the narrow ones. */
function place(marks: Mark[], faces: Face[], random: Random): Placed[] {
  const digit = glyphOf(faceFor("0", faces), "0").advance;
  const hasWide = marks.some((mark) => WIDE.test(mark.print));
  const cell = random.chance(hasWide ? 0.3 : 0.2) ? digit * random.between(0.95, 1.15) : undefined;
  // Word processors kern, and small type clots: its letters touch and its words nearly do.
  const isTight = !hasWide && !cell && !faces[0]?.isMonospaced && random.chance(0.35);
  const [least, most] = isTight ? [-0.06, 0] : random.chance(0.6) ? [0, 0] : [-0.03, 0.16];
  const tracking = random.between(least, most) * CAP_HEIGHT;
  const spaceWidth = () =>
    random.weighted([
      [1, 12],
      [1.4, 1],
      [2, 1.5],
    ]);
  const squeeze = random.chance(0.3) && hasWide ? random.between(0.7, 1) : 1;
  let pen = MARGIN;
  return marks.map(({ print }) => {
    const glyph = glyphOf(faceFor([...print][0] ?? " ", faces), print);
    const isWide = WIDE.test(print);
    let [left, width, advance] = [glyph.left, glyph.width, glyph.advance];
    if (cell && !isWide && print.length === 1) {
      width = Math.min(width, cell * 0.86);
      [left, advance] = [(cell - width) / 2, cell];
    } else if (!isWide) [left, width, advance] = [left * squeeze, width * squeeze, advance * squeeze];
    if (print === " ") advance = (Math.max(advance, 0.38 * CAP_HEIGHT) + tracking) * (isTight ? 1 : spaceWidth());
    const placed = { glyph, left: pen + (print === " " ? 0 : left), width: print === " " ? advance : width };
    pen += advance + tracking;
    return placed;
  });
}

function stamp(ink: Ink, { glyph, left, width }: Placed, baseline: number): void {
  const [x0, y0] = [Math.round(left), Math.round(baseline + glyph.top)];
  const step = glyph.width / Math.max(1, Math.round(width));
  const [firstColumn, columns] = [Math.max(0, -x0), Math.min(Math.round(width), ink.width - x0)];
  for (let y = Math.max(0, -y0); y < Math.min(glyph.height, ink.height - y0); y++) {
    for (let x = firstColumn, to = (y0 + y) * ink.width + x0 + x; x < columns; x++, to++) {
      const from = y * glyph.width;
      const near = glyph.coverage[from + Math.floor((x + 0.25) * step)] as number;
      const far = glyph.coverage[from + Math.floor((x + 0.75) * step)] as number;
      ink.data[to] = Math.min(1, (ink.data[to] as number) + (near + far) / 510);
    }
  }
}

/** A pen or rule stroke, `thickness` pixels thick, with gaps if `dash` is set. */
export function stroke(ink: Ink, [x0, y0, x1, y1]: Rect4, thickness: number, strength: number, dash = Infinity): void {
  const length = Math.hypot(x1 - x0, y1 - y0);
  for (let along = 0; along <= length; along++) {
    if (along % dash > 0.65 * dash) continue;
    const [left, top] = [Math.round(x0 + ((x1 - x0) * along) / length), Math.round(y0 + ((y1 - y0) * along) / length)];
    for (let y = Math.max(0, top); y < Math.min(ink.height, top + thickness); y++) {
      for (let x = Math.max(0, left); x < Math.min(ink.width, left + thickness); x++) {
        ink.data[y * ink.width + x] = Math.max(ink.data[y * ink.width + x] as number, strength);
      }
    }
  }
}
type Rect4 = [x0: number, y0: number, x1: number, y1: number];

/** Till printers mostly strike through their zeros, which few fonts do. */
function slashZeros(ink: Ink, marks: Mark[], placed: Placed[], baselineAt: (x: number) => number): void {
  for (const [i, { left, width }] of placed.entries()) {
    if (marks[i]?.print !== "0") continue;
    const foot = baselineAt(left);
    stroke(ink, [left + 0.15 * width, foot - 5, left + 0.72 * width, foot - CAP_HEIGHT + 3], 2, 1);
  }
}

function addSurroundings(ink: Ink, placed: Placed[], bounds: Rect, random: Random): void {
  for (const side of [-1, 1]) {
    const edge = side < 0 ? bounds.top - random.between(3, 9) : bounds.bottom + random.between(-7, 6);
    if (random.chance(0.45)) {
      const baseline = BASELINE + side * (bounds.bottom - bounds.top) * random.between(0.95, 1.45);
      for (const { left } of placed) stamp(ink, { ...random.pick(placed), left }, baseline);
    } else if (random.chance(0.22)) {
      const dash = random.chance(0.5) ? random.between(5, 18) : Infinity;
      stroke(ink, [0, edge, ink.width, edge + random.between(-1, 1)], random.integer(1, 3), 1, dash);
    }
    if (random.chance(0.06)) {
      const x = side < 0 ? bounds.left - random.between(4, 10) : bounds.right + random.between(2, 8);
      stroke(ink, [x, 0, x, ink.height], random.integer(1, 3), 1);
    }
  }
  // Pen marks, folds and the rims of seals.
  for (let strokes = random.chance(0.07) ? random.integer(1, 3) : 0; strokes > 0; strokes--) {
    const x = random.between(0, ink.width);
    stroke(ink, [x, 0, x + random.between(-120, 120), ink.height], random.integer(1, 4), random.between(0.2, 0.9));
  }
  for (let specks = random.chance(0.1) ? random.integer(1, 8) : 0; specks > 0; specks--) {
    const [x, y] = [random.between(0, ink.width), random.between(0, ink.height)];
    stroke(ink, [x, y, x + 0.5, y], random.integer(1, 2), random.between(0.4, 1));
  }
}

export function typeset(marks: Mark[], faces: Face[], random: Random, isAlone = false): SetLine {
  const placed = place(marks, faces, random);
  const [first, last] = [placed[0], placed.at(-1)];
  if (!first || !last) throw new RangeError("A line needs at least one character");
  const isWide = marks.some((mark) => WIDE.test(mark.print));
  const top = Math.min(-CAP_HEIGHT, ...(isWide ? placed.map(({ glyph }) => glyph.top) : []));
  const bounds = { left: first.left, right: last.left + last.width, top: BASELINE + top, bottom: BASELINE + DESCENT };
  const ink = blankInk(Math.ceil(bounds.right) + MARGIN, HEIGHT);
  const bow = !isAlone && random.chance(0.25) ? random.between(-1, 1) * Math.min(4, ink.width / 80) : 0;
  const baselineAt = (x: number) => BASELINE + bow * Math.cos((x / ink.width - 0.5) * 2 * Math.PI);
  // The letters of a logo, or of a worn typewriter, do not all stand on the line.
  const dance = !isWide && random.chance(0.05) ? random.between(1, 4) : 0;
  for (const glyph of placed) stamp(ink, glyph, baselineAt(glyph.left) + (dance && dance * random.between(-1, 1) ** 3));
  if (!faces[0]?.isMonospaced && random.chance(0.12)) slashZeros(ink, marks, placed, baselineAt);
  if (!isAlone) addSurroundings(ink, placed, bounds, random);
  if (!isAlone && !isWide && random.chance(0.03)) stipple(ink, random);
  return { ink, bounds, centres: placed.map(({ left, width }) => left + width / 2) };
}
