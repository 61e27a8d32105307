// Reads a part of a page whichever way up it lies. An upright page is detected once and read once.
import type { Quad, Rect } from "../../../domain/geometry.ts";
import type { Line } from "../../../domain/sheet.ts";
import { aspectOf, flipQuad } from "../quads.ts";
import { firstLook, type Look, settleLook } from "./look.ts";
import { meritOf, surenessOf } from "./merit.ts";
import { cutAtRules } from "./rules.ts";
import type { Job, View } from "./view.ts";

export interface AreaReading {
  view: View;
  lines: Line[];
}

/** The longest lines tell which way is up: short ones are mostly digits, many of which read both ways. */
const PROBE_LINES = 6;
/** Text that is upside down is never read this surely. */
const UPRIGHT_SURENESS = 0.93;
/** Text on its side, or aslant, is never read this surely either way up. */
const LEVEL_SURENESS = 0.8;
/** The merit below which a few sure specks may be all that was read. */
const LEAST_TELLING_MERIT = 25;
/** Another way up must read this much better than the way that the page came. */
const TURN_ADVANTAGE = 1.25;
/** With the two ends of each, and the skew that a detector takes, these cover every direction. */
const OTHER_AXES = [Math.PI / 2, Math.PI / 4, -Math.PI / 4];

interface Probe {
  angle: number;
  lines: Line[];
}

function longest<T>(items: T[], quadOf: (item: T) => Quad): T[] {
  return items.toSorted((a, b) => aspectOf(quadOf(b)) - aspectOf(quadOf(a))).slice(0, PROBE_LINES);
}

function isSure(lines: Line[], sureness: number): boolean {
  return surenessOf(lines) >= sureness && meritOf(lines) >= LEAST_TELLING_MERIT;
}

async function probe({ engine, image }: Job, { view, quads }: Look, isFlipped: boolean): Promise<Probe> {
  const sample = longest(quads, (quad) => quad).map((quad) => (isFlipped ? flipQuad(quad) : quad));
  return { angle: view.angle + (isFlipped ? Math.PI : 0), lines: await engine.recognise(image, sample) };
}

/** The direction of reading, if there is one that is clearly better than that of `look`. */
async function findBetterAngle(job: Job, area: Rect, look: Look, lines: Line[]): Promise<number | undefined> {
  const asItCame = { angle: look.view.angle, lines: longest(lines, (line) => line.quad) };
  let best: Probe = asItCame;
  const consider = (other: Probe) => {
    const toBeat = Math.max(0, meritOf(best.lines)) * (best === asItCame ? TURN_ADVANTAGE : 1);
    if (meritOf(other.lines) > toBeat) best = other;
  };
  consider(await probe(job, look, true));
  for (const axis of OTHER_AXES) {
    if (isSure(best.lines, LEVEL_SURENESS) || (best === asItCame && isSure(lines, LEVEL_SURENESS))) break;
    const turned = await settleLook(job, area, await firstLook(job, area, axis));
    consider(await probe(job, turned, false));
    consider(await probe(job, turned, true));
  }
  return best === asItCame ? undefined : best.angle;
}

export async function readAlong(job: Job, area: Rect, angle: number) {
  const look = await settleLook(job, area, await firstLook(job, area, angle));
  return { look, lines: await job.engine.recognise(job.image, cutAtRules(job.image, look.quads)) };
}

export async function readUpright(job: Job, area: Rect): Promise<AreaReading> {
  let best = await readAlong(job, area, 0);
  if (!isSure(best.lines, UPRIGHT_SURENESS)) {
    const angle = await findBetterAngle(job, area, best.look, best.lines);
    const turned = angle === undefined ? undefined : await readAlong(job, area, angle);
    if (turned && meritOf(turned.lines) > meritOf(best.lines)) best = turned;
  }
  return { view: best.look.view, lines: best.lines };
}
