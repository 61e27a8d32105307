// Pages with their lines' places, for the detector's tiles.
import { mapQuad, type Quad, quadOf, rectToQuad } from "../domain/geometry.ts";
import { MARGIN } from "../reader/ocr/built-in/cores.ts";
import { aspectOf } from "../reader/ocr/quads.ts";
import type { Face } from "../synth/fonts.ts";
import { loadSchema } from "../synth/load.ts";
import { wornPage } from "../synth/page.ts";
import { Random } from "../synth/random.ts";
import { LOCALES } from "../synth/values/countries.ts";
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

/** The generator's quads touch the ink. The detector's leave room for descenders even where there are none. */
function withDescent(quad: Quad, text: string): Quad {
  const below = /[gjpqyç()[\]|@\u3400-\ud7a3]/.test(text) ? 0.06 : /[,;$Q/]/.test(text) ? 0.14 : 0.28;
  return inset(quad, { above: 0, below: -below, beside: 0 });
}

export async function* documentTilePages(faces: Face[], count: number, seed: number): AsyncGenerator<TilePage> {
  const schemas = ["receipt", "restaurant", "invoice", "shipping-note"].map((name) => loadSchema(name));
  for (let index = 0; index < count; index++) {
    const random = new Random(seed, index);
    const locale = random.weighted([
      [random.pick(LOCALES), 2],
      ["zh", 1],
      ["ko", 0.5],
    ]);
    const { raster, segments } = await wornPage({ schema: random.pick(schemas), locale, faces }, random, 1);
    yield {
      image: raster,
      lines: segments.map(({ quad, text }) => ({ quad: withDescent(quad, text), trust: "exact" })),
    };
  }
}
