// Pages of public data sets with their publishers' line labels.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPicture } from "../bench/ocr-run.ts";
import { readDataSet, readPicturedSet } from "../bench/sets/pages.ts";
import type { Quad } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";
import { toGrey } from "../reader/ocr/pixels/grey.ts";

export interface RealLine {
  quad: Quad;
  text: string;
  centres?: number[];
  isCaseless?: boolean;
  /** The recogniser's, where our detector found the line. */
  confidence?: number;
}

export interface RealPage {
  path: string;
  lines: RealLine[];
}

export async function loadGrey(path: string): Promise<Raster> {
  return toGrey(await loadPicture(path));
}

/** From a file that `self-label` wrote, a data set with its publisher's boxes, or a plain folder of pictures. */
export async function realPages(source: string): Promise<RealPage[]> {
  if (source.endsWith(".jsonl"))
    return readFileSync(source, "utf8")
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row));
  const pictures = readdirSync(source).filter((name) => name.endsWith(".jpg"));
  if (pictures.length > 0) return pictures.map((name) => ({ path: resolve(source, name), lines: [] }));
  // SROIE's labels are in capitals whatever the print has.
  const pages = await readPicturedSet(source);
  return pages.map(({ image, lines }) => ({
    path: resolve(image),
    lines: lines.map((line) => ({ ...line, text: line.text.toUpperCase(), isCaseless: true })),
  }));
}

/** The text of every line of these sets, pictures or no pictures. */
export async function printedText(...folders: string[]): Promise<string[]> {
  const pages = (await Promise.all(folders.map(readDataSet))).flat();
  return pages.flatMap(({ lines }) => lines.map(({ text }) => text));
}
