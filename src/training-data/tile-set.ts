// The detector's training tiles, as training/tile_sets.py reads them: a picture, then three planes of half its side.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { boundsOf, centreOf, invert, mapQuad, type Point, type Quad, rectToQuad } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";
import { CORE, MAP_STRIDE } from "../reader/ocr/built-in/cores.ts";
import { cropQuad } from "../reader/ocr/pixels/crop.ts";
import { angleOf, boxToQuad, heightOf, lengthOf, usualAngle, usualHeight } from "../reader/ocr/quads.ts";
import { Random } from "../synth/random.ts";
import { capture, inkOf } from "../synth/wear/capture.ts";

export interface TileLine {
  /** From the first ink to the last, and from the top of a capital to the foot of a descender. */
  quad: Quad;
  /** `rough`: print is here, but the quad is not exact. `unknown`: it may or may not be print. */
  trust: "exact" | "rough" | "unknown";
}

export interface TilePage {
  image: Raster;
  lines: TileLine[];
  /** Ink on white, which no scanner or camera has pictured yet. */
  isClean?: boolean;
}

const SIDE = 192;
const MAP_SIDE = SIDE / MAP_STRIDE;
const PIXEL = { paper: 0, core: 1, unknown: 2, gap: 3 };
const STEPS_PER_PIXEL = 4;
/** The usual line's height in a tile, in pixels. */
const [LEAST_HEIGHT, MOST_HEIGHT] = [7, 36];
/** Lower lines cannot be told apart, and are neither asked for nor held against the detector. */
const LEAST_DRAWN_HEIGHT = 5;

function drawLine(planes: Uint8Array, { quad, trust }: TileLine): void {
  const [[x0, y0], angle, length, height] = [centreOf(quad), angleOf(quad), lengthOf(quad), heightOf(quad)];
  const sense = Math.sign(Math.cos(angle));
  const [cos, sin] = [sense * Math.cos(angle), sense * Math.sin(angle)];
  const coreReach = Math.max(CORE.leastReach * height, length / 2 - CORE.inset * height);
  const isUnknown = trust === "unknown" || height < LEAST_DRAWN_HEIGHT;
  const { left, top, right, bottom } = boundsOf(
    boxToQuad({ centre: [x0, y0], angle, length: length + height, height }),
  );
  const span = (from: number, to: number) =>
    [Math.max(0, Math.floor(from / MAP_STRIDE)), Math.min(MAP_SIDE, to / MAP_STRIDE)] as const;
  const [[firstRow, rowEnd], [firstColumn, columnEnd]] = [span(top, bottom), span(left, right)];
  for (let row = firstRow; row < rowEnd; row++) {
    for (let column = firstColumn; column < columnEnd; column++) {
      const [x, y] = [(column + 0.5) * MAP_STRIDE - x0, (row + 0.5) * MAP_STRIDE - y0];
      const [along, down] = [Math.abs(x * cos + y * sin), y * cos - x * sin];
      const [at, offCentre] = [row * MAP_SIDE + column, Math.abs(down) / height];
      if (offCentre > 0.5 || along > (length + height) / 2 || planes[at] === PIXEL.core) continue;
      const slack = trust === "rough" ? 0.1 : 0;
      if (isUnknown) planes[at] = PIXEL.unknown;
      else if (along <= coreReach - slack * height && offCentre <= CORE.halfHeight - slack) {
        planes[at] = PIXEL.core;
        if (trust === "rough") continue;
        planes[at + MAP_SIDE ** 2] = Math.min(255, Math.round((height / 2 + down) * STEPS_PER_PIXEL));
        planes[at + 2 * MAP_SIDE ** 2] = Math.min(255, Math.round((height / 2 - down) * STEPS_PER_PIXEL));
      } else if (along <= coreReach + 3 * slack * height && offCentre <= CORE.halfHeight + slack)
        planes[at] = PIXEL.unknown;
      else if (planes[at] === PIXEL.paper) planes[at] = PIXEL.gap;
    }
  }
}

function randomWindow({ image, lines }: TilePage, lineHeight: number, random: Random): Quad {
  const quads = lines.map(({ quad }) => quad);
  const side = (SIDE * usualHeight(quads)) / lineHeight;
  const near = (at: number, limit: number) => {
    const margin = Math.min(limit / 2, 0.35 * side);
    return Math.min(limit - margin, Math.max(margin, at + random.between(-0.4, 0.4) * side));
  };
  const [x, y] = random.chance(0.85)
    ? centreOf(random.pick(quads))
    : [random.next() * image.width, random.next() * image.height];
  const centre: Point = [near(x, image.width), near(y, image.height)];
  const skew = random.weighted([
    [0, 5],
    [random.between(-0.08, 0.08), 3],
    [random.between(-0.35, 0.35), 2],
  ]);
  // Never on its side: a detector that learns to pass over such print passes over tight columns of figures too.
  const turn = random.chance(0.06) ? Math.PI : 0;
  const angle = (skew === 0 ? 0 : usualAngle(quads) + skew) + turn;
  return boxToQuad({ centre, angle, length: side * random.between(0.8, 1.25), height: side });
}

function makeTile(page: TilePage, random: Random): Uint8Array[] {
  const lineHeight = LEAST_HEIGHT * (MOST_HEIGHT / LEAST_HEIGHT) ** ((random.next() + random.next()) / 2);
  const window = randomWindow(page, lineHeight, random);
  const plain = cropQuad(page.image, window, SIDE, SIDE);
  const picture = random.chance(page.isClean ? 0.8 : 0.15)
    ? capture(inkOf(plain), SIDE, SIDE, random.between(0, 0.5), random)
    : plain;
  const toTile = invert(rectToQuad(SIDE, SIDE, window));
  const planes = new Uint8Array(3 * MAP_SIDE ** 2);
  for (const line of page.lines) drawLine(planes, { ...line, quad: mapQuad(toTile, line.quad) });
  return [picture.data, planes];
}

/** Returns how many tiles were written. */
export async function writeTileSet(stem: string, pages: AsyncIterable<TilePage>, tilesPerPage: number, seed: number) {
  mkdirSync(dirname(stem), { recursive: true });
  writeFileSync(`${stem}.tiles`, "");
  const random = new Random(seed);
  let count = 0;
  for await (const page of pages) {
    if (page.lines.length === 0) continue;
    appendFileSync(
      `${stem}.tiles`,
      Buffer.concat(Array.from({ length: tilesPerPage }, () => makeTile(page, random)).flat()),
    );
    count += tilesPerPage;
  }
  return count;
}
