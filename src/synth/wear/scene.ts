// Where the paper lies in the picture, how it bends, and how it is lit.
import {
  boundsOf,
  invert,
  type Matrix,
  mapPoint,
  mapQuad,
  type Point,
  type Quad,
  quadOf,
  type Rect,
  rectToQuad,
  rotation,
} from "../../domain/geometry.ts";
import type { Random } from "../random.ts";

export interface Scene {
  width: number;
  height: number;
  isPhoto: boolean;
  toPaper(point: Point): Point;
  toPicture(point: Point): Point;
  /** About 1 in full light, at a point of the paper. */
  light(point: Point): number;
}

export function flatScene(width: number, height: number): Scene {
  return { width, height, isPhoto: false, toPaper: (point) => point, toPicture: (point) => point, light: () => 1 };
}

function sampleLight(
  width: number,
  height: number,
  fontSize: number,
  isPhoto: boolean,
  random: Random,
): Scene["light"] {
  const line = (angle: number) => {
    const [nx, ny] = [Math.cos(angle), Math.sin(angle)];
    return { nx, ny, offset: nx * random.next() * width + ny * random.next() * height };
  };
  const creases = Array.from({ length: random.pick([0, 0, 1, 2, isPhoto ? 7 : 1]) }, () => ({
    ...line(random.chance(0.6) ? Math.PI / 2 + random.between(-0.1, 0.1) : random.between(0, Math.PI)),
    depth: random.between(-1, 1) * (isPhoto ? 0.22 : 0.1),
    reach: fontSize * random.between(0.5, 5),
  }));
  const shadows = Array.from({ length: isPhoto ? random.integer(1, 2) : 0 }, (_, index) => ({
    ...line(random.between(0, 2 * Math.PI)),
    depth: random.between(0.05, 0.35),
    reach: index ? fontSize * random.between(0.5, 4) : Math.max(width, height) / 3,
  }));
  const level = isPhoto ? random.between(0.75, 1.02) : random.between(0.97, 1.06);
  return ([x, y]) => {
    let light = level;
    for (const { nx, ny, offset, depth, reach } of creases) {
      const away = (nx * x + ny * y - offset) / reach;
      if (Math.abs(away) < 1) light *= 1 + 0.5 * depth * (Math.sign(away) - away);
    }
    for (const { nx, ny, offset, depth, reach } of shadows) {
      const away = (nx * x + ny * y - offset) / reach;
      light *= 1 - depth * (0.5 + away / (2 + 2 * Math.abs(away)));
    }
    return light;
  };
}

export function sampleScene(paperWidth: number, paperHeight: number, fontSize: number, random: Random): Scene {
  const isPhoto = random.chance(0.5);
  const short = Math.min(paperWidth, paperHeight);
  const lean = () => (isPhoto ? random.between(-0.05, 0.05) * short : 0);
  const scale = random.between(0.72, 1);
  const flat = quadOf({ left: 0, top: 0, right: paperWidth * scale, bottom: paperHeight * scale });
  const turn = rotation(random.between(-1, 1) * random.next() * (isPhoto ? 0.08 : 0.03));
  const corners = mapQuad(turn, flat.map(([x, y]) => [x + lean(), y + lean()]) as Quad);
  const bounds = boundsOf(corners);
  const border = () => (isPhoto ? random.between(0, 0.12) : random.pick([0, 0, 0.04])) * short;
  const [left, top] = [bounds.left - border(), bounds.top - border()];
  const forward: Matrix = rectToQuad(paperWidth, paperHeight, corners.map(([x, y]) => [x - left, y - top]) as Quad);
  const backward = invert(forward);
  const curl = fontSize * (isPhoto ? random.between(0, 0.3) : 0.03);
  const [across, down] = [random.between(1.5, 4) / paperWidth, random.between(0.05, 0.2) / fontSize];
  const phase = random.between(0, 6);
  const bend = (x: number, y: number) => curl * Math.sin(x * across + phase) * Math.cos(y * down + phase);
  return {
    width: Math.ceil(bounds.right + border() - left),
    height: Math.ceil(bounds.bottom + border() - top),
    isPhoto,
    toPaper(point) {
      const [x, y] = mapPoint(backward, point);
      return [x, y + bend(x, y)];
    },
    // The bend is gentle, so two steps undo it to well within a pixel.
    toPicture: ([x, y]) => mapPoint(forward, [x, y - bend(x, y - bend(x, y))]),
    light: sampleLight(paperWidth, paperHeight, fontSize, isPhoto, random),
  };
}

export function quadIn(scene: Scene, box: Rect): Quad {
  return quadOf(box).map(scene.toPicture) as Quad;
}
