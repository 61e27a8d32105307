import type { Command } from "commander";
import pMap from "p-map";
import sharp, { type Sharp } from "sharp";
import { invert, mapQuad, quadOf, rectToQuad } from "../domain/geometry.ts";
import { cropQuad } from "../reader/ocr/pixels/crop.ts";
import { toGrey } from "../reader/ocr/pixels/grey.ts";
import { wholeOf } from "../reader/ocr/rects.ts";
import { createReader } from "../reader/reader.ts";
import type { Figures } from "./bench.ts";
import { f1Of, matchesOf } from "./metrics/matches.ts";
import { loadPicture } from "./ocr-run.ts";
import { wholeNumber } from "./options.ts";
import { readPicturedSet } from "./sets/pages.ts";

const LOSSLESS = { compressionLevel: 1 };
const turned = (angle: number) => async (path: string) =>
  sharp(path).rotate(angle, { background: "white" }).png(LOSSLESS);

/** As a phone sees a page from below and to one side: the far edge is a fifth shorter. */
async function inPerspective(path: string): Promise<Sharp> {
  const image = toGrey(await loadPicture(path));
  const { width, height } = image;
  const toPhoto = rectToQuad(width, height, [
    [0.16 * width, 0.04 * height],
    [0.92 * width, 0],
    [0.97 * width, height],
    [0, 0.97 * height],
  ]);
  // A crop is straight between its corners, so it is taken in bands thin enough to follow the projection.
  const BAND = 8;
  const bands = Array.from({ length: Math.floor(height / BAND) }, (_, i) => {
    const band = quadOf({ ...wholeOf(image), top: i * BAND, bottom: (i + 1) * BAND });
    return cropQuad(image, mapQuad(invert(toPhoto), band), BAND, width).data;
  });
  return sharp(Buffer.concat(bands), { raw: { width, height: bands.length * BAND, channels: 1 } }).png(LOSSLESS);
}

const DISTORTIONS: Record<string, (path: string) => Promise<Sharp>> = {
  plain: turned(0),
  turned90: turned(90),
  turned180: turned(180),
  turned270: turned(270),
  skewed5: turned(5),
  skewed15: turned(-15),
  perspective: inPerspective,
  webp: async (path) => sharp(path).webp({ effort: 0 }),
  avif: async (path) => sharp(path).avif({ effort: 0 }),
  cmykJpeg: async (path) => sharp(path).toColourspace("cmyk").jpeg(),
  tiff: async (path) => sharp(path).tiff(),
};

/** Repeated words are numbered, so that each counts. */
function wordsOf(lines: { text: string }[]): string[] {
  const words = lines
    .flatMap(({ text }) => text.toLowerCase().split(/\s+/))
    .filter(Boolean)
    .sort();
  return words.map((word, i) => `${word} ${i - words.indexOf(word)}`);
}

export function describe(command: Command): void {
  command
    .description("Word F1 on a data set's pages when turned, skewed, in perspective and saved in other formats.")
    .argument("<folder>", "a data set, as its publisher ships it")
    .option("--first <n>", "only this many pages", wholeNumber)
    .addHelpText("after", "\nExample:\n  counterfoil bench distortion SROIE/val --first 20");
}

export async function run(folder: string, { first }: { first?: number }): Promise<Figures> {
  const pages = (await readPicturedSet(folder)).slice(0, first);
  const reader = createReader();
  const figures: Figures = { pages: pages.length };
  try {
    for (const [name, distort] of Object.entries(DISTORTIONS)) {
      const score = async ({ image, lines }: (typeof pages)[number]) => {
        const { documents } = await reader.readFile({ bytes: await (await distort(image)).toBuffer() });
        return matchesOf(wordsOf(documents.flatMap(({ reading }) => reading.lines)), wordsOf(lines));
      };
      figures[name] = f1Of(await pMap(pages, score, { concurrency: reader.capacity }));
    }
  } finally {
    await reader.close();
  }
  return figures;
}
