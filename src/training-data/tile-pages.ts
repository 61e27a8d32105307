// Pages with their lines' places, for the detector's tiles.
import { mapQuad, type Quad, quadOf, rectToQuad } from "../domain/geometry.ts";
import { MARGIN } from "../reader/ocr/built-in/cores.ts";
import { aspectOf } from "../reader/ocr/quads.ts";
import { loadGrey, type RealLine, type RealPage } from "./real-pages.ts";
import type { TileLine, TilePage } from "./tile-set.ts";

/** Takes margins, in heights of the quad, off it. */
function inset(quad: Quad, { above, below, beside }: { above: number; below: number; beside: number }): Quad {
  const aspect = aspectOf(quad);
  const side = Math.min(beside, aspect / 3);
  return mapQuad(
    rectToQuad(aspect, 1, quad),
    quadOf({ left: side, top: above, right: aspect - side, bottom: 1 - below }),
  );
}

/** A find that reads this surely is print, and one that reads less surely than `NOT_PRINT` is not. */
const PRINT = 0.9;
const NOT_PRINT = 0.4;

function tileLines({ quad, confidence }: RealLine): TileLine[] {
  // Boxes that people drew are level, and a little loose.
  if (confidence === undefined) return [{ quad: inset(quad, { above: 0.1, below: 0, beside: 0.08 }), trust: "rough" }];
  if (confidence < NOT_PRINT) return [];
  const height = 1 + MARGIN.above + MARGIN.below;
  const ink = inset(quad, {
    above: MARGIN.above / height,
    below: MARGIN.below / height,
    beside: MARGIN.beside / height,
  });
  return [confidence >= PRINT ? { quad: ink, trust: "exact" } : { quad, trust: "unknown" }];
}

export async function* realTilePages(pages: RealPage[]): AsyncGenerator<TilePage> {
  for (const { path, lines } of pages) yield { image: await loadGrey(path), lines: lines.flatMap(tileLines) };
}
