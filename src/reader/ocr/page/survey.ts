// A millisecond's look at a page before any network runs: where there is print, and what paper it lies on.
import { boundsOf, type Point, quadOf, type Rect } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { grow, intersection, wholeOf } from "../rects.ts";
import { areaOf, axisOf, boxAround, findRegions, meanOver, type Plane, type Region, regionBounds } from "../regions.ts";

export interface Survey {
  /** The side of a cell of these planes, in the page's pixels. */
  cell: number;
  /** The lesser of a cell's sharpest steps across and down. Print has both; a rule or a paper's edge has one. */
  strokes: Plane;
  /** A cell's brightest sample, which is its paper. */
  tone: Plane;
}

/** On A4 this is a sample every 0.4 mm, which meets some stroke of every word. */
const SAMPLES = 400_000;
const SAMPLES_PER_CELL_SIDE = 4;

export function surveyPage({ width, height, data }: Raster): Survey {
  // A till roll is sampled as finely as a short slip of its width.
  const short = Math.min(width, height);
  const step = Math.max(1, Math.round(Math.sqrt(Math.min(width * height, 3 * short * short) / SAMPLES)));
  const cell = step * SAMPLES_PER_CELL_SIDE;
  const size = { width: Math.ceil(width / cell), height: Math.ceil(height / cell) };
  const [strokes, tone] = [new Uint8Array(size.width * size.height), new Uint8Array(size.width * size.height)];
  for (let top = 0, at = 0; top < height; top += cell) {
    const bottom = Math.min(height - step, top + cell);
    for (let left = 0; left < width; left += cell, at++) {
      const right = Math.min(width - step, left + cell);
      let across = 0;
      let down = 0;
      let brightest = 0;
      for (let y = top; y < bottom; y += step) {
        for (let i = y * width + left, end = y * width + right; i < end; i += step) {
          const value = data[i] ?? 0;
          across = Math.max(across, Math.abs(value - (data[i + step] ?? 0)));
          down = Math.max(down, Math.abs(value - (data[i + step * width] ?? 0)));
          brightest = Math.max(brightest, value);
        }
      }
      strokes[at] = Math.min(across, down);
      tone[at] = brightest;
    }
  }
  return { cell, strokes: { ...size, data: strokes }, tone: { ...size, data: tone } };
}

/** Above a scanner's noise, and below thermal print that has all but gone. In grey levels. */
const LEAST_STROKE = 10;
/** Fewer cells together are dust. */
const LEAST_PRINT_CELLS = 4;
/** In cells. Detectors need some paper around a line. */
const PRINT_MARGIN = 3;

/** The part of the page that holds all of its print; nothing for a blank page. */
export function printArea({ cell, strokes }: Survey, page: Raster): Rect | undefined {
  const marks = findRegions(strokes, LEAST_STROKE).filter((region) => areaOf(region) >= LEAST_PRINT_CELLS);
  if (marks.length === 0) return undefined;
  const bounds = boundsOf(marks.flatMap((region) => quadOf(regionBounds(region, cell))));
  return intersection(grow(bounds, PRINT_MARGIN * cell), wholeOf(page));
}

/** A piece of paper that stands out from a darker ground. */
export interface Paper {
  area: Rect;
  holds(point: Point): boolean;
}

/** A grey scanner lid is at least this much darker than paper, in grey levels. */
const LEAST_GROUND_CONTRAST = 10;
/** A bus ticket on A4 is a fiftieth of it. */
const LEAST_PAPER_SHARE = 0.015;
/** Paper fills the rectangle around it; a patch of light on a crumpled receipt does not. */
const LEAST_PAPER_FILL = 0.8;
/** The mean stroke, in grey levels, below which a bright patch has no print on it. */
const LEAST_MEAN_STROKE = 2;

/** The tone that best parts the cells in two (Otsu 1979), if the two parts differ enough. */
function groundLimit({ data }: Plane): number | undefined {
  const counts = new Uint32Array(256);
  for (let i = 0; i < data.length; i++) counts[data[i] ?? 0] = (counts[data[i] ?? 0] ?? 0) + 1;
  const total = counts.reduce((all, count, tone) => all + count * tone, 0);
  let best = { spread: 0, limit: 0, contrast: 0 };
  for (let tone = 0, count = 0, mass = 0; tone < 255; tone++) {
    count += counts[tone] ?? 0;
    mass += (counts[tone] ?? 0) * tone;
    const [dark, light] = [mass / count, (total - mass) / (data.length - count)];
    const spread = count * (data.length - count) * (light - dark) ** 2;
    if (spread > best.spread) best = { spread, limit: (dark + light) / 2, contrast: light - dark };
  }
  return best.contrast >= LEAST_GROUND_CONTRAST ? best.limit : undefined;
}

function fillOf(region: Region): number {
  const boxes = [boxAround(region, 0), boxAround(region, axisOf(region))];
  return areaOf(region) / Math.min(...boxes.map(({ length, height }) => length * height));
}

function toPaper(region: Region, cell: number, page: Raster): Paper {
  const holds = ([x, y]: Point) => {
    const row = region.filter((run) => run.y === Math.floor(y / cell));
    return x >= (row[0]?.from ?? Infinity) * cell && x <= (row.at(-1)?.to ?? 0) * cell;
  };
  return { area: intersection(regionBounds(region, cell), wholeOf(page)), holds };
}

export function findPapers({ cell, strokes, tone }: Survey, page: Raster): Paper[] {
  const limit = groundLimit(tone);
  if (limit === undefined) return [];
  return findRegions(tone, limit)
    .filter((region) => areaOf(region) >= LEAST_PAPER_SHARE * tone.data.length)
    .filter((region) => fillOf(region) >= LEAST_PAPER_FILL && meanOver(region, strokes) >= LEAST_MEAN_STROKE)
    .map((region) => toPaper(region, cell, page));
}
