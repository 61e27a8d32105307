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
import { type AreaReading, readUpright } from "./page/upright.ts";
import type { Job } from "./page/view.ts";
import { toGrey } from "./pixels/grey.ts";
import { readAgain, stretchedReader } from "./second-reading.ts";

export interface Ocr {
  /** One sheet for each piece of paper in the picture; a blank page gives one with no lines. */
  readPage(image: Raster, options: { page: number; debug?: Debug }): Promise<Sheet[]>;
  /** Reads the given quads, with no detection. */
  readLines(image: Raster, quads: Quad[]): Promise<Line[]>;
  close(): Promise<void>;
}

/** What is done with a first reading: by the same engine, or by PP-OCR where that is installed. */
export interface Reviser {
  reviseLines(image: Raster, lines: Line[]): Promise<Line[]>;
  reviseArea(job: Job, area: Rect, first: AreaReading): Promise<Line[]>;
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

function ownReviser(engine: Engine): Reviser {
  const reviseLines = (image: Raster, lines: Line[]) => readAgain(image, lines, stretchedReader(engine));
  return { reviseLines, reviseArea: ({ image }, _, { lines }) => reviseLines(image, lines), close: async () => {} };
}

/** With no `engine`, the best mix of what is installed. */
export async function openOcr({ engine: name, threads }: { engine?: EngineName; threads: number }): Promise<Ocr> {
  const engine = await openEngine(name ?? "built-in", threads);
  const isMixed = !name && (isInstalled("pp-ocr") || isInstalled("pp-ocr-korean"));
  const reviser = isMixed ? await (await import("./mix.ts")).openMix(ownReviser(engine), threads) : ownReviser(engine);
  return {
    readPage(colour, { page, debug }) {
      const job = { engine, image: toGrey(colour), debug };
      const readArea = async (area: Rect) => {
        const first = await readUpright(job, area);
        return readUnderSeals(job, colour, { ...first, lines: await reviser.reviseArea(job, area, first) });
      };
      return readSheets(job.image, readArea, page, debug);
    },
    async readLines(colour, quads) {
      const image = toGrey(colour);
      return reviser.reviseLines(image, await engine.recognise(image, quads));
    },
    async close() {
      await reviser.close();
      await engine.close();
    },
  };
}
