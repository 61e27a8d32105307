// From the picture of a page to its upright sheets.
import {
  boundsOf,
  centreOf,
  compose,
  IDENTITY,
  invert,
  mapQuad,
  type Rect,
  translation,
} from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { type Line, type Sheet, UNREADABLE } from "../../../domain/sheet.ts";
import type { Debug } from "../../debug.ts";
import { usualHeight } from "../quads.ts";
import { contains, grow, intersection, sizeOf, wholeOf } from "../rects.ts";
import { meritOf, surenessOf } from "./merit.ts";
import { areSeparatePapers, attachTo, boundsOfLines, findBlocks, groupSlips, hasWords } from "./slips.ts";
import { straighteningOf } from "./straighten.ts";
import { findPapers, type Paper, printArea, surveyPage } from "./survey.ts";

/** Reads the lines in a part of the page, in the page's pixels. */
export type ReadArea = (area: Rect) => Promise<Line[]>;

/** A line less sure than this is a logo, a signature or dirt. */
const LEAST_LINE_CONFIDENCE = 0.35;
/** A block of this many lines that reads this badly, on a page that reads well, may be a slip laid another way up. */
const LEAST_SLIP_LINES = 8;
const TURNED_SLIP_SURENESS = 0.8;
/** The paper that is kept around print, in line heights. */
const MARGIN = 1;

function isLegible({ text, confidence }: Line): boolean {
  return text !== "" && (confidence >= LEAST_LINE_CONFIDENCE || text.includes(UNREADABLE));
}

/** The holes of a binder or a tractor feed read as round letters, alone in the margin. */
function withoutHoles(lines: Line[]): Line[] {
  const { left, right } = boundsOf(lines.filter(({ text }) => text.length > 2).flatMap(({ quad }) => quad));
  const isInMargin = ({ quad }: Line) => centreOf(quad)[0] < left || centreOf(quad)[0] > right;
  return left < right ? lines.filter((line) => !(/^[0OoCcUDG()。]$/.test(line.text) && isInMargin(line))) : lines;
}

async function readPapers(papers: Paper[], readArea: ReadArea) {
  const readings: Line[][] = [];
  for (const { area, holds } of papers) {
    const lines = await readArea(area);
    readings.push(lines.filter((line) => isLegible(line) && holds(centreOf(line.quad))));
  }
  if (!areSeparatePapers(readings)) return undefined;
  return attachTo(
    readings.filter(hasWords),
    readings.filter((lines) => lines.length > 0 && !hasWords(lines)),
  );
}

async function rereadIfTurned(image: Raster, block: Line[], readArea: ReadArea): Promise<Line[]> {
  if (block.length < LEAST_SLIP_LINES || surenessOf(block) >= TURNED_SLIP_SURENESS) return block;
  const area = grow(boundsOfLines(block), MARGIN * usualHeight(block.map(({ quad }) => quad)));
  const lines = await readArea(intersection(area, wholeOf(image)));
  const own = lines.filter(({ quad }) => contains(area, centreOf(quad)));
  return meritOf(own) > meritOf(block) && surenessOf(own) >= TURNED_SLIP_SURENESS ? own : block;
}

/** The lines of each piece of paper. */
async function readSlips(image: Raster, readArea: ReadArea): Promise<Line[][]> {
  const survey = surveyPage(image);
  const area = printArea(survey, image);
  if (!area) return [];
  const papers = findPapers(survey, image);
  const slips = papers.length > 1 ? await readPapers(papers, readArea) : undefined;
  if (slips) return slips;

  const found = findBlocks((await readArea(area)).filter(({ text }) => text !== ""));
  const mayBeSeveral = found.some((block) => hasWords(block) && surenessOf(block) >= TURNED_SLIP_SURENESS);
  const blocks: Line[][] = [];
  for (const block of found) blocks.push(mayBeSeveral ? await rereadIfTurned(image, block, readArea) : block);
  return groupSlips(blocks.map((block) => block.filter(isLegible)).filter((block) => block.length > 0));
}

function toSheet(page: number, lines: Line[]): Sheet {
  const straighten = straighteningOf(lines.map(({ quad }) => quad));
  const upright = lines.map(({ quad }) => mapQuad(straighten, quad));
  const bounds = grow(boundsOf(upright.flat()), MARGIN * usualHeight(upright));
  const fromPage = compose(straighten, translation(-bounds.left, -bounds.top));
  const [width, height] = sizeOf(bounds);
  const placed = lines.map((line) => ({ ...line, quad: mapQuad(fromPage, line.quad) }));
  placed.sort((a, b) => centreOf(a.quad)[1] - centreOf(b.quad)[1]);
  return { page, width, height, toPage: invert(fromPage), source: "ocr", lines: withoutHoles(placed), barcodes: [] };
}

/** Slips side by side go from left to right, and others from the top down. */
function inReadingOrder(a: Line[], b: Line[]): number {
  const [first, second] = [boundsOfLines(a), boundsOfLines(b)];
  const [, sharedHeight] = sizeOf(intersection(first, second));
  const isBeside = sharedHeight > Math.min(sizeOf(first)[1], sizeOf(second)[1]) / 2;
  return isBeside ? first.left - second.left : first.top - second.top;
}

export async function readSheets(image: Raster, readArea: ReadArea, page: number, debug?: Debug): Promise<Sheet[]> {
  const slips = (await readSlips(image, readArea)).filter((lines) => lines.length > 0).sort(inReadingOrder);
  const marksOf = (lines: Line[]) => lines.map(({ quad, text }) => ({ quad, label: text }));
  await debug?.draw("recognition", image, marksOf(slips.flat()));
  const sheets = slips.map((lines) => toSheet(page, lines));
  for (const sheet of sheets) await debug?.draw("straightened", sheet, marksOf(sheet.lines));
  const { width, height } = image;
  return sheets.length > 0
    ? sheets
    : [{ page, width, height, toPage: IDENTITY, source: "ocr", lines: [], barcodes: [] }];
}
