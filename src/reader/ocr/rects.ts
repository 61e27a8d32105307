import type { Point, Rect } from "../../domain/geometry.ts";

export function wholeOf({ width, height }: { width: number; height: number }): Rect {
  return { left: 0, top: 0, right: width, bottom: height };
}

export function sizeOf({ left, top, right, bottom }: Rect): [width: number, height: number] {
  return [Math.max(0, right - left), Math.max(0, bottom - top)];
}

export function rectArea(rect: Rect): number {
  const [width, height] = sizeOf(rect);
  return width * height;
}

export function grow({ left, top, right, bottom }: Rect, margin: number): Rect {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** Inside out where the two do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** The wider of the gaps across and down; negative where the two overlap. */
export function gapBetween(a: Rect, b: Rect): number {
  const { left, top, right, bottom } = intersection(a, b);
  return Math.max(left - right, top - bottom);
}

export function contains({ left, top, right, bottom }: Rect, [x, y]: Point): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}
