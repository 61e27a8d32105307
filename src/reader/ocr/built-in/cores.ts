// From the detector's planes to quads. It marks each line's core, and each core pixel says how far the line reaches.
import type { Quad } from "../../../domain/geometry.ts";
import { linkedGroups, maxBy } from "../../../domain/statistics.ts";
import { type Box, boxToQuad } from "../quads.ts";
import { boxAround, findRegions, fitBoxes, type Plane, type Region } from "../regions.ts";

/** Pixels of the picture to one of a plane. */
export const MAP_STRIDE = 2;
/** A core's shape, in heights of its line: its half height, how far it stops short of the ink, its least half length. */
export const CORE = { halfHeight: 0.22, inset: 0.1, leastReach: 0.2 };
/** The paper that the recogniser is trained to have around a line's ink, in line heights. */
export const MARGIN = { above: 0.12, below: 0.05, beside: 0.27 };

export interface Planes {
  /** Logits. */
  core: Plane;
  /** Logarithms of distances, less `DISTANCE_OFFSET`. */
  up: Float32Array;
  down: Float32Array;
}

const DISTANCE_OFFSET = 2;
const CORE_LOGIT = 0;
/** A blob with no pixel surer than this is a speck. */
const LEAST_PEAK_LOGIT = 1;
/** A line is this many heights long before its own pixels tell its slope. */
const LEAST_SLOPED_ASPECT = 3;

/** Fits the line's middle by least squares over its core's pixels, which is finer than the planes' own grid. */
function fitLine(region: Region, core: Box, { core: plane, up, down }: Planes): Box | undefined {
  const [cos, sin] = [Math.cos(core.angle), Math.sin(core.angle)];
  let [n, sx, sy, sxx, sxy, syy, heights, peak] = [0, 0, 0, 0, 0, 0, 0, -Infinity];
  for (const { y, from, to } of region) {
    for (let x = from, at = y * plane.width + from; x < to; x++, at++) {
      const above = Math.exp((up[at] as number) + DISTANCE_OFFSET);
      const below = Math.exp((down[at] as number) + DISTANCE_OFFSET);
      const dx = (x + 0.5 - core.centre[0]) * MAP_STRIDE;
      const dy = (y + 0.5 - core.centre[1]) * MAP_STRIDE;
      const along = dx * cos + dy * sin;
      const middle = dy * cos - dx * sin + (below - above) / 2;
      n++;
      sx += along;
      sy += middle;
      sxx += along * along;
      sxy += along * middle;
      syy += middle * middle;
      heights += above + below;
      peak = Math.max(peak, plane.data[at] as number);
    }
  }
  if (peak < LEAST_PEAK_LOGIT) return undefined;
  const [height, length] = [heights / n, core.length * MAP_STRIDE];
  const slope = length >= LEAST_SLOPED_ASPECT * height ? (sxy - (sx * sy) / n) / (sxx - (sx * sx) / n) : 0;
  const offset = (sy - slope * sx) / n;
  // A line on curled paper strays from any straight one, and its quad must be taller to hold it.
  const stray = Math.sqrt(Math.max(0, (syy - offset * sy - slope * sxy) / n));
  const lift = offset - ((MARGIN.above - MARGIN.below) * height) / 2;
  return {
    centre: [core.centre[0] * MAP_STRIDE - lift * sin, core.centre[1] * MAP_STRIDE + lift * cos],
    angle: core.angle + Math.atan(slope),
    length: length + 2 * (CORE.inset + MARGIN.beside) * height,
    height: height * (1 + MARGIN.above + MARGIN.below) + 2 * Math.max(0, stray - 0.06 * height),
  };
}

/** Cores whose ink is closer than this many line heights are one line that the network broke, often at a point. */
const MOST_BREAK = 0.25;

function isOneLine(a: Box, b: Box): boolean {
  const [dx, dy] = [b.centre[0] - a.centre[0], b.centre[1] - a.centre[1]];
  const height = Math.min(a.height, b.height);
  if (Math.abs(dx) > (a.length + b.length) / 2 || Math.max(a.height, b.height) > 1.4 * height) return false;
  const angle = a.length > b.length ? a.angle : b.angle;
  const [along, across] = [dx * Math.cos(angle) + dy * Math.sin(angle), dy * Math.cos(angle) - dx * Math.sin(angle)];
  const gap = Math.abs(along) - (a.length + b.length) / 2 + 2 * MARGIN.beside * height;
  return Math.abs(across) < 0.25 * height && gap < MOST_BREAK * height;
}

export function quadsFromPlanes(planes: Planes): Quad[] {
  const regions = findRegions(planes.core, CORE_LOGIT);
  const pieces = fitBoxes(regions).flatMap((core, i) => {
    const region = regions[i] as Region;
    const line = fitLine(region, core, planes);
    return line ? [{ region, line }] : [];
  });
  return linkedGroups(pieces, (a, b) => isOneLine(a.line, b.line)).flatMap((group) => {
    const longest = maxBy(group, ({ line }) => line.length)?.line as Box;
    if (group.length === 1) return [boxToQuad(longest)];
    const whole = group.flatMap(({ region }) => region);
    return [boxToQuad(fitLine(whole, boxAround(whole, longest.angle), planes) ?? longest)];
  });
}
