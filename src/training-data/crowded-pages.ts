// Pages that mean nothing and are hard to find lines on: every font and size, tight rows, close cells, and clutter.
import { setImmediate } from "node:timers/promises";
import { type Point, quadOf, type Rect } from "../domain/geometry.ts";
import { CAP_HEIGHT } from "../synth/lines/glyphs.ts";
import { type LineMaker, printOut } from "../synth/lines/line.ts";
import type { LineScript } from "../synth/lines/text.ts";
import { type SetLine, stroke } from "../synth/lines/typeset.ts";
import { Random } from "../synth/random.ts";
import { rasterOf } from "../synth/wear/capture.ts";
import { blankInk, blur, type Ink, stipple } from "../synth/wear/ink.ts";
import { resample } from "../synth/wear/resample.ts";
import type { TilePage } from "./tile-set.ts";

const SIDE = 900;
const ROW_HEIGHT = 1.28 * CAP_HEIGHT;

function paint(page: Ink, area: Rect, inkAt: (x: number, y: number, old: number) => number): void {
  const [left, top] = [Math.round(area.left), Math.round(area.top)];
  for (let y = Math.max(0, top); y < Math.min(page.height, top + area.bottom - area.top); y++) {
    for (let x = Math.max(0, left); x < Math.min(page.width, left + area.right - area.left); x++) {
      page.data[y * page.width + x] = inkAt(x - left, y - top, page.data[y * page.width + x] as number);
    }
  }
}

/** The empty boxes of a form. Returns their height. */
function emptyBoxes(page: Ink, top: number, random: Random): number {
  const [bottom, thickness] = [top + random.between(22, 50), random.integer(1, 4)];
  for (let left = random.between(0, 200); left < SIDE; ) {
    const right = left + random.between(22, 300);
    for (const y of [top + 4, bottom]) stroke(page, [left, y, right, y], thickness, 1);
    for (const x of [left, right]) stroke(page, [x, top + 4, x, bottom], thickness, 1);
    left = right + random.pick([0, random.between(10, 200)]);
  }
  return bottom - top + 10;
}

/** Print on the back of thin paper: mirrored, soft and pale, and not to be found. */
function showThrough(page: Ink, random: Random): void {
  const zoom = random.between(1, 2.5);
  const back = resample(page, SIDE * zoom, SIDE * zoom);
  blur(back, random.between(1, 1.8));
  const [strength, shift] = [random.between(0.05, 0.22), random.integer(0, SIDE)];
  paint(page, { left: 0, top: 0, right: SIDE, bottom: SIDE }, (x, y, old) =>
    Math.max(old, strength * (back.data[((y + shift) % back.height) * back.width + SIDE - 1 - x] as number)),
  );
}

/** A rule, a barcode, a square code or empty boxes. Returns its height. */
function clutter(page: Ink, top: number, random: Random): number {
  if (random.chance(0.15)) return emptyBoxes(page, top, random);
  const left = random.between(0, SIDE / 2);
  if (random.chance(0.75)) {
    const [dash, thickness] = [random.chance(0.7) ? random.between(5, 24) : Infinity, random.integer(1, 4)];
    for (const y of random.chance(0.3) ? [top + 3, top + 10] : [top + 5])
      stroke(page, [left / 4, y, SIDE - left / 4, y], thickness, 1, dash);
    return random.between(12, 30);
  }
  const [module, isSquare, height] = [random.between(1.5, 6), random.chance(0.4), random.between(30, 130)];
  const bits = Array.from({ length: 4096 }, () => random.integer(0, 1));
  const area = { left, top, right: left + (isSquare ? height : random.between(150, 500)), bottom: top + height };
  paint(
    page,
    area,
    (x, y) => bits[(Math.floor(x / module) + (isSquare ? 64 * Math.floor(y / module) : 0)) % 4096] as number,
  );
  return height + 4;
}

/** Prints a line with its bottom left corner at `at`, and returns its box. */
function place(page: Ink, { ink, bounds }: SetLine, [left, bottom]: Point, [wider, taller]: Point): Rect {
  const sized = resample(ink, ink.width * wider, ink.height * taller);
  const [across, down] = [sized.width / ink.width, sized.height / ink.height];
  const [x, y] = [Math.round(left - bounds.left * across), Math.round(bottom - bounds.bottom * down)];
  const area = { left: x, top: y, right: x + sized.width, bottom: y + sized.height };
  paint(page, area, (column, row, old) => Math.max(old, sized.data[row * sized.width + column] as number));
  return { left, top: y + bounds.top * down, right: Math.min(SIDE, x + bounds.right * across), bottom };
}

/** Short entries stacked so closely that a column looks like a line on its side. */
function printColumns(page: Ink, maker: LineMaker, script: LineScript, random: Random): Rect[] {
  const [leading, breadth] = [0.88 + 0.45 * random.next() ** 2, random.between(0.45, 1.1)];
  const pitch = ROW_HEIGHT * leading * (script === "latin" ? 1 : 1.06);
  const boxes: Rect[] = [];
  for (let left = random.between(10, 80); left < SIDE - 150; ) {
    const lines = maker.column(script, Math.floor(SIDE / pitch) - 2, random);
    const widthOf = ({ bounds }: SetLine) => (bounds.right - bounds.left) * breadth;
    const [widest, share] = [Math.max(...lines.map(widthOf)), random.pick([0, 1])];
    for (const [row, line] of lines.entries()) {
      const at: Point = [left + share * (widest - widthOf(line)), (row + 2) * pitch];
      if (random.chance(0.88)) boxes.push(place(page, line, at, [breadth, 1]));
    }
    left += widest + ROW_HEIGHT * (1.3 * breadth + 6 * random.next() ** 2);
  }
  return boxes;
}

function printRows(page: Ink, maker: LineMaker, script: LineScript, random: Random): Rect[] {
  const [leading, isRuled, stretch] = [0.86 + 0.8 * random.next() ** 2, random.chance(0.3), random.between(0.55, 1.15)];
  const boxes: Rect[] = [];
  for (let top = random.between(0, 60); top < SIDE - ROW_HEIGHT; ) {
    if (random.chance(0.13)) top += clutter(page, top, random);
    const scale = random.weighted([
      [1, 10],
      [random.between(0.65, 1), 1],
      [random.between(1.2, 3.2), 1.8],
    ]);
    const height = ROW_HEIGHT * scale;
    // Tills print totals at double height, and headings at double width.
    const breadth =
      stretch *
      (scale > 1.5
        ? random.pick([1, 0.5])
        : random.weighted([
            [1, 15],
            [2, 1],
          ]));
    const bottom = top + height * leading + (isRuled ? 5 : 0);
    for (let left = random.between(5, 200); left < SIDE - 2 * height; ) {
      const line = maker.set(random.chance(0.7) ? script : "latin", random);
      const box = place(page, line, [left, top + height], [scale * breadth, scale]);
      const { right } = box;
      boxes.push(box);
      const gap = height * (isRuled ? 0.3 + 3 * random.next() ** 3 : breadth * 1.3 + 9 * random.next() ** 3);
      if (isRuled)
        stroke(page, [right + gap / 2 - 1, top - 14, right + gap / 2 - 1, top + height + 2], random.integer(1, 2), 1);
      left = right + gap;
    }
    if (isRuled && random.chance(0.6)) stroke(page, [0, bottom - 5, SIDE, bottom - 5], random.integer(1, 2), 1);
    if (random.chance(0.06)) stipple(page, random, top - 6, bottom + 2);
    if (leading > 1.15 && random.chance(0.05))
      paint(page, { left: 0, top: top - 4, right: SIDE, bottom: bottom - 2 }, (_x, _y, old) => 1 - old);
    top = bottom + (random.chance(0.12) ? random.between(10, 90) : 0);
  }
  return boxes;
}

function crowdedPage(maker: LineMaker, random: Random): TilePage {
  const page = blankInk(SIDE, SIDE);
  const script = random.weighted([
    ["latin", 5],
    ["han", 2],
    ["hangul", 1.5],
    ["foreign", 0.3],
  ] as const);
  const boxes = (random.chance(0.3) ? printColumns : printRows)(page, maker, script, random);
  for (let marks = random.integer(-3, 5); marks > 0; marks--) {
    const point = () => random.between(0, SIDE);
    stroke(page, [point(), point(), point(), point()], random.integer(1, 5), random.between(0.1, 0.8));
  }
  const printed = printOut(page, 8, random);
  if (random.chance(0.25)) showThrough(printed, random);
  return {
    image: rasterOf(printed),
    isClean: true,
    lines: boxes.map((box) => ({ quad: quadOf(box), trust: "exact" })),
  };
}

export async function* crowdedPages(maker: LineMaker, count: number, seed: number): AsyncGenerator<TilePage> {
  for (let index = 0; index < count; index++) {
    yield crowdedPage(maker, new Random(seed, index));
    // The canvas frees its pixel buffers only when the event loop turns.
    await setImmediate();
  }
}
