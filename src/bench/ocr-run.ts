// An OCR engine run over a data set, for the detection and OCR benchmarks.

import { availableParallelism } from "node:os";
import type { Command } from "commander";
import sharp from "sharp";
import { z } from "zod";
import { boundsOf, mapQuad } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";
import { type Ocr, openOcr } from "../reader/ocr/ocr.ts";
import type { EngineName } from "../reader/types.ts";
import { addRunOptions, engineOption } from "./options.ts";
import { predictAll, type RunOptions } from "./predictions.ts";
import { type PicturedPage, readPicturedSet } from "./sets/pages.ts";
import { intoUnits } from "./units.ts";

export interface OcrRunOptions extends RunOptions {
  ocr?: EngineName;
}

const POINT = z.tuple([z.number(), z.number()]);
const PREDICTION = z.object({
  lines: z.array(
    z.object({
      text: z.string().default(""),
      quad: z.tuple([POINT, POINT, POINT, POINT]),
      confidence: z.number().default(1),
      characters: z.array(z.object({ text: z.string(), from: z.number(), to: z.number() })).optional(),
    }),
  ),
  /** The text read in each true box, in the set's order. */
  inTrueBoxes: z.array(z.string()).optional(),
});
type Prediction = z.infer<typeof PREDICTION>;

export function addOcrRunOptions(command: Command): Command {
  const engine = engineOption();
  return addRunOptions(command.argument("<folder>", "a data set, as its publisher ships it").addOption(engine));
}

/** Most sets label the pixels as they are stored, whatever the camera's orientation tag says. YOLO's tools obey the tag. */
export async function loadPicture(path: string, autoOrient = false): Promise<Raster> {
  const { data, info } = await sharp(path, { autoOrient })
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, channels: 3, data };
}

async function readBothWays(ocr: Ocr, page: PicturedPage): Promise<Prediction> {
  const image = await loadPicture(page.image, page.format === "yolo");
  const lines = (await ocr.readPage(image, { page: 1 })).flatMap(({ lines, toPage }) =>
    lines.map(({ text, quad, confidence, characters }) => ({
      text,
      confidence,
      quad: mapQuad(toPage, quad),
      characters: characters.map(({ text, from, to }) => ({ text, from, to })),
    })),
  );
  const inTrueBoxes = await ocr.readLines(
    image,
    page.lines.map(({ quad }) => quad),
  );
  return { lines, inTrueBoxes: inTrueBoxes.map(({ text }) => text) };
}

export async function runOcr(folder: string, options: OcrRunOptions) {
  let ocr: Ocr | undefined;
  try {
    const predict = async (page: PicturedPage) => {
      ocr ??= await openOcr({ engine: options.ocr, threads: availableParallelism() });
      return readBothWays(ocr, page);
    };
    const pages = await readPicturedSet(folder);
    const results = await predictAll(pages, options, { predict, shape: PREDICTION, nothing: { lines: [] } });
    return results.map(({ page, prediction }) => {
      const boxes = page.lines.map(({ quad }) => boundsOf(quad));
      return {
        format: page.format,
        truths: page.lines,
        boxes,
        units: intoUnits(prediction.lines, boxes),
        inTrueBoxes: prediction.inTrueBoxes,
      };
    });
  } finally {
    await ocr?.close();
  }
}
