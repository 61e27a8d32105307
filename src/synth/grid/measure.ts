// Each glyph is measured once, so that laying out a page needs no canvas calls.
import { createCanvas } from "@napi-rs/canvas";
import { type Face, faceFor } from "../fonts.ts";
import type { Font } from "./nodes.ts";

/** A capital's height in every face, as a share of the font's size. */
export const CAP_HEIGHT = 0.72;
const MEASURED_AT = 100;

/** In shares of the font's size; `left` and `right` are the ink's, from the pen. */
export interface Extent {
  advance: number;
  left: number;
  right: number;
  ascent: number;
  descent: number;
}

const context = createCanvas(1, 1).getContext("2d");
const measured = new Map<Face, Map<string, Extent>>();

export function cssFont(face: Face, size: number): string {
  return `${((size * CAP_HEIGHT) / face.capHeight).toFixed(2)}px "${face.family}"`;
}

export function glyphExtent(face: Face, character: string): Extent {
  const known = measured.get(face)?.get(character);
  if (known) return known;
  context.font = cssFont(face, MEASURED_AT);
  const metrics = context.measureText(character);
  const extent = {
    advance: metrics.width / MEASURED_AT,
    left: -metrics.actualBoundingBoxLeft / MEASURED_AT,
    right: metrics.actualBoundingBoxRight / MEASURED_AT,
    ascent: metrics.actualBoundingBoxAscent / MEASURED_AT,
    descent: metrics.actualBoundingBoxDescent / MEASURED_AT,
  };
  measured.set(face, (measured.get(face) ?? new Map()).set(character, extent));
  return extent;
}

/** In pixels. */
export function wordExtent(text: string, { faces, size, stretch }: Font): Extent {
  let [pen, left, right, ascent, descent] = [0, 0, 0, CAP_HEIGHT, 0];
  for (const character of text) {
    const glyph = glyphExtent(faceFor(character, faces), character);
    left = Math.min(left, pen + glyph.left);
    right = Math.max(right, pen + glyph.right);
    ascent = Math.max(ascent, glyph.ascent);
    descent = Math.max(descent, glyph.descent);
    pen += glyph.advance;
  }
  const across = size * stretch;
  // Ink that overhangs the pen's path, as an italic's does, widens the word.
  return {
    advance: (Math.max(pen, right) - left) * across,
    left: left * across,
    right: right * across,
    ascent: ascent * size,
    descent: descent * size,
  };
}
