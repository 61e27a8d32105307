// Runs lines through the recogniser end to end in strips, so that nothing is spent on padding.
import type { Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import type { Line } from "../../../domain/sheet.ts";
import { median } from "../../../domain/statistics.ts";
import { decodeSteps, makeLine, type Steps } from "../ctc.ts";
import { aspectOf } from "../quads.ts";
import type { Network } from "../runtime.ts";
import { GLYPH_CLASS, GLYPHS, LETTERS } from "./alphabet.ts";
import { LINE_HEIGHT, linePicture, STEP_WIDTH } from "./line-picture.ts";
import type { Respeller } from "./respell.ts";

const GAP = { width: 16, grey: 128 };
/** A wider strip's features no longer fit the processor's cache. */
const STRIP_WIDTH = 2048;
const READINGS = 4;
/** The network names a glyph only at steps where one is at least this likely. */
const LEAST_NAMED = 0.2;
/** Glyphs are numbered on from the letters. */
export const ALPHABET = [...LETTERS, ...GLYPHS];

export interface Recogniser {
  network: Network;
  respeller: Respeller;
}

interface Placed {
  quad: Quad;
  picture: Raster;
  left: number;
}

function intoStrips(image: Raster, quads: Quad[], stretch: number): Placed[][] {
  const strips: Placed[][] = [];
  let left = Infinity;
  for (const quad of quads) {
    const picture = linePicture(image, quad, stretch);
    if (left + picture.width > STRIP_WIDTH) [left, strips[strips.length]] = [GAP.width, []];
    strips.at(-1)?.push({ quad, picture, left });
    left += picture.width + GAP.width;
  }
  return strips;
}

async function runStrip(network: Network, strip: Placed[]) {
  const width = strip.reduce((sum, { picture }) => sum + picture.width + GAP.width, GAP.width);
  const pixels = new Uint8Array(LINE_HEIGHT * width).fill(GAP.grey);
  for (const { picture, left } of strip) {
    for (let y = 0; y < LINE_HEIGHT; y++) {
      pixels.set(picture.data.subarray(y * picture.width, (y + 1) * picture.width), y * width + left);
    }
  }
  const outputs = await network.run(pixels, [LINE_HEIGHT, width]);
  const [classes, odds] = [
    (name: string) => outputs[name]?.data as Int32Array,
    (name: string) => outputs[name]?.data as Float32Array,
  ];
  return {
    letters: { classes: classes("letters"), odds: odds("letterOdds") },
    glyphs: { steps: classes("glyphSteps"), classes: classes("glyphs"), odds: odds("glyphOdds") },
  };
}

/** Puts each glyph's name in place of the one class that stands for them all, at the strongest step of its run. */
function nameGlyphs({ letters, glyphs }: Awaited<ReturnType<typeof runStrip>>): void {
  const isGlyph = (row: number) => letters.classes[(glyphs.steps[row] as number) * READINGS] === GLYPH_CLASS;
  const presence = (row: number) => letters.odds[(glyphs.steps[row] as number) * READINGS] as number;
  for (let first = 0, end = 1; first < glyphs.steps.length; first = end++) {
    if (!isGlyph(first)) continue;
    while (glyphs.steps[end] === (glyphs.steps[end - 1] as number) + 1 && isGlyph(end)) end++;
    const votes = new Map<number, number>();
    let [total, surest] = [0, first];
    for (let row = first; row < end; row++) {
      total += presence(row);
      if (presence(row) > presence(surest)) surest = row;
      for (let at = row * READINGS; at < (row + 1) * READINGS; at++) {
        const glyph = glyphs.classes[at] as number;
        votes.set(glyph, (votes.get(glyph) ?? 0) + presence(row) * (glyphs.odds[at] as number));
      }
    }
    const ranked = [...votes].sort((a, b) => b[1] - a[1]).slice(0, READINGS);
    const [sureness, named] = [presence(surest), (glyphs.steps[surest] as number) * READINGS];
    for (const step of glyphs.steps.subarray(first, end)) {
      letters.classes.fill(0, step * READINGS, (step + 1) * READINGS);
      letters.odds.fill(0, step * READINGS, (step + 1) * READINGS)[step * READINGS] = 1;
    }
    for (const [rank, [glyph, vote]] of ranked.entries()) {
      letters.classes[named + rank] = LETTERS.length + glyph;
      letters.odds[named + rank] = (sureness * vote) / total;
    }
  }
  // Where a glyph is only a runner-up, it is the best that the second head has for that step, or else nothing.
  for (let at = letters.classes.indexOf(GLYPH_CLASS); at >= 0; at = letters.classes.indexOf(GLYPH_CLASS, at + 1)) {
    const row = (letters.odds[at] as number) >= LEAST_NAMED ? glyphs.steps.lastIndexOf(Math.floor(at / READINGS)) : -1;
    letters.classes[at] = row < 0 ? 0 : LETTERS.length + (glyphs.classes[row * READINGS] as number);
    if (row >= 0) (letters.odds[at] as number) *= glyphs.odds[row * READINGS] as number;
  }
}

async function readOnce(
  { network, respeller }: Recogniser,
  image: Raster,
  quads: Quad[],
  stretch: number,
): Promise<Line[]> {
  const lines: Line[] = [];
  for (const strip of intoStrips(image, quads, stretch)) {
    const read = await runStrip(network, strip);
    nameGlyphs(read);
    for (const { quad, picture, left } of strip) {
      const [from, to] = [(left / STEP_WIDTH) * READINGS, ((left + picture.width) / STEP_WIDTH) * READINGS];
      const steps: Steps = {
        k: READINGS,
        classes: read.letters.classes.subarray(from, to),
        probabilities: read.letters.odds.subarray(from, to),
      };
      respeller.respell(steps);
      lines.push(makeLine(quad, decodeSteps(steps, ALPHABET, picture.width / STEP_WIDTH)));
    }
  }
  return lines;
}

/** In steps. Closer characters leave no room for the blank that parts doubled ones, and `110` is read as `10`. */
const LEAST_PITCH = 2.4;
const CONDENSED_STRETCH = 1.5;

function isCondensed({ quad, characters }: Line, stretch: number): boolean {
  const pitch = median(characters, ({ from, to }) => to - from) * aspectOf(quad) * stretch * (LINE_HEIGHT / STEP_WIDTH);
  return characters.length > 1 && pitch < LEAST_PITCH;
}

export async function recogniseLines(
  recogniser: Recogniser,
  image: Raster,
  quads: Quad[],
  stretch = 1,
): Promise<Line[]> {
  const lines = await readOnce(recogniser, image, quads, stretch);
  const condensed = lines.filter((line) => isCondensed(line, stretch));
  const widened = await readOnce(
    recogniser,
    image,
    condensed.map(({ quad }) => quad),
    stretch * CONDENSED_STRETCH,
  );
  return lines.map((line) => widened[condensed.indexOf(line)] ?? line);
}
