// Finds the lines in a part of a page, looking again only when the first look shows them too small or too sloping.
import { boundsOf, mapPoint, type Quad, quadOf, type Rect, rotation } from "../../../domain/geometry.ts";
import { maxBy, sum } from "../../../domain/statistics.ts";
import type { Sight } from "../engine.ts";
import { angleOf, aspectOf, flipQuad, turnBetween, usualAngle, usualHeight } from "../quads.ts";
import { grow, intersection, rectArea, sizeOf } from "../rects.ts";
import { detectView, type Job, type View } from "./view.ts";

export interface Look {
  view: View;
  quads: Quad[];
}

/** Enlarging further shows a detector nothing new. */
const MOST_ENLARGEMENT = 2.5;
/** A roll longer than this many widths is given more pixels, not smaller print. */
const MOST_FIRST_ASPECT = 3;
/** A second look costs at most this many first looks: enough for six-point print on A4. */
const MOST_SECOND_LOOK = 8;
/** A second look that is not this much closer is not worth its time. */
const LEAST_ZOOM = 1.2;
/** Detectors begin to join neighbouring rows at about this slope. */
const MOST_SKEW = (7 * Math.PI) / 180;
/** With less text than this, in line heights, the quads may be specks, and say nothing of the page. */
const LEAST_TELLING_LENGTH = 30;
/** A second look keeps this many line heights around the print that the first one found. */
const SECOND_LOOK_MARGIN = 8;

/** The frame that shows all of `area` to a detector that reads along `angle`. */
export function frameAround(outlines: Quad[], angle: number): Rect {
  const level = rotation(-angle);
  return boundsOf(outlines.flat().map((corner) => mapPoint(level, corner)));
}

function scaleFor(frame: Rect, pixels: number): number {
  const [width, height] = sizeOf(frame);
  return Math.min(MOST_ENLARGEMENT, Math.sqrt(pixels / (width * Math.min(height, MOST_FIRST_ASPECT * width))));
}

/** Near the vertical a detector gives some lines from each end; this makes all run as the longest does. */
function runOneWay(quads: Quad[]): Quad[] {
  const longest = maxBy(quads, aspectOf);
  const angle = longest ? angleOf(longest) : 0;
  const upsideDown = quads.map((quad) => Math.abs(turnBetween(angle, angleOf(quad))) > Math.PI / 2);
  return quads.map((quad, i) => (upsideDown[i] ? flipQuad(quad) : quad));
}

export async function firstLook(job: Job, area: Rect, angle: number): Promise<Look> {
  const frame = frameAround([quadOf(area)], angle);
  const view = { angle, frame, scale: scaleFor(frame, job.engine.sight.firstLookPixels) };
  return { view, quads: await detectView(job, view) };
}

function betterView({ view, quads }: Look, area: Rect, sight: Sight): View | undefined {
  const isTelling = sum(quads.map(aspectOf)) >= LEAST_TELLING_LENGTH;
  const height = usualHeight(quads);
  const slope = usualAngle(runOneWay(quads));
  const isSkewed = isTelling && Math.abs(turnBetween(view.angle, slope)) > MOST_SKEW;
  if (!isSkewed && height * view.scale >= sight.leastLineHeight) return undefined;

  const angle = isSkewed ? slope : view.angle;
  const whole = frameAround([quadOf(area)], angle);
  const frame = isTelling ? intersection(whole, grow(frameAround(quads, angle), SECOND_LOOK_MARGIN * height)) : whole;
  if (rectArea(frame) === 0) return undefined;
  const wanted = quads.length > 0 ? sight.goodLineHeight / height : 2 * view.scale;
  const scale = Math.min(wanted, scaleFor(frame, MOST_SECOND_LOOK * sight.firstLookPixels));
  return isSkewed || scale >= LEAST_ZOOM * view.scale ? { angle, frame, scale } : undefined;
}

/** The second look can itself show that the print is smaller than it seemed, as rows that were joined come apart. */
const MOST_FURTHER_LOOKS = 2;

export async function settleLook(job: Job, area: Rect, first: Look): Promise<Look> {
  let look = first;
  for (let count = 0; count < MOST_FURTHER_LOOKS; count++) {
    const view = betterView(look, area, job.engine.sight);
    if (!view) break;
    look = { view, quads: await detectView(job, view) };
    if (look.quads.length === 0) break;
  }
  return look;
}
