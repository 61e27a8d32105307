// Measures of the quad around a line of print.
import { boundsOf, centreOf, distance, mapQuad, type Point, type Quad, rotation } from "../../domain/geometry.ts";
import { median, sum } from "../../domain/statistics.ts";
import { gapBetween, intersection, rectArea } from "./rects.ts";

/** A rectangle whose length runs at `angle`, in radians, clockwise on the page. */
export interface Box {
  centre: Point;
  angle: number;
  length: number;
  height: number;
}

export function boxToQuad({ centre: [x, y], angle, length, height }: Box): Quad {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corner = (along: number, down: number): Point => [
    x + (along * length * cos - down * height * sin) / 2,
    y + (along * length * sin + down * height * cos) / 2,
  ];
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function lengthOf([a, b, c, d]: Quad): number {
  return (distance(a, b) + distance(d, c)) / 2;
}

export function heightOf([a, b, c, d]: Quad): number {
  return (distance(a, d) + distance(b, c)) / 2;
}

/** The direction of reading. */
export function angleOf([a, b, c, d]: Quad): number {
  return Math.atan2(b[1] - a[1] + c[1] - d[1], b[0] - a[0] + c[0] - d[0]);
}

/** Length in heights: about half the number of Latin letters. */
export function aspectOf(quad: Quad): number {
  return lengthOf(quad) / Math.max(1, heightOf(quad));
}

/** The same quad, read from its other end and upside down. */
export function flipQuad([a, b, c, d]: Quad): Quad {
  return [c, d, a, b];
}

/** The height of a page's ordinary print. Weighted by the amount of text, so that specks and logos count little. */
export function usualHeight(quads: Quad[]): number {
  return median(quads, heightOf, aspectOf);
}

export function meanPoint(quads: Quad[]): Point {
  const centres = quads.map(centreOf);
  return [sum(centres.map(([x]) => x)) / quads.length, sum(centres.map(([, y]) => y)) / quads.length];
}

/** The direction in which most of a page's text reads. Long lines tell it best. */
export function usualAngle(quads: Quad[]): number {
  const weight = (quad: Quad) => aspectOf(quad) ** 2;
  const component = (part: (angle: number) => number) => sum(quads.map((q) => weight(q) * part(angleOf(q))));
  const mean = Math.atan2(component(Math.sin), component(Math.cos));
  return mean + median(quads, (quad) => turnBetween(mean, angleOf(quad)), weight);
}

/** The shorter way round from one direction to another. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

/** The share of `quad` that lies within `other`. Exact for rectangles at the same angle. */
export function shareWithin(quad: Quad, other: Quad): number {
  if (gapBetween(boundsOf(quad), boundsOf(other)) > 0) return 0;
  const level = rotation(-angleOf(other));
  const [a, b] = [boundsOf(mapQuad(level, quad)), boundsOf(mapQuad(level, other))];
  return rectArea(intersection(a, b)) / Math.max(1, rectArea(a));
}
