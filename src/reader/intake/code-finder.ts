// Where on a page a barcode may be. ZXing takes longer over a whole page than OCR does, so it is shown only these.
// A code is a patch that is about half ink, sharply two-toned and busy, and that OCR did not read as text.
import { distance, mapPoint, type Quad, type Rect, rectToQuad } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import { unite, withMargin } from "./places.ts";

/** Each cell is sampled at this many points each way, and judged together with its eight neighbours. */
const SAMPLES = 4;
const WINDOW_SAMPLES = 9 * SAMPLES * SAMPLES;
/** Samples on a whole page. At this many, a pack's 7 mm DataMatrix still fills a window on A4. */
const PAGE_SAMPLES = 220_000;
const MIN_STEP = 2;

/** Between the darkest and the lightest sample, in grey levels. Faded thermal print has this much. */
const MIN_CONTRAST = 50;
/** Text is a fifth ink. */
const INK_SHARE = { min: 0.3, max: 0.75 };
/** The standard deviation over the contrast: a half for black and white, a fifth for wood or cloth. */
const MIN_TWO_TONE = 0.28;
/** Changes from ink to paper for each sample. The paper's edge, or a rule, gives under half of this. */
const MIN_BUSYNESS = 0.17;

const MIN_CELLS = 4;
/** Cells at a code's edge fail the tests, and ZXing wants its quiet zone too. */
const MARGIN_CELLS = 4;
/** Bounds the time that a patterned tablecloth can cost. */
const MAX_PLACES = 24;

/** Sums over each cell's samples. */
interface Cells {
  columns: number;
  rows: number;
  /** In pixels. */
  side: number;
  darkest: Uint8Array;
  lightest: Uint8Array;
  sum: Uint32Array;
  squares: Uint32Array;
  changes: Uint32Array;
}

/** `text` is where lines were read with confidence, in the raster's pixels. The largest places come first. */
export function findCodePlaces(raster: Raster, text: Quad[]): Rect[] {
  const cells = sampleCells(raster);
  const isText = textCells(cells, text);
  const isCode = new Uint8Array(isText.length);
  for (let row = 1; row < cells.rows - 1; row++) {
    for (let at = row * cells.columns + 1; at < (row + 1) * cells.columns - 1; at++) {
      if (!isText[at] && looksLikeCode(cells, at)) isCode[at] = 1;
    }
  }
  return patchesOf(isCode, cells)
    .filter(({ count }) => count >= MIN_CELLS)
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_PLACES)
    .map(({ place }) => withMargin(place, MARGIN_CELLS * cells.side, raster));
}

function sampleCells({ width, height, channels, data }: Raster): Cells {
  const step = Math.max(MIN_STEP, Math.round(Math.sqrt((width * height) / PAGE_SAMPLES)));
  const side = step * SAMPLES;
  const [columns, rows] = [Math.floor((width - 1) / side), Math.floor((height - 1) / side)];
  const count = columns * rows;
  const [darkest, lightest] = [new Uint8Array(count), new Uint8Array(count)];
  const [sum, squares, changes] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  const across = step * channels;
  const down = across * width;
  // Green alone stands for the brightness.
  const green = channels === 3 ? 1 : 0;
  for (let cell = 0; cell < count; cell++) {
    const corner = (Math.floor(cell / columns) * down + (cell % columns) * across) * SAMPLES + green;
    let low = 255;
    let high = 0;
    let total = 0;
    let squared = 0;
    let changed = 0;
    for (let start = corner; start < corner + SAMPLES * down; start += down) {
      for (let at = start; at < start + SAMPLES * across; at += across) {
        const value = data[at] as number;
        if (value < low) low = value;
        if (value > high) high = value;
        total += value;
        squared += value * value;
        changed += Math.abs(value - (data[at + across] as number)) + Math.abs(value - (data[at + down] as number));
      }
    }
    darkest[cell] = low;
    lightest[cell] = high;
    sum[cell] = total;
    squares[cell] = squared;
    changes[cell] = changed;
  }
  return { columns, rows, side, darkest, lightest, sum, squares, changes };
}

function looksLikeCode(cells: Cells, centre: number): boolean {
  let low = 255;
  let high = 0;
  let sum = 0;
  let squares = 0;
  let changes = 0;
  for (let middle = centre - cells.columns; middle <= centre + cells.columns; middle += cells.columns) {
    for (let at = middle - 1; at <= middle + 1; at++) {
      low = Math.min(low, cells.darkest[at] as number);
      high = Math.max(high, cells.lightest[at] as number);
      sum += cells.sum[at] as number;
      squares += cells.squares[at] as number;
      changes += cells.changes[at] as number;
    }
  }
  const contrast = high - low;
  if (contrast < MIN_CONTRAST || changes < MIN_BUSYNESS * contrast * WINDOW_SAMPLES) return false;
  const mean = sum / WINDOW_SAMPLES;
  const ink = (high - mean) / contrast;
  const variance = squares / WINDOW_SAMPLES - mean * mean;
  return ink > INK_SHARE.min && ink < INK_SHARE.max && variance > (MIN_TWO_TONE * contrast) ** 2;
}

function textCells({ columns, rows, side }: Cells, text: Quad[]): Uint8Array {
  const isText = new Uint8Array(columns * rows);
  for (const quad of text) {
    const length = Math.ceil(distance(quad[0], quad[1]) / side);
    const height = Math.ceil(distance(quad[0], quad[3]) / side);
    const toRaster = rectToQuad(length, height, quad);
    for (let v = 0; v <= height; v++) {
      for (let u = 0; u <= length; u++) {
        const point = mapPoint(toRaster, [u, v]);
        const column = Math.floor(point[0] / side);
        if (column >= 0 && column < columns) isText[Math.floor(point[1] / side) * columns + column] = 1;
      }
    }
  }
  return isText;
}

/** A wide bar or a run of like modules leaves holes in a code, so cells this far apart still join. */
const REACH = 3;

/** Empties `isCode`. */
function patchesOf(isCode: Uint8Array, { columns, side }: Cells): { place: Rect; count: number }[] {
  const placeOf = (at: number): Rect => {
    const [left, top] = [(at % columns) * side, Math.floor(at / columns) * side];
    return { left, top, right: left + side, bottom: top + side };
  };
  const patches: { place: Rect; count: number }[] = [];
  for (let seed = isCode.indexOf(1); seed >= 0; seed = isCode.indexOf(1, seed)) {
    const members = [seed];
    isCode[seed] = 0;
    for (const at of members) {
      const column = at % columns;
      for (let dy = -REACH; dy <= REACH; dy++) {
        for (let dx = Math.max(-REACH, -column); dx <= Math.min(REACH, columns - 1 - column); dx++) {
          const neighbour = at + dy * columns + dx;
          if (neighbour < 0 || !isCode[neighbour]) continue;
          isCode[neighbour] = 0;
          members.push(neighbour);
        }
      }
    }
    patches.push({ place: members.map(placeOf).reduce(unite), count: members.length });
  }
  return patches;
}
