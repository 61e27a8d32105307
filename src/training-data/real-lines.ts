// Real print, cut out with a detector's errors and pictured again at lower quality: scans teach photographs too.
import { mapQuad, quadOf, rectToQuad } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";
import { linePicture } from "../reader/ocr/built-in/line-picture.ts";
import { cropQuad } from "../reader/ocr/pixels/crop.ts";
import { aspectOf, heightOf } from "../reader/ocr/quads.ts";
import { looseQuad } from "../synth/lines/line.ts";
import { Random } from "../synth/random.ts";
import { capture, inkOf, rasterOf } from "../synth/wear/capture.ts";
import { band, fade, type Ink } from "../synth/wear/ink.ts";
import type { LabelledLine } from "./line-set.ts";
import { loadGrey, type RealLine, type RealPage } from "./real-pages.ts";

/** Heights of a line's quad, in pixels. */
const LEAST_HEIGHT = 9;
export const MOST_HEIGHT = 36;
const LEAST_GLYPH_HEIGHT = 16;
/** Paper kept round a line, in line heights, for the loose boxes to take in. */
export const SURROUND = 0.5;
/** A labelled or detected quad is already this much looser than its print on each side, in line heights. */
const SLACK = { across: 0.15, down: 0.08 };

export function cutOut(image: Raster, line: RealLine, height: number): Ink {
  const aspect = aspectOf(line.quad);
  const around = quadOf({ left: -SURROUND, top: -SURROUND, right: aspect + SURROUND, bottom: 1 + SURROUND });
  const ink = inkOf(
    cropQuad(image, mapQuad(rectToQuad(aspect, 1, line.quad), around), Math.round(height * (1 + 2 * SURROUND))),
  );
  const [paper, darkest] = ink.data.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [
    1, 0,
  ] as [number, number]);
  return { ...ink, data: ink.data.map((value) => (value - paper) / Math.max(0.1, darkest - paper)) };
}

export function variantOf(clean: Ink, line: Omit<RealLine, "quad">, height: number, random: Random): LabelledLine {
  const ink = { ...clean, data: clean.data.slice() };
  const least = /[\u3400-\ud7a3]/.test(line.text) ? LEAST_GLYPH_HEIGHT : LEAST_HEIGHT;
  const headroom = height > least ? random.next() ** 2 : 0;
  const scale = Math.min(1, (least + headroom * (height - least)) / height);
  if (height > 2 * least && random.chance(0.2)) fade(ink, random, random.between(0.2, 0.6), random.between(8, 90));
  if (height > 2 * least && random.chance(0.1)) band(ink, random, { down: 0.06, across: 0.05, thickness: 1.5 });
  const isKept = random.chance(height > 1.5 * least ? 0.25 : 0.8);
  const picture = isKept ? rasterOf(ink) : capture(ink, ink.width * scale, ink.height * scale, 0.5 * headroom, random);
  const unit = picture.height / (1 + 2 * SURROUND);
  const [sideways, down] = [(SURROUND + SLACK.across) * unit, (SURROUND + SLACK.down) * unit];
  const quad = looseQuad(
    { left: sideways, top: down, right: picture.width - sideways, bottom: picture.height - down },
    random,
  );
  const [from, to] = [(quad[0][0] + quad[3][0]) / 2, (quad[1][0] + quad[2][0]) / 2];
  const centres = line.centres?.map(
    (at) => (SURROUND * unit + at * (picture.width - 2 * SURROUND * unit) - from) / (to - from),
  );
  return { ...line, centres, picture: linePicture(picture, quad, random.between(0.8, 1.2)) };
}

/** With no `variants`, each line once and just as it is labelled, for measuring. */
export async function* realLines(pages: RealPage[], variants: number, seed: number): AsyncGenerator<LabelledLine> {
  const random = new Random(seed);
  for (const page of random.shuffled(pages)) {
    const image = await loadGrey(page.path);
    for (const line of page.lines.filter(({ text }) => text !== "")) {
      if (variants === 0) yield { ...line, picture: linePicture(image, line.quad) };
      const height = Math.min(MOST_HEIGHT, heightOf(line.quad));
      if (variants === 0 || height < LEAST_HEIGHT / 2) continue;
      const clean = cutOut(image, line, height);
      for (let i = 0; i < variants; i++) yield variantOf(clean, line, height, random);
    }
  }
}
