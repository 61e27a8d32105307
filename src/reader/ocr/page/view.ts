// Shows the detector a part of a page, turned and scaled, in bands of bounded size.
import { centreOf, mapQuad, type Quad, quadOf, type Rect, rectToQuad, rotation } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import type { Debug } from "../../debug.ts";
import type { Engine } from "../engine.ts";
import { cropQuad } from "../pixels/crop.ts";
import { resizeGrey } from "../pixels/resize.ts";
import { lengthOf, shareWithin } from "../quads.ts";
import { sizeOf } from "../rects.ts";

/** An engine at work on one grey page. */
export interface Job {
  engine: Engine;
  image: Raster;
  debug?: Debug;
}

export interface View {
  /** The direction of reading on the page, which the detector sees as level. */
  angle: number;
  /** What is shown, in the page's coordinates once they are turned level. */
  frame: Rect;
  /** The detector's pixels to one of the page's. */
  scale: number;
}

/** In the detector's pixels: more than the height of a sloping headline, so that one band or the other holds it whole. */
const BAND_OVERLAP = 128;
/** A line this near the middle of an overlap is taken from both bands, as they may place it a little differently. */
const SEAM_SLACK = 16;
/** Lines of two bands that share more than this are one line. */
const SAME_LINE_SHARE = 0.5;

/** Bands run the whole width of the view, so that no line is cut in two. */
function planBands(width: number, height: number, tilePixels: number) {
  const tallest = Math.max(3 * BAND_OVERLAP, Math.floor(tilePixels / width));
  const count = Math.max(1, Math.ceil((height - BAND_OVERLAP) / (tallest - BAND_OVERLAP)));
  const advance = (height - BAND_OVERLAP) / count;
  return Array.from({ length: count }, (_, i) => ({
    top: Math.round(i * advance),
    bottom: Math.round((i + 1) * advance + BAND_OVERLAP),
  }));
}

/** Of two bands' quads for the same print, the longer is the one that was seen whole. */
function joinBands(upper: Quad[], lower: Quad[]): Quad[] {
  const isWithin = (quad: Quad, other: Quad) => shareWithin(quad, other) > SAME_LINE_SHARE;
  const fresh = lower.filter((q) => !upper.some((other) => lengthOf(other) >= lengthOf(q) && isWithin(q, other)));
  return [...upper.filter((quad) => !fresh.some((other) => isWithin(quad, other))), ...fresh];
}

/** The quads come back in the page's own pixels. */
export async function detectView({ engine, image, debug }: Job, { angle, frame, scale }: View): Promise<Quad[]> {
  const [width = 1, height = 1] = sizeOf(frame).map((side) => Math.max(1, Math.round(side * scale)));
  const rowAt = (y: number) => frame.top + (y / height) * (frame.bottom - frame.top);
  const reach = BAND_OVERLAP / 2 - SEAM_SLACK;
  let quads: Quad[] = [];
  for (const { top, bottom } of planBands(width, height, engine.sight.tilePixels)) {
    const part = { ...frame, top: rowAt(top), bottom: rowAt(bottom) };
    const outline = mapQuad(rotation(angle), quadOf(part));
    const rows = bottom - top;
    const band = angle === 0 ? resizeGrey(image, width, rows, part) : cropQuad(image, outline, rows, width);
    const found = (await engine.detect(band)).filter((quad) => {
      const [, y] = centreOf(quad);
      return (top === 0 || y >= reach) && (bottom === height || y <= rows - reach);
    });
    await debug?.draw(
      "detection",
      band,
      found.map((quad) => ({ quad })),
    );
    const toPage = rectToQuad(width, rows, outline);
    quads = joinBands(
      quads,
      found.map((quad) => mapQuad(toPage, quad)),
    );
  }
  return quads;
}
