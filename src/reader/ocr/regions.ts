// From a detector's probability map to the rectangles around its blobs.
import { boundsOf, type Point, type Rect } from "../../domain/geometry.ts";
import { median } from "../../domain/statistics.ts";
import type { Box } from "./quads.ts";

export interface Plane {
  width: number;
  height: number;
  data: Float32Array | Uint8Array;
}

/** The pixels of row `y` from `from` up to, but not including, `to`. */
export interface Run {
  y: number;
  from: number;
  to: number;
}

/** Pixels that touch at a side or a corner, from the top row down. */
export type Region = Run[];

function runsAbove({ width, height, data }: Plane, threshold: number): Run[] {
  const runs: Run[] = [];
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let x = 0; x < width; x++) {
      if ((data[row + x] ?? 0) <= threshold) continue;
      const from = x;
      while (x < width && (data[row + x] ?? 0) > threshold) x++;
      runs.push({ y, from, to: x });
    }
  }
  return runs;
}

/** The connected regions of values above `threshold`. */
export function findRegions(plane: Plane, threshold: number): Region[] {
  const runs = runsAbove(plane, threshold);
  const parents = Int32Array.from(runs.keys());
  const rootOf = (start: number) => {
    let at = start;
    while (parents[at] !== at) at = parents[at] = parents[parents[at] ?? 0] ?? 0;
    return at;
  };
  let firstAbove = 0;
  runs.forEach((run, index) => {
    const isBehind = (other?: Run) => other && (other.y < run.y - 1 || (other.y < run.y && other.to < run.from));
    while (isBehind(runs[firstAbove])) firstAbove++;
    const touches = (other?: Run) => other && other.y < run.y && other.from <= run.to;
    for (let above = firstAbove; touches(runs[above]); above++) parents[rootOf(index)] = rootOf(above);
  });
  const regions = new Map<number, Region>();
  runs.forEach((run, index) => {
    const root = rootOf(index);
    if (!regions.get(root)?.push(run)) regions.set(root, [run]);
  });
  return [...regions.values()];
}

export function areaOf(region: Region): number {
  return region.reduce((area, { from, to }) => area + to - from, 0);
}

/** The mean over a region of any plane of the same size: its probability, or a distance that the detector gives. */
export function meanOver(region: Region, { width, data }: Plane): number {
  let total = 0;
  for (const { y, from, to } of region) for (let x = from; x < to; x++) total += data[y * width + x] ?? 0;
  return total / areaOf(region);
}

/** The direction of the region's long axis, within a quarter turn of level, from its second moments. */
export function axisOf(region: Region): number {
  let [n, sx, sy, sxx, sxy, syy] = [0, 0, 0, 0, 0, 0];
  for (const { y, from, to } of region) {
    const count = to - from;
    const x = (from + to - 1) / 2;
    n += count;
    sx += count * x;
    sy += count * y;
    sxx += count * (x * x + (count * count - 1) / 12);
    sxy += count * x * y;
    syy += count * y * y;
  }
  return Math.atan2(2 * (sxy - (sx * sy) / n), sxx - (sx * sx) / n - (syy - (sy * sy) / n)) / 2;
}

/** The smallest rectangle at `angle` that holds the region. Pixel (0, 0) spans 0 to 1. */
export function boxAround(region: Region, angle: number): Box {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [start, end, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  const include = (x: number, y: number) => {
    start = Math.min(start, x * cos + y * sin);
    end = Math.max(end, x * cos + y * sin);
    top = Math.min(top, y * cos - x * sin);
    bottom = Math.max(bottom, y * cos - x * sin);
  };
  for (const { y, from, to } of region) {
    include(from + 0.5, y + 0.5);
    include(to - 0.5, y + 0.5);
  }
  const [along, down] = [(start + end) / 2, (top + bottom) / 2];
  const centre: Box["centre"] = [along * cos - down * sin, along * sin + down * cos];
  return { centre, angle, length: end - start + 1, height: bottom - top + 1 };
}

/** A blob less elongated than this, such as a lone digit's, has no direction of its own to trust. */
const LEAST_DIRECTED_ASPECT = 5;
/** How many of the nearest long blobs lend it theirs. */
const DIRECTION_LENDERS = 5;

/** A box for each region: along its own axis where it is long, and else along its long neighbours'. */
export function fitBoxes(regions: Region[]): Box[] {
  const fitted = regions.map((region) => ({ region, box: boxAround(region, axisOf(region)) }));
  const isDirected = ({ length, height }: Box) => length >= LEAST_DIRECTED_ASPECT * height;
  const directed = fitted.map(({ box }) => box).filter(isDirected);
  return fitted.map(({ region, box }) => {
    if (isDirected(box)) return box;
    const lenders = directed
      .map(({ centre, angle }) => ({ angle, far: (centre[0] - box.centre[0]) ** 2 + (centre[1] - box.centre[1]) ** 2 }))
      .sort((a, b) => a.far - b.far)
      .slice(0, DIRECTION_LENDERS);
    return boxAround(
      region,
      median(lenders, (lender) => lender.angle),
    );
  });
}

/** The level rectangle around a region of a plane whose pixels are `scale` wide. */
export function regionBounds(region: Region, scale: number): Rect {
  const corners = region.flatMap(({ y, from, to }): Point[] => [
    [from * scale, y * scale],
    [to * scale, (y + 1) * scale],
  ]);
  return boundsOf(corners);
}
