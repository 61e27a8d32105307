// How a sheet is turned and cropped so that its print stands upright, whichever way the photo was taken.

import type { Box } from "../../domain/document.ts";
import {
  boundsOf,
  centreOf,
  distance,
  mapQuad,
  type Point,
  type Quad,
  quadOf,
  rotation,
} from "../../domain/geometry.ts";
import { clamp, median } from "../../domain/statistics.ts";
import type { StoredSheet, Word } from "../../domain/stored.ts";

export interface Frame {
  /** Clockwise, in degrees. */
  angle: number;
  left: number;
  top: number;
  width: number;
  height: number;
}

const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** The turn that brings a quad's top edge level. */
export function levellingAngle([[x0, y0], [x1, y1]]: Quad): number {
  return (-Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
}

export function frameAround(quads: Quad[], angle: number, margin = 0): Frame {
  const { left, top, right, bottom } = boundsOf(quads.flatMap((quad) => mapQuad(rotation(radians(angle)), quad)));
  return {
    angle,
    left: left - margin,
    top: top - margin,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
  };
}

export function frameOfSheet(sheet: StoredSheet, isWholePage = false): Frame {
  const angle = levellingAngle(sheet.outline) + sheet.rotation;
  const page = quadOf({ left: 0, top: 0, right: sheet.width, bottom: sheet.height });
  if (isWholePage) return frameAround([page], Math.round(angle / 90) * 90);

  const corners = sheet.outline.map(([x, y]): Point => [clamp(x, 0, sheet.width), clamp(y, 0, sheet.height)]);
  return frameAround([corners as Quad], angle);
}

export const heightOf = (quad: Quad) => distance(quad[0], quad[3]);

/** How many times the height of its usual line a frame is wide, which tells how large it must be shown to be read. */
export function widthInLines(frame: Frame, lines: Box[]): number | undefined {
  const usual = lines.length > 0 && median(lines, ({ quad }) => heightOf(quad));
  return usual ? frame.width / usual : undefined;
}

/** A little larger on every side, so that an outline does not touch the print. */
export function padded(quad: Quad): Quad {
  const angle = levellingAngle(quad);
  const { left, top, width, height } = frameAround([quad], angle, heightOf(quad) * 0.12);
  return mapQuad(rotation(-radians(angle)), quadOf({ left, top, right: left + width, bottom: top + height }));
}

/** The rectangle, upright in the frame, that a drag between two points of the page spans. */
export function draggedQuad({ angle }: Frame, from: Point, to: Point): Quad {
  const upright = boundsOf(mapQuad(rotation(radians(angle)), [from, to, to, from]));
  return mapQuad(rotation(-radians(angle)), quadOf(upright));
}

export function contains(quad: Quad, [x, y]: Point): boolean {
  const sides = quad.map(([ax, ay], corner) => {
    const [bx, by] = quad[(corner + 1) % 4] ?? quad[0];
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  });
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

export function wordsIn(quad: Quad, words: Word[]): Word[] {
  return words.filter((word) => contains(quad, centreOf(word.quad)));
}
