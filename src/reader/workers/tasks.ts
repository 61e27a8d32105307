// What a reader worker can be asked to do. Runs in the worker; the parent imports only its types.
import { deserialize, serialize } from "node:v8";
import type { Business, Reading } from "../../domain/document.ts";
import { Failure } from "../../domain/failure.ts";
import type { Sheet } from "../../domain/sheet.ts";
import { openDebug } from "../debug.ts";
import { type OpenFile, pagesAt, type Route } from "../intake/file.ts";
import { type Outline, outlineOf } from "../intake/outline.ts";
import { type Size, scaleSize } from "../intake/pages.ts";
import type { Ocr } from "../ocr/ocr.ts";
import type { Clues } from "../split.ts";
import type { Favoured, FoundDocument, ReadOptions } from "../types.ts";

export interface Context {
  /** Only for the tasks that are sent with a file. */
  file: OpenFile;
  ocr(): Promise<Ocr>;
}

export interface PageInput {
  route: Route;
  /** Within its part, from 0. */
  index: number;
  /** Within the whole file, from 1. */
  number: number;
  debug?: ReadOptions["debug"];
}

export interface MeaningInput {
  favoured?: Favoured[];
  business?: Business;
  invoiceXml?: string;
  debug?: ReadOptions["debug"];
}

/** The most that a JPEG can hold each way. */
const MAX_JPEG_SIDE = 65_500;

const outlines = new WeakMap<OpenFile, Outline>();

async function outline(_: undefined, { file }: Context): Promise<Outline> {
  const found = outlines.get(file) ?? (await outlineOf(file));
  outlines.set(file, found);
  return found;
}

async function readPage({ route, index, number, debug }: PageInput, context: Context): Promise<Sheet[]> {
  const pages = await pagesAt(context.file, route, index);
  return (await import("../intake/read-page.ts")).readPage(await pages.load(index, number), {
    number,
    size: pages.sizes[index] as Size,
    ocr: context.ocr,
    debug: debug && openDebug(debug.folder, `${debug.stem}-page${number}`),
  });
}

/** The sheets of a stack wait in the parent as bytes, which take less room than objects and cost nothing to pass on. */
async function readStackedPage(input: PageInput, context: Context): Promise<{ packed: Buffer; clues: Clues }[]> {
  const [sheets, { cluesOf }] = await Promise.all([readPage(input, context), import("../split.ts")]);
  return sheets.map((sheet) => ({ packed: serialize(sheet), clues: cluesOf(sheet) }));
}

async function split(stack: Clues[]): Promise<number[]> {
  return (await import("../split.ts")).documentLengths(stack);
}

async function understand(input: MeaningInput & { sheets: Sheet[]; ordinal?: number }): Promise<Reading> {
  const { sheets, business, invoiceXml, favoured, debug, ordinal = 0 } = input;
  const stem = `${debug?.stem}-page${sheets[0]?.page}-read${ordinal + 1}`;
  const options = { business, invoiceXml, favoured, debug: debug && openDebug(debug.folder, stem) };
  return (await import("../understand.ts")).understand(sheets, options);
}

function understandPacked({ packed, ...input }: MeaningInput & { packed: Buffer[]; ordinal: number }) {
  return understand({ ...input, sheets: packed.map((bytes) => deserialize(bytes)) });
}

/** Most files are one page, whose sheets need not travel to the parent and back between the steps. */
async function readSinglePage(input: PageInput & MeaningInput, context: Context): Promise<FoundDocument[]> {
  const all = await readPage(input, context);
  const groups = input.invoiceXml ? [all] : (await import("../split.ts")).splitIntoDocuments(all);
  const documents: FoundDocument[] = [];
  for (const [ordinal, sheets] of groups.entries()) {
    documents.push({ reading: await understand({ ...input, sheets, ordinal }), sheets, invoiceXml: input.invoiceXml });
  }
  return documents;
}

async function renderPage({ page, maxWidth }: { page: number; maxWidth: number }, context: Context) {
  const { parts } = await outline(undefined, context);
  const part = parts.find(({ pages }) => pages.some(({ number }) => number === page));
  if (!part) throw new Failure("missing", `The file has no page ${page}.`);
  const index = part.pages.findIndex(({ number }) => number === page);
  const pages = await pagesAt(context.file, part.route, index);
  const size = pages.sizes[index] as Size;
  // The half pixel keeps rounding from taking a column off.
  const scale = Math.min(1, (Math.min(maxWidth, MAX_JPEG_SIDE) + 0.5) / size.width, MAX_JPEG_SIDE / size.height);
  return (await import("../intake/pictures.ts")).encodeJpeg(await pages.picture(index).decode(scaleSize(size, scale)));
}

export const TASKS = { outline, readStackedPage, split, understand, understandPacked, readSinglePage, renderPage };
