// Each glyph is drawn by the canvas once and then copied, which is several times quicker than drawing each line.
import { createCanvas } from "@napi-rs/canvas";
import type { Face } from "../fonts.ts";

/** The height of a capital in every face, in pixels: a little more than the recogniser ever sees. */
export const CAP_HEIGHT = 22;

export interface Glyph {
  /** Ink from 0 to 255, cut to its bounds. */
  coverage: Uint8Array;
  width: number;
  height: number;
  /** From the pen, which stands on the baseline, to the top left of the ink. */
  left: number;
  top: number;
  advance: number;
}

const STAGE = { width: 112, height: 56, penX: 8, baseline: 40 };
/** About 300 MB. Training in fifty Chinese and Korean faces comes close to it. */
const MOST_GLYPHS_KEPT = 300_000;

const context = createCanvas(STAGE.width, STAGE.height).getContext("2d");
const kept = new Map<Face, Map<string, Glyph>>();
let keptCount = 0;
let stagedFace: Face | undefined;

function draw(face: Face, text: string): Glyph {
  if (stagedFace !== face) context.font = `${(CAP_HEIGHT / face.capHeight).toFixed(1)}px "${face.family}"`;
  stagedFace = face;
  const advance = context.measureText(text).width;
  const span = Math.min(STAGE.width, Math.ceil(advance) + 2 * STAGE.penX);
  context.clearRect(0, 0, STAGE.width, STAGE.height);
  context.fillText(text, STAGE.penX, STAGE.baseline);
  const { data } = context.getImageData(0, 0, span, STAGE.height);
  let [left, top, right, bottom] = [span, STAGE.height, -1, -1];
  for (let y = 0, alpha = 3; y < STAGE.height; y++) {
    for (let x = 0; x < span; x++, alpha += 4) {
      if (data[alpha] === 0) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  const [width, height] = [Math.max(0, right - left + 1), Math.max(0, bottom - top + 1)];
  const coverage = new Uint8Array(width * height);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) coverage[i++] = data[((top + y) * span + left + x) * 4 + 3] as number;
  }
  return { coverage, width, height, left: left - STAGE.penX, top: top - STAGE.baseline, advance };
}

/** `text` is one character, or a few that join up as Arabic letters do. */
export function glyphOf(face: Face, text: string): Glyph {
  const known = kept.get(face)?.get(text);
  if (known) return known;
  if (++keptCount > MOST_GLYPHS_KEPT) {
    kept.clear();
    keptCount = 0;
  }
  const glyph = draw(face, text);
  kept.set(face, (kept.get(face) ?? new Map()).set(text, glyph));
  return glyph;
}

/** Display faces often print capitals for small letters, which would make a label in small letters false. */
export function hasSmallLetters(face: Face): boolean {
  return glyphOf(face, "x").height < 0.92 * glyphOf(face, "X").height;
}
