// New text in the letters of a real till. No open font is quite a till's, and real receipts say the same few things.
import { addTo } from "../domain/groups.ts";
import { mean, median, sum } from "../domain/statistics.ts";
import { heightOf, lengthOf } from "../reader/ocr/quads.ts";
import { lineText, type WordLists } from "../synth/lines/text.ts";
import { Random } from "../synth/random.ts";
import { blankInk, type Ink } from "../synth/wear/ink.ts";
import type { LabelledLine } from "./line-set.ts";
import { cutOut, MOST_HEIGHT, SURROUND, variantOf } from "./real-lines.ts";
import { loadGrey, type RealLine, type RealPage } from "./real-pages.ts";

const LEAST_CHARACTERS = 7;
/** In pitches. The characters of a proportional font stray further from an even row. */
const MOST_STRAY = 0.11;
/** Lines further than this from the page's usual pitch or height are in another font. */
const LIKENESS = { pitch: 0.05, height: 0.12 };
const LEAST_DISTINCT = 30;
const TRIES_PER_LINE = 40;

/** A line whose characters each have a cell of one width. Places are fractions of the line's length. */
interface CellRow {
  line: RealLine;
  pitch: number;
  middles: number[];
}

function cellRowOf(line: RealLine): CellRow | undefined {
  const { centres = [], text } = line;
  const printed = centres.filter((_, i) => text[i] !== " ");
  if (printed.length < LEAST_CHARACTERS || /[^ -\u017f€]/.test(text)) return undefined;
  const places = [...text].flatMap((character, i) => (character === " " ? [] : [i]));
  const [place, centre] = [mean(places), mean(printed)];
  const pitch =
    sum(places.map((at, i) => (at - place) * ((printed[i] as number) - centre))) /
    sum(places.map((at) => (at - place) ** 2));
  const middleOf = (at: number) => centre + (at - place) * pitch;
  const stray = Math.sqrt(mean(places.map((at, i) => (middleOf(at) - (printed[i] as number)) ** 2)));
  return stray < MOST_STRAY * pitch ? { line, pitch, middles: centres.map((_, at) => middleOf(at)) } : undefined;
}

/** Each print of a character on the page: the line that it is in, and the left edge of its cell. */
interface Font {
  cells: Map<string, { ink: Ink; left: number }[]>;
  cellWidth: number;
  height: number;
}

async function fontOf(page: RealPage): Promise<Font | undefined> {
  const rows = page.lines.flatMap((line) => cellRowOf(line) ?? []);
  const pitchOf = (row: CellRow) => row.pitch * lengthOf(row.line.quad);
  const [pitch, usualHeight] = [median(rows, pitchOf), median(rows, ({ line }) => heightOf(line.quad))];
  const alike = rows.filter(
    (row) =>
      Math.abs(pitchOf(row) / pitch - 1) < LIKENESS.pitch &&
      Math.abs(heightOf(row.line.quad) / usualHeight - 1) < LIKENESS.height,
  );
  const distinct = new Set(alike.flatMap(({ line }) => [...line.text]));
  if (distinct.size < LEAST_DISTINCT || !distinct.has(" ")) return undefined;
  const [image, height] = [await loadGrey(page.path), Math.min(MOST_HEIGHT, usualHeight)];
  const font: Font = { cells: new Map(), cellWidth: Math.round((pitch * height) / usualHeight), height };
  for (const { line, middles } of alike) {
    const ink = cutOut(image, line, height);
    const margin = SURROUND * height;
    for (const [i, character] of [...line.text].entries()) {
      const left = Math.round(margin + (middles[i] as number) * (ink.width - 2 * margin) - font.cellWidth / 2);
      if (left < 0 || left + font.cellWidth > ink.width) continue;
      addTo(font.cells, character, { ink, left });
    }
  }
  return font;
}

function printableText({ cells }: Font, lists: WordLists, random: Random): string | undefined {
  for (let tries = 0; tries < TRIES_PER_LINE; tries++) {
    const labels = lineText("latin", lists, random).map(({ label }) => label);
    // Short texts are the likeliest to be printable, and must not crowd out the long ones.
    if (labels.length < 4 && random.chance(0.8)) continue;
    if (labels.length > 0 && labels.every((label) => cells.has(label))) return labels.join("");
  }
  return undefined;
}

function print(text: string, { cells, cellWidth, height }: Font, random: Random): { ink: Ink; centres: number[] } {
  const [surround, margin] = [SURROUND * height, Math.round((SURROUND + 0.1) * height)];
  const ink = blankInk(text.length * cellWidth + 2 * margin, Math.round(height * (1 + 2 * SURROUND)));
  const spare = Math.ceil(margin / cellWidth);
  for (let i = -spare; i < text.length + spare; i++) {
    const cell = random.pick(cells.get(text[i] ?? " ") ?? []);
    const start = margin + i * cellWidth;
    const [from, to] = [cell.left + Math.max(0, -start), cell.left + Math.min(cellWidth, ink.width - start)];
    for (let y = 0; y < ink.height && from < to; y++) {
      const row = y * cell.ink.width;
      ink.data.set(cell.ink.data.subarray(row + from, row + to), y * ink.width + Math.max(0, start));
    }
  }
  const centres = [...text].map((_, i) => (margin - surround + (i + 0.5) * cellWidth) / (ink.width - 2 * surround));
  return { ink, centres };
}

/** `count` lines for each page that is printed in cells. */
export async function* respeltLines(
  pages: RealPage[],
  lists: WordLists,
  count: number,
  seed: number,
): AsyncGenerator<LabelledLine> {
  const random = new Random(seed);
  for (const page of random.shuffled(pages)) {
    const font = await fontOf(page);
    for (let i = 0; font && i < count; i++) {
      const text = printableText(font, lists, random);
      if (!text) continue;
      const { ink, centres } = print(text, font, random);
      yield variantOf(ink, { text, centres }, font.height, random);
    }
  }
}
