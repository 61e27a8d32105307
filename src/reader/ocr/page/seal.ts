// Reads the print under a red seal a second time, with the red taken out.
import { boundsOf, type Quad, quadOf, type Rect } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import type { Line } from "../../../domain/sheet.ts";
import { median } from "../../../domain/statistics.ts";
import { greyRaster } from "../pixels/grey.ts";
import { usualHeight } from "../quads.ts";
import { gapBetween, grow, intersection, rectArea, sizeOf } from "../rects.ts";
import { areaOf, findRegions, meanOver, regionBounds } from "../regions.ts";
import { frameAround } from "./look.ts";
import { matchReadings, meritOf, surenessOf } from "./merit.ts";
import type { AreaReading } from "./upright.ts";
import { detectView, type Job } from "./view.ts";

/** How much redder than its paper a seal's ink is, in levels. Yellow and brown have green in them, and fall short. */
const LEAST_REDNESS = 30;
/** Samples to a line height: enough to meet a seal's rim all the way round. */
const SAMPLES_PER_LINE = 8;
/** Seals are 2 to 5 cm across, and round, oval or square. In line heights. */
const LEAST_SEAL_SIDE = 2.5;
const MOST_SEAL_SIDE = 22;
const MOST_SEAL_ASPECT = 3;
/** A seal is mostly paper; a red table or logo is not. */
const MOST_SEAL_INK = 0.6;
/** The context that a detector is given around a seal, in line heights. */
const SEAL_MARGIN = 2;
/** The seal's own words, which only the first reading sees, are kept when they are read this surely. */
const SURE_SEAL_TEXT = 0.9;
/** A first reading that runs into the seal gains characters from it, so it wins only when it is surer by this much. */
const FIRST_READING_LEAD = 0.03;

function rednessAt(data: Uint8Array, at: number): number {
  const [green, blue] = [data[at + 1] ?? 0, data[at + 2] ?? 0];
  return (data[at] ?? 0) - Math.max(green, 2 * green - blue);
}

/** The red and the redness of the paper, taken just above each line. Delivery notes are often pink. */
function paperColour({ width, height, data }: Raster, lines: Line[]) {
  const inside = lines.map(({ quad }) => quad[0]).filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height);
  const offsets = inside.map(([x, y]) => 3 * (Math.floor(y) * width + Math.floor(x)));
  return { red: median(offsets, (at) => data[at] ?? 0), redness: median(offsets, (at) => rednessAt(data, at)) };
}

function findSeals({ width, height, data }: Raster, paperRedness: number, lineHeight: number): Rect[] {
  const step = Math.max(2, Math.round(lineHeight / SAMPLES_PER_LINE));
  const cell = (step * SAMPLES_PER_LINE) / 2;
  const columns = Math.ceil(width / cell);
  const counts = {
    width: columns,
    height: Math.ceil(height / cell),
    data: new Uint8Array(columns * Math.ceil(height / cell)),
  };
  for (let y = 0; y < height; y += step) {
    for (let x = 0; x < width; x += step) {
      if (rednessAt(data, 3 * (y * width + x)) < paperRedness + LEAST_REDNESS) continue;
      const at = Math.floor(y / cell) * columns + Math.floor(x / cell);
      counts.data[at] = (counts.data[at] ?? 0) + 1;
    }
  }
  return findRegions(counts, 0).flatMap((region) => {
    const bounds = regionBounds(region, cell);
    const [short, long] = [Math.min(...sizeOf(bounds)), Math.max(...sizeOf(bounds))];
    const ink = (meanOver(region, counts) * areaOf(region) * step * step) / rectArea(bounds);
    const hasSealSize = short >= LEAST_SEAL_SIDE * lineHeight && long <= MOST_SEAL_SIDE * lineHeight;
    return hasSealSize && long <= MOST_SEAL_ASPECT * short && ink <= MOST_SEAL_INK ? [bounds] : [];
  });
}

/** Red ink lets red light through, so the red channel shows what is under it. What remains of it is lifted to paper. */
function withoutRed({ width, height, data }: Raster, paper: { red: number; redness: number }): Raster {
  const plain = greyRaster(width, height);
  for (let to = 0, at = 0; to < plain.data.length; to++, at += 3) {
    const red = data[at] ?? 0;
    const lift = (rednessAt(data, at) - paper.redness) >> 1;
    plain.data[to] = lift > 0 && red < paper.red ? Math.min(paper.red, red + lift) : red;
  }
  return plain;
}

function chooseReading([sealed, unsealed]: [Line[], Line[]]): Line[] {
  if (meritOf(unsealed) <= 0 && surenessOf(sealed) >= SURE_SEAL_TEXT) return sealed;
  // Print that is itself red goes with the seal, and only the first reading has it.
  const isFirstBetter = surenessOf(sealed) >= SURE_SEAL_TEXT && meritOf(sealed) > 2 * meritOf(unsealed);
  const isFirstSurer = unsealed.length > 0 && surenessOf(sealed) > surenessOf(unsealed) + FIRST_READING_LEAD;
  return isFirstBetter || isFirstSurer ? sealed : unsealed;
}

export async function readUnderSeals(job: Job, colour: Raster, { view, lines }: AreaReading): Promise<Line[]> {
  if (colour.channels === 1 || lines.length === 0) return lines;
  const lineHeight = usualHeight(lines.map(({ quad }) => quad));
  const paper = paperColour(colour, lines);
  const print = boundsOf(lines.flatMap(({ quad }) => quad));
  const seals = findSeals(colour, paper.redness, lineHeight).filter((seal) => gapBetween(seal, print) < 0);
  if (seals.length === 0) return lines;

  const plain = { ...job, image: withoutRed(colour, paper) };
  let result = lines;
  for (const seal of seals) {
    const isUnder = (quad: Quad) => gapBetween(boundsOf(quad), seal) < 0;
    const sealed = result.filter(({ quad }) => isUnder(quad));
    const around = frameAround([quadOf(seal), ...sealed.map(({ quad }) => quad)], view.angle);
    // The band is as wide as the first look, so that it cuts no line short.
    const band = { ...grow(around, SEAL_MARGIN * lineHeight), left: -Infinity, right: Infinity };
    const frame = intersection(band, view.frame);
    const quads = (await detectView(plain, { ...view, frame })).filter(isUnder);
    const unsealed = (await job.engine.recognise(plain.image, quads)).filter(({ text }) => text !== "");
    result = matchReadings(result, unsealed).flatMap((pair) =>
      pair[1].length > 0 || pair[0].some(({ quad }) => isSealText(quad, seal)) ? chooseReading(pair) : pair[0],
    );
  }
  return result;
}

/** Lies wholly on the seal, and was not seen once the red was gone. */
function isSealText(quad: Quad, seal: Rect): boolean {
  const bounds = boundsOf(quad);
  return rectArea(intersection(bounds, seal)) > rectArea(bounds) / 2;
}
