// Finds the map that makes a sheet's rows level and its columns plumb, from its lines alone. No pixel is moved.
import {
  centreOf,
  compose,
  IDENTITY,
  type Matrix,
  mapQuad,
  type Point,
  type Quad,
  rotation,
  translation,
} from "../../../domain/geometry.ts";
import { median, sum } from "../../../domain/statistics.ts";
import { angleOf, aspectOf, meanPoint, usualAngle, usualHeight } from "../quads.ts";

/** Straight lines that meet in one far point: the one that crosses the axis at `t` has the slope `slope + spread * t`. */
interface Pencil {
  slope: number;
  spread: number;
}

interface Ray {
  crossing: number;
  slope: number;
  weight: number;
}

/** A shorter line's direction is mostly noise. In line heights. */
const LEAST_RAY_ASPECT = 5;
const LEAST_RAYS = 4;
/** More rays than this add time and no precision. */
const MOST_RAYS = 40;
/** Rows must fan out by this much from first to last, in radians, to be perspective and not noise. */
const LEAST_FAN = 0.008;
/** No side of a sheet is taken to be more than about twice as far from the camera as the other. */
const MOST_DEPTH_CHANGE = 0.35;

/** A weighted Theil–Sen fit, which a stamp or a line of handwriting does not disturb. */
function fitPencil(rays: Ray[]): Pencil {
  const pairs = rays.flatMap((a, i) => rays.slice(i + 1).map((b) => ({ a, b, apart: b.crossing - a.crossing })));
  const fitted = median(
    pairs.filter(({ apart }) => apart !== 0),
    ({ a, b, apart }) => (b.slope - a.slope) / apart,
    ({ a, b, apart }) => apart ** 2 / (1 / a.weight + 1 / b.weight),
  );
  const crossings = rays.map((ray) => ray.crossing);
  const spread = Math.abs(fitted) * (Math.max(...crossings) - Math.min(...crossings)) >= LEAST_FAN ? fitted : 0;
  return {
    spread,
    slope: median(
      rays,
      (ray) => ray.slope - spread * ray.crossing,
      (ray) => ray.weight,
    ),
  };
}

function isBelievable({ spread }: Pencil, quads: Quad[], axis: 0 | 1): boolean {
  return quads.flat().every((corner) => Math.abs(spread * corner[axis]) <= MOST_DEPTH_CHANGE);
}

function levelRows(quads: Quad[]): Matrix {
  const rays = quads
    .filter((quad) => aspectOf(quad) >= LEAST_RAY_ASPECT && Math.cos(angleOf(quad)) > Math.SQRT1_2)
    .map((quad) => {
      const [[x, y], slope] = [centreOf(quad), Math.tan(angleOf(quad))];
      return { crossing: y - slope * x, slope, weight: aspectOf(quad) ** 2 };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_RAYS);
  if (rays.length < LEAST_RAYS) return IDENTITY;
  const pencil = fitPencil(rays);
  return isBelievable(pencil, quads, 0) ? [1, 0, 0, -pencil.slope, 1, 0, pencil.spread, 0, 1] : IDENTITY;
}

/** Line ends within this many line heights of a straight line stand on it. */
const MARGIN_TOLERANCE = 0.4;
const LEAST_MARGIN_LINES = 6;
const MOST_LEAN = 0.3;
const LEAN_STEP = 0.01;
/** A leaning margin must hold this many times the lines of the best plumb one, or it may be chance. */
const LEAN_ADVANTAGE = 1.3;

/** The most of `ends` that stand on one straight line with the given lean. */
function endsInLine(ends: Point[], lean: number, tolerance: number): Point[] {
  const sorted = ends.map((end) => ({ end, at: end[0] - lean * end[1] })).sort((a, b) => a.at - b.at);
  let [from, to] = [0, 0];
  for (let first = 0, last = 0; last < sorted.length; last++) {
    while ((sorted[last]?.at ?? 0) - (sorted[first]?.at ?? 0) > tolerance) first++;
    if (last + 1 - first > to - from) [from, to] = [first, last + 1];
  }
  return sorted.slice(from, to).map(({ end }) => end);
}

/** The margin on which most of these line ends stand, fitted by least squares. */
function findMargin(ends: Point[], tolerance: number): Ray | undefined {
  const plumb = endsInLine(ends, 0, tolerance);
  let best = plumb;
  for (let lean = -MOST_LEAN; lean <= MOST_LEAN; lean += LEAN_STEP) {
    const found = endsInLine(ends, lean, tolerance);
    if (found.length > Math.max(best.length, LEAN_ADVANTAGE * plumb.length)) best = found;
  }
  if (best.length < LEAST_MARGIN_LINES) return undefined;
  const [meanX, meanY] = [sum(best.map(([x]) => x)) / best.length, sum(best.map(([, y]) => y)) / best.length];
  const slope =
    best === plumb
      ? 0
      : sum(best.map(([x, y]) => (x - meanX) * (y - meanY))) / sum(best.map(([, y]) => (y - meanY) ** 2));
  return Number.isFinite(slope) ? { crossing: meanX - slope * meanY, slope, weight: best.length } : undefined;
}

function plumbColumns(quads: Quad[]): Matrix {
  const tolerance = MARGIN_TOLERANCE * usualHeight(quads);
  const middle = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  const left = findMargin(
    quads.map(([a, , , d]) => middle(a, d)).filter(([x]) => x < 0),
    tolerance,
  );
  const right = findMargin(
    quads.map(([, b, c]) => middle(b, c)).filter(([x]) => x > 0),
    tolerance,
  );
  const pencil = fitPencil([left, right].filter((ray) => ray !== undefined));
  return isBelievable(pencil, quads, 1) ? [1, -pencil.slope, 0, 0, 1, 0, 0, pencil.spread, 1] : IDENTITY;
}

/** From the page's pixels to upright coordinates of about the same scale, with the middle of the text at the origin. */
export function straighteningOf(quads: Quad[]): Matrix {
  const [x, y] = meanPoint(quads);
  let map = compose(translation(-x, -y), rotation(-usualAngle(quads)));
  for (const correction of [levelRows, plumbColumns]) {
    map = compose(map, correction(quads.map((quad) => mapQuad(map, quad))));
  }
  return map;
}
