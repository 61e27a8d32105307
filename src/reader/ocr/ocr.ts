import { Failure } from "../../domain/failure.ts";
import type { Quad, Rect } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import type { Line, Sheet } from "../../domain/sheet.ts";
import { isInstalled } from "../../models/installed.ts";
import type { Debug } from "../debug.ts";
import type { EngineName } from "../types.ts";
import type { Engine } from "./engine.ts";
import { readSheets } from "./page/page.ts";
import { readUnderSeals } from "./page/seal.ts";
import { readUpright } from "./page/upright.ts";
import { toGrey } from "./pixels/grey.ts";
import { readAgain, stretchedReader } from "./second-reading.ts";

export interface Ocr {
  /** One sheet for each piece of paper in the picture; a blank page gives one with no lines. */
  readPage(image: Raster, options: { page: number; debug?: Debug }): Promise<Sheet[]>;
  /** Reads the given quads, with no detection. */
  readLines(image: Raster, quads: Quad[]): Promise<Line[]>;
  close(): Promise<void>;
}

async function openEngine(name: EngineName, threads: number): Promise<Engine> {
  if (name === "built-in") return (await import("./engines/built-in.ts")).openBuiltIn(threads);
  if (name === "tesseract") return (await import("./engines/tesseract.ts")).openTesseract();
  if (!isInstalled("pp-ocr")) {
    throw new Failure("model-missing", "PP-OCR is not installed. Run: counterfoil models install pp-ocr");
  }
  return (await import("./engines/pp-ocr.ts")).openPpOcr(threads);
}

/** With no `engine`, the best mix of what is installed. */
export async function openOcr(options: { engine?: EngineName; threads: number }): Promise<Ocr> {
  const engine = await openEngine(options.engine ?? "built-in", options.threads);
  const finish = async (image: Raster, lines: Line[]) => readAgain(image, lines, stretchedReader(engine));
  return {
    readPage(colour, { page, debug }) {
      const job = { engine, image: toGrey(colour), debug };
      const readArea = async (area: Rect) => {
        const { view, lines } = await readUpright(job, area);
        return readUnderSeals(job, colour, { view, lines: await finish(job.image, lines) });
      };
      return readSheets(job.image, readArea, page, debug);
    },
    async readLines(colour, quads) {
      const image = toGrey(colour);
      return finish(image, await engine.recognise(image, quads));
    },
    close: () => engine.close(),
  };
}
