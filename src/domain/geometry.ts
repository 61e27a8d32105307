export type Point = [x: number, y: number];

/** Corners in the text's own order: top left, top right, bottom right, bottom left. */
export type Quad = [Point, Point, Point, Point];

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A projective map of the plane, row by row. */
export type Matrix = [number, number, number, number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1];

export function mapPoint(m: Matrix, [x, y]: Point): Point {
  const w = m[6] * x + m[7] * y + m[8];
  return [(m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w];
}

export function mapQuad(m: Matrix, [a, b, c, d]: Quad): Quad {
  return [mapPoint(m, a), mapPoint(m, b), mapPoint(m, c), mapPoint(m, d)];
}

/** The map that applies `first`, then `second`. */
export function compose(first: Matrix, second: Matrix): Matrix {
  const [a, b, c, d, e, f, g, h, i] = first;
  const row = (x: number, y: number, z: number) =>
    [x * a + y * d + z * g, x * b + y * e + z * h, x * c + y * f + z * i] as const;
  const m = second;
  return [...row(m[0], m[1], m[2]), ...row(m[3], m[4], m[5]), ...row(m[6], m[7], m[8])];
}

/** The adjugate, which for a projective map is the inverse. */
export function invert([a, b, c, d, e, f, g, h, i]: Matrix): Matrix {
  // biome-ignore format: a matrix reads best as rows
  return [
    e * i - f * h, c * h - b * i, b * f - c * e,
    f * g - d * i, a * i - c * g, c * d - a * f,
    d * h - e * g, b * g - a * h, a * e - b * d,
  ];
}

/** Maps the rectangle from (0, 0) to (width, height) onto `quad` (Heckbert 1989, section 2.2.3). */
export function rectToQuad(width: number, height: number, [[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Quad): Matrix {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  // biome-ignore format: a matrix reads best as rows
  return [
    (x1 - x0 + g * x1) / width, (x3 - x0 + h * x3) / height, x0,
    (y1 - y0 + g * y1) / width, (y3 - y0 + h * y3) / height, y0,
    g / width, h / height, 1,
  ];
}

export function quadOf({ left, top, right, bottom }: Rect): Quad {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function boundsOf(points: Iterable<Point>): Rect {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
}

export function centreOf([a, b, c, d]: Quad): Point {
  return [(a[0] + b[0] + c[0] + d[0]) / 4, (a[1] + b[1] + c[1] + d[1]) / 4];
}

export function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(bx - ax, by - ay);
}

/** The part of a line's quad between two fractions of its length. */
export function sliceQuad([a, b, c, d]: Quad, from: number, to: number): Quad {
  const along = (p: Point, q: Point, t: number): Point => [p[0] + (q[0] - p[0]) * t, p[1] + (q[1] - p[1]) * t];
  return [along(a, b, from), along(a, b, to), along(d, c, to), along(d, c, from)];
}

/** A turn about the origin, in radians, clockwise on the page. */
export function rotation(angle: number): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, -sin, 0, sin, cos, 0, 0, 0, 1];
}

export function translation(x: number, y: number): Matrix {
  return [1, 0, x, 0, 1, y, 0, 0, 1];
}
