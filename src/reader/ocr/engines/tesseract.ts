// Tesseract in WebAssembly, with its English data from npm. It runs in a thread of its own.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Bbox, createWorker, OEM, type Page, PSM, type Worker } from "tesseract.js";
import { boundsOf, type Quad, quadOf, type Rect } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import type { Character, Line } from "../../../domain/sheet.ts";
import { clamp } from "../../../domain/statistics.ts";
import { makeLine } from "../ctc.ts";
import type { Engine, Sight } from "../engine.ts";
import { cropQuad, cropWidth } from "../pixels/crop.ts";
import { boxToQuad } from "../quads.ts";

const SIGHT: Sight = { firstLookPixels: 2_000_000, leastLineHeight: 22, goodLineHeight: 32, tilePixels: 6_000_000 };

/** Words further apart than this many line heights belong to different lines. */
const MOST_WORD_GAP = 1.5;
/** Tesseract's boxes touch the ink, and its recogniser needs paper around that. In line heights. */
const MARGIN = 0.15;
/** Smaller boxes, in pixels, are specks. */
const LEAST_INK_HEIGHT = 5;
const LINE_HEIGHT = 48;

function toPgm({ width, height, data }: Raster): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data]);
}

function rowsOf(page: Page) {
  return (page.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
}

function splitAtGaps(words: Bbox[]): Rect[] {
  const runs: Rect[] = [];
  for (const { x0, y0, x1, y1 } of words) {
    const word = { left: x0, top: y0, right: x1, bottom: y1 };
    const open = runs.at(-1);
    if (open && x0 - open.right < MOST_WORD_GAP * Math.max(y1 - y0, open.bottom - open.top)) {
      Object.assign(open, boundsOf([...quadOf(open), ...quadOf(word)]));
    } else runs.push(word);
  }
  return runs;
}

/** Tesseract's boxes are level. This finds the sloping box that such a box was drawn around. */
function alongBaseline({ left, top, right, bottom }: Rect, slope: number): Quad {
  const height = Math.max(bottom - top - Math.abs(slope) * (right - left), (bottom - top) / 4);
  return boxToQuad({
    centre: [(left + right) / 2, (top + bottom) / 2],
    angle: Math.atan(slope),
    length: (right - left) * Math.hypot(1, slope) + 4 * MARGIN * height,
    height: height * (1 + 2 * MARGIN),
  });
}

async function detect(worker: Worker, image: Raster): Promise<Quad[]> {
  // Sauvola's threshold follows shadows, where the default, Otsu's, blacks out half of a photo.
  await worker.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_BLOCK, thresholding_method: "2" });
  const { data } = await worker.recognize(toPgm(image), {}, { text: false, blocks: true });
  return rowsOf(data).flatMap(({ words, baseline }) => {
    const slope = (baseline.y1 - baseline.y0) / (baseline.x1 - baseline.x0) || 0;
    return splitAtGaps(words.map((word) => word.bbox))
      .filter(({ top, bottom }) => bottom - top >= LEAST_INK_HEIGHT)
      .map((run) => alongBaseline(run, slope));
  });
}

async function readLine(worker: Worker, image: Raster, quad: Quad, stretch: number): Promise<Line> {
  const crop = cropQuad(image, quad, LINE_HEIGHT, cropWidth(quad, LINE_HEIGHT * stretch));
  const { data } = await worker.recognize(toPgm(crop), {}, { text: false, blocks: true });
  const along = (x: number) => clamp(x / crop.width, 0, 1);
  const characters: Character[] = [];
  for (const word of rowsOf(data).flatMap((row) => row.words)) {
    const from = along(word.bbox.x0);
    characters.push({ text: " ", from: Math.min(from, characters.at(-1)?.to ?? 0), to: from, confidence: 1 });
    // A symbol's own confidence is above 90 even in nonsense; its word's tells the two apart.
    const confidence = word.confidence / 100;
    for (const { text, bbox } of word.symbols) {
      for (const letter of text)
        characters.push({ text: letter, from: along(bbox.x0), to: along(bbox.x1), confidence });
    }
  }
  return makeLine(quad, characters);
}

export async function openTesseract(): Promise<Engine> {
  const languageFolder = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng"));
  const worker = await createWorker("eng", OEM.LSTM_ONLY, {
    // Without these it fetches its data from a CDN and leaves a copy in the current folder.
    langPath: join(languageFolder, "4.0.0_best_int"),
    cacheMethod: "none",
    // A failed job already rejects; without a handler it would also be thrown as an uncaught exception.
    errorHandler: () => {},
  });
  await worker.setParameters({ user_defined_dpi: "300", debug_file: "/dev/null" });
  return {
    sight: SIGHT,
    detect: (image) => detect(worker, image),
    async recognise(image, quads, stretch = 1) {
      await worker.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_LINE, thresholding_method: "0" });
      const lines: Line[] = [];
      for (const quad of quads) lines.push(await readLine(worker, image, quad, stretch));
      return lines;
    },
    async close() {
      await worker.terminate();
    },
  };
}
