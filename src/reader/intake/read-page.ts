// From a page to its sheets: text by OCR or from the file itself, and barcodes, all placed on the page as it is seen.
import { createHash } from "node:crypto";
import { boundsOf, compose, distance, invert, type Matrix, mapPoint, mapQuad, quadOf } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import type { Barcode, Line, Sheet } from "../../domain/sheet.ts";
import { median } from "../../domain/statistics.ts";
import type { Debug } from "../debug.ts";
import type { Ocr } from "../ocr/ocr.ts";
import { findCodePlaces } from "./code-finder.ts";
import { type Page, type Picture, type Size, scaleSize } from "./pages.ts";
import { overlapArea, sizeOf } from "./places.ts";

export interface PageJob {
  number: number;
  size: Size;
  /** Called only when there is something to read, since a born-digital page needs no engine. */
  ocr(): Promise<Ocr>;
  debug?: Debug;
}

/** A phone's 12 megapixels are read as they are. */
const MAX_WHOLE_PIXELS = 13_000_000;
/** Larger pictures are first read at about A4 at 200 dpi, which from 600 dpi lets JPEG skip most of its decoding. */
const REDUCED_PIXELS = 4_000_000;
/** A till roll has few pixels across, however many it has in all. */
const MIN_REDUCED_SIDE = 1000;
/** With lines lower than this, in pixels, a reduced picture has cost detail, and is read again at twice the size. */
const MIN_LINE_HEIGHT = 16;

/** A detector may take a code's bars for a line, but no recogniser is this sure of what they say. */
const SURE_TEXT = 0.9;
/** What OCR makes of a logo's shapes is less sure than this. */
const MIN_ARTWORK_CONFIDENCE = 0.7;
/** When this share of a page's text is printed in the picture under it too, the text is a scanner's own OCR. */
const TEXT_LAYER_SHARE = 0.3;
/** Enough for the letterheads of one stack. */
const REMEMBERED_ARTWORK = 64;

export async function readPage({ picture, digital }: Page, job: PageJob): Promise<Sheet[]> {
  const sheet = digital && (await completeDigital(digital, job));
  if (!sheet) return readPicture(picture, job);
  const marks = linesOn([sheet]).map(({ quad, text }) => ({ quad, label: text }));
  await job.debug?.draw("pdf-text", await picture.decode(job.size), [...marks, ...sheet.barcodes]);
  return [sheet];
}

function firstReduction({ width, height }: Size): number {
  if (width * height <= MAX_WHOLE_PIXELS) return 1;
  const wanted = Math.round(Math.sqrt((width * height) / REDUCED_PIXELS));
  return Math.max(1, Math.min(wanted, Math.floor(Math.min(width, height) / MIN_REDUCED_SIDE)));
}

async function readPicture(picture: Picture, job: PageJob): Promise<Sheet[]> {
  const look = async (reduction: number) => {
    const raster = await picture.decode(scaleSize(picture.fullSize, 1 / reduction));
    await job.debug?.draw("page", raster);
    return { raster, sheets: await (await job.ocr()).readPage(raster, { page: job.number, debug: job.debug }) };
  };
  const reduction = firstReduction(picture.fullSize);
  let { raster, sheets } = await look(reduction);
  if (reduction > 1 && sheets.some(hasTinyPrint)) ({ raster, sheets } = await look(Math.max(1, reduction / 2)));

  const barcodes = await barcodesIn(raster, linesOn(sheets), job.debug);
  const toPage: Matrix = [job.size.width / raster.width, 0, 0, 0, job.size.height / raster.height, 0, 0, 0, 1];
  return sheets.map((sheet) => ({
    ...sheet,
    toPage: compose(sheet.toPage, toPage),
    barcodes: barcodes.filter((code) => nearestSheet(sheets, code) === sheet).map((code) => moved(code, toPage)),
  }));
}

function hasTinyPrint(sheet: Sheet): boolean {
  const lines = linesOn([sheet]);
  return lines.length > 0 && median(lines, ({ quad }) => distance(quad[0], quad[3])) < MIN_LINE_HEIGHT;
}

function moved<T extends Line | Barcode>(thing: T, map: Matrix): T {
  return { ...thing, quad: mapQuad(map, thing.quad) };
}

/** In the pixels that the sheets were read from. */
function linesOn(sheets: Sheet[]): Line[] {
  return sheets.flatMap(({ lines, toPage }) => lines.map((line) => moved(line, toPage)));
}

async function barcodesIn(raster: Raster, lines: Line[], debug?: Debug): Promise<Barcode[]> {
  const text = lines.filter(({ confidence }) => confidence >= SURE_TEXT).map(({ quad }) => quad);
  const places = findCodePlaces(raster, text);
  if (places.length === 0) return [];
  const barcodes = await (await import("./barcodes.ts")).decodeBarcodes(raster, places);
  await debug?.draw("barcodes", raster, [
    ...places.map((place) => ({ quad: quadOf(place), colour: "blue" })),
    ...barcodes.map(({ quad, text }) => ({ quad, label: text })),
  ]);
  return barcodes;
}

function nearestSheet(sheets: Sheet[], { quad: [corner] }: Barcode): Sheet | undefined {
  const gapTo = ({ toPage, width, height }: Sheet) => {
    const [x, y] = mapPoint(invert(toPage), corner);
    return Math.hypot(Math.max(0, -x, x - width), Math.max(0, -y, y - height));
  };
  return sheets.toSorted((a, b) => gapTo(a) - gapTo(b))[0];
}

/** Adds what the page only draws to what it types. Gives nothing if the page turns out to be a scan after all. */
async function completeDigital({ sheet, artwork }: NonNullable<Page["digital"]>, job: PageJob) {
  const typed = linesOn([sheet]);
  const drawn: Line[] = [];
  const barcodes: Barcode[] = [];
  for (const { place, raster, mayHoldText } of artwork) {
    const toPage: Matrix = [1, 0, place.left, 0, 1, place.top, 0, 0, 1];
    const found = await readArtwork(raster, mayHoldText, job);
    drawn.push(...found.lines.map((line) => moved(line, toPage)));
    barcodes.push(...found.barcodes.map((code) => moved(code, toPage)));
  }
  const doubled = typed.filter((line) => drawn.some((other) => overlaps(line, other)));
  if (doubled.length > TEXT_LAYER_SHARE * typed.length) return undefined;
  const added = drawn.filter((line) => !doubled.some((other) => overlaps(line, other)));
  return { ...sheet, lines: [...sheet.lines, ...added.map((line) => moved(line, invert(sheet.toPage)))], barcodes };
}

const artworkReadings = new Map<string, { lines: Line[]; barcodes: Barcode[] }>();

/** Every page of a supplier's has the same letterhead, which is read once. */
async function readArtwork(raster: Raster, mayHoldText: boolean, job: PageJob) {
  const key = `${mayHoldText} ${raster.width} ${createHash("sha256").update(raster.data).digest("base64")}`;
  const known = artworkReadings.get(key);
  if (known) return known;
  const sheets = mayHoldText ? await (await job.ocr()).readPage(raster, { page: job.number }) : [];
  const barcodes = await barcodesIn(raster, linesOn(sheets), job.debug);
  const lines = linesOn(sheets).filter(
    (line) =>
      line.confidence >= MIN_ARTWORK_CONFIDENCE &&
      /[\p{L}\p{N}].*[\p{L}\p{N}]/u.test(line.text) &&
      !barcodes.some((code) => overlaps(line, code)),
  );
  if (artworkReadings.size >= REMEMBERED_ARTWORK) artworkReadings.clear();
  artworkReadings.set(key, { lines, barcodes });
  return { lines, barcodes };
}

/** Whether half of the smaller lies on the other. */
function overlaps(a: Line | Barcode, b: Line | Barcode): boolean {
  const places = [boundsOf(a.quad), boundsOf(b.quad)] as const;
  return overlapArea(...places) > Math.min(...places.map(sizeOf).map(({ width, height }) => width * height)) / 2;
}
