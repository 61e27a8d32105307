import { Failure } from "../../domain/failure.ts";
import { mapQuad } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import type { Sheet } from "../../domain/sheet.ts";
import { isInstalled } from "../../models/installed.ts";
import type { Debug } from "../debug.ts";
import type { EngineName } from "../types.ts";
import type { Engine } from "./engine.ts";
import { toGrey } from "./pixels/grey.ts";
import { resizeGrey } from "./pixels/resize.ts";

export interface Ocr {
  /** One sheet for each piece of paper in the picture; a blank page gives one with no lines. */
  readPage(image: Raster, options: { page: number; debug?: Debug }): Promise<Sheet[]>;
  close(): Promise<void>;
}

async function openEngine(name: EngineName, threads: number): Promise<Engine> {
  if (name === "tesseract") return (await import("./engines/tesseract.ts")).openTesseract();
  if (!isInstalled("pp-ocr")) {
    throw new Failure("model-missing", "PP-OCR is not installed. Run: counterfoil models install pp-ocr");
  }
  return (await import("./engines/pp-ocr.ts")).openPpOcr(threads);
}

/** With no `engine`, the best mix of what is installed. */
export async function openOcr(options: { engine?: EngineName; threads: number }): Promise<Ocr> {
  const engine = await openEngine(options.engine ?? (isInstalled("pp-ocr") ? "pp-ocr" : "tesseract"), options.threads);
  return {
    async readPage(image, { page }) {
      const grey = toGrey(image);
      const { width, height } = grey;
      const s = Math.max(1, Math.sqrt((width * height) / (1.5 * engine.sight.firstLookPixels)));
      const quads = await engine.detect(resizeGrey(grey, Math.round(width / s), Math.round(height / s)));
      const lines = await engine.recognise(
        grey,
        quads.map((quad) => mapQuad([s, 0, 0, 0, s, 0, 0, 0, 1], quad)),
      );
      const toPage: Sheet["toPage"] = [1, 0, 0, 0, 1, 0, 0, 0, 1];
      return [{ page, width, height, toPage, source: "ocr", lines: lines.filter((line) => line.text), barcodes: [] }];
    },
    close: () => engine.close(),
  };
}
