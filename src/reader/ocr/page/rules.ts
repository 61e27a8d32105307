// Cuts a line that runs across a table's ruling into one for each cell.
import { mapPoint, type Quad, rectToQuad, sliceQuad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { aspectOf, heightOf, lengthOf } from "../quads.ts";

/** A rule goes on this many line heights above and below a line, which no character does. */
const OVERHANG = 0.3;
/** In grey levels. */
const LEAST_RULE_CONTRAST = 30;
/** Paper is looked for this many line heights to each side of a rule. */
const PAPER_DISTANCE = 0.22;
/** The least that is left of a line on each side of a cut, in line heights. */
const LEAST_PIECE = 0.8;
/** Half the width that a cut takes out, in line heights. */
const CUT = 0.07;

/** Where rules cross the quad, as fractions of its length. */
function crossings({ width, height, data }: Raster, quad: Quad): number[] {
  const [length, tall] = [lengthOf(quad), heightOf(quad)];
  const toPage = rectToQuad(length, tall, quad);
  const greyAt = (along: number, down: number) => {
    const [x, y] = mapPoint(toPage, [along, down]);
    return x < 0 || y < 0 || x >= width || y >= height ? 255 : (data[Math.floor(y) * width + Math.floor(x)] as number);
  };
  const [top, bottom, side] = [-OVERHANG * tall, (1 + OVERHANG) * tall, PAPER_DISTANCE * tall];
  const paperBeside = (along: number, down: number) => Math.min(greyAt(along - side, down), greyAt(along + side, down));
  const found: number[] = [];
  for (let along = LEAST_PIECE * tall; along < length - LEAST_PIECE * tall; along += Math.max(1, tall / 24)) {
    const limit = paperBeside(along, top) - LEAST_RULE_CONTRAST;
    if (greyAt(along, top) > limit || greyAt(along, bottom) > paperBeside(along, bottom) - LEAST_RULE_CONTRAST)
      continue;
    let down = top;
    while (down < bottom && Math.min(greyAt(along - 1, down), greyAt(along, down), greyAt(along + 1, down)) <= limit)
      down++;
    if (down < bottom) continue;
    found.push(along / length);
    along += LEAST_PIECE * tall;
  }
  return found;
}

/** A table has several rules. A few crossings on a page are a fold, a pen stroke or chance. */
const LEAST_RULED_LINES = 2;

export function cutAtRules(image: Raster, quads: Quad[]): Quad[] {
  const cuts = quads.map((quad) => crossings(image, quad));
  if (cuts.filter((found) => found.length > 0).length < LEAST_RULED_LINES) return quads;
  return quads.flatMap((quad, i) => {
    const [found = [], gap] = [cuts[i], CUT / aspectOf(quad)];
    const starts = [0, ...found.map((at) => at + 2 * gap)];
    return starts.map((from, piece) => sliceQuad(quad, from, (found[piece] ?? 1 + gap) - gap));
  });
}
