// PaddlePaddle's PP-OCR: a DB detector (Liao et al. 2020) and a CTC recogniser, both for three-channel input.
import { readFile } from "node:fs/promises";
import { Failure } from "../../../domain/failure.ts";
import type { Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import type { Line } from "../../../domain/sheet.ts";
import { type ModelName, modelFiles } from "../../../models/installed.ts";
import { decodeSteps, makeLine, topSteps } from "../ctc.ts";
import type { Engine, Sight } from "../engine.ts";
import { cropQuad, cropWidth } from "../pixels/crop.ts";
import { type Box, boxToQuad } from "../quads.ts";
import { findRegions, fitBoxes, meanOver } from "../regions.ts";
import { type Network, openNetwork } from "../runtime.ts";

const SIGHT: Sight = { firstLookPixels: 600_000, leastLineHeight: 15, goodLineHeight: 22, tilePixels: 1_200_000 };

/** The detector halves its input five times. */
const SIDE_MULTIPLE = 32;
// These three are the maker's settings for the v6 detector.
const PIXEL_THRESHOLD = 0.2;
const BOX_THRESHOLD = 0.45;
const UNCLIP_RATIO = 1.4;
/** A thinner blob, in pixels, is a speck or a rule. */
const LEAST_CORE_HEIGHT = 2.5;

const LINE_HEIGHT = 48;
const PIXELS_PER_STEP = 8;
/** The recogniser was trained with padding to the right of its lines, and drops a last character without any. */
const RIGHT_PADDING = 16;
/** Each step is 75 KB of output, so a longer line is squeezed to this. */
const MOST_LINE_WIDTH = 3200;
const READINGS_PER_STEP = 4;

/** Scaled to -1..1 and repeated in three planes, with zeros to the right and below. */
function toPlanes(image: Raster, width: number, height: number): Float32Array {
  const planes = new Float32Array(3 * width * height);
  for (let y = 0; y < image.height; y++) {
    const [from, to] = [y * image.width, y * width];
    for (let x = 0; x < image.width; x++) planes[to + x] = (image.data[from + x] ?? 0) / 127.5 - 1;
  }
  planes.copyWithin(width * height, 0, width * height);
  return planes.copyWithin(2 * width * height, 0, width * height);
}

async function runOn(network: Network, image: Raster, width: number, height: number) {
  const [output] = Object.values(await network.run(toPlanes(image, width, height), [1, 3, height, width]));
  if (!(output?.data instanceof Float32Array)) throw new Failure("model-damaged", "This is not a PP-OCR model.");
  return { data: output.data, shape: output.dims };
}

/** The detector marks a shrunken core of each line; this is the paper's rule for growing it back. */
function unclip(core: Box): Box {
  const margin = (core.length * core.height * UNCLIP_RATIO) / (2 * (core.length + core.height));
  return { ...core, length: core.length + 2 * margin, height: core.height + 2 * margin };
}

async function detect(network: Network, image: Raster): Promise<Quad[]> {
  const padded = (side: number) => Math.ceil(side / SIDE_MULTIPLE) * SIDE_MULTIPLE;
  const [width, height] = [padded(image.width), padded(image.height)];
  const map = { width, height, data: (await runOn(network, image, width, height)).data };
  const regions = findRegions(map, PIXEL_THRESHOLD).filter((region) => meanOver(region, map) >= BOX_THRESHOLD);
  return fitBoxes(regions)
    .filter((core) => Math.min(core.length, core.height) >= LEAST_CORE_HEIGHT)
    .map((core) => boxToQuad(unclip(core)));
}

export type Recogniser = Pick<Engine, "recognise" | "close">;

export async function openPpRecogniser(model: ModelName, threads: number): Promise<Recogniser> {
  const files = modelFiles(model);
  const network = await openNetwork(files.recogniser, threads);
  const alphabet = ["", ...(await readFile(files.alphabet, "utf8")).split("\n"), " "];

  async function readLine(image: Raster, quad: Quad, stretch: number): Promise<Line> {
    const crop = cropQuad(image, quad, LINE_HEIGHT, Math.min(MOST_LINE_WIDTH, cropWidth(quad, LINE_HEIGHT * stretch)));
    const width = Math.ceil((crop.width + RIGHT_PADDING) / PIXELS_PER_STEP) * PIXELS_PER_STEP;
    const { data, shape } = await runOn(network, crop, width, LINE_HEIGHT);
    if (shape[2] !== alphabet.length) {
      throw new Failure("model-damaged", `The alphabet of ${model} does not fit its recogniser. Install it again.`);
    }
    const steps = topSteps(data, alphabet.length, READINGS_PER_STEP);
    return makeLine(quad, decodeSteps(steps, alphabet, crop.width / PIXELS_PER_STEP));
  }

  return {
    async recognise(image, quads, stretch = 1) {
      const lines: Line[] = [];
      for (const quad of quads) lines.push(await readLine(image, quad, stretch));
      return lines;
    },
    close: network.close,
  };
}

export async function openPpOcr(threads: number): Promise<Engine> {
  const detector = await openNetwork(modelFiles("pp-ocr").detector, threads);
  const recogniser = await openPpRecogniser("pp-ocr", threads);
  return {
    sight: SIGHT,
    detect: (image) => detect(detector, image),
    recognise: recogniser.recognise,
    async close() {
      await detector.close();
      await recogniser.close();
    },
  };
}
