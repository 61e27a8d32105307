// The files that training/line_sets.py reads: STEM.pixels, STEM.lines and STEM.marks, and classes.json beside them.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Raster } from "../domain/image.ts";
import { GLYPH_CLASS, GLYPHS, LETTERS } from "../reader/ocr/built-in/alphabet.ts";
import { STEP_WIDTH } from "../reader/ocr/built-in/line-picture.ts";

export interface LabelledLine {
  picture: Raster;
  text: string;
  /** The middle of each character as a fraction of the width, where that is known. */
  centres?: number[];
  /** The label is in capitals whatever the print has. */
  isCaseless?: boolean;
}

const CLASSES = new Map<string, [letter: number, glyph: number]>([
  ...LETTERS.map((letter): [string, [number, number]] => [letter, [LETTERS.indexOf(letter), -1]]),
  ...GLYPHS.map((glyph, index): [string, [number, number]] => [glyph, [GLYPH_CLASS, index]]),
]);

export function isInAlphabet(text: string): boolean {
  return [...text].every((character) => CLASSES.has(character));
}

function describeClasses() {
  const casePairs = LETTERS.flatMap((small, index) => {
    const capital = LETTERS.indexOf(small.toUpperCase());
    return /^[a-z]$/.test(small) ? [[capital, index]] : [];
  });
  return { letters: LETTERS.length, glyphs: GLYPHS.length, glyph: GLYPH_CLASS, space: LETTERS.indexOf(" "), casePairs };
}

/** Column by column, so that any line is one slice of the file. */
function columnsOf({ width, height, data }: Raster): Uint8Array {
  const columns = new Uint8Array(data.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) columns[x * height + y] = data[y * width + x] as number;
  }
  return columns;
}

const WIDEST_LINE = 720;
/** Fewer steps a character leave CTC no room for the blank between doubled letters. */
const LEAST_STEPS_PER_CHARACTER = 1.3;
const LINES_PER_WRITE = 2000;

function isLearnable({ picture, text }: LabelledLine): boolean {
  const hasRoom = picture.width / STEP_WIDTH >= LEAST_STEPS_PER_CHARACTER * text.length;
  return text !== "" && hasRoom && picture.width <= WIDEST_LINE && isInAlphabet(text);
}

function append(stem: string, lines: LabelledLine[]): void {
  const rows = lines.flatMap(({ picture, text, isCaseless }) => [picture.width, text.length, Number(isCaseless ?? 0)]);
  const marks = lines.flatMap(({ picture: { width }, text, centres }) =>
    [...text].flatMap((character, i) => [
      ...(CLASSES.get(character) ?? []),
      centres ? Math.min(width - 1, Math.max(0, Math.floor((centres[i] ?? 0) * width))) : -1,
    ]),
  );
  appendFileSync(`${stem}.pixels`, Buffer.concat(lines.map(({ picture }) => columnsOf(picture))));
  appendFileSync(`${stem}.marks`, Buffer.from(Int32Array.from(marks).buffer));
  appendFileSync(`${stem}.lines`, Buffer.from(Int32Array.from(rows).buffer));
}

/** Returns how many lines were kept. */
export async function writeLineSet(stem: string, lines: AsyncIterable<LabelledLine>): Promise<number> {
  mkdirSync(dirname(stem), { recursive: true });
  writeFileSync(join(dirname(stem), "classes.json"), JSON.stringify(describeClasses()));
  for (const extension of ["pixels", "marks", "lines"]) writeFileSync(`${stem}.${extension}`, "");
  const waiting: LabelledLine[] = [];
  let count = 0;
  for await (const line of lines) {
    if (!isLearnable(line)) continue;
    count++;
    if (waiting.push(line) === LINES_PER_WRITE) append(stem, waiting.splice(0));
  }
  append(stem, waiting);
  return count;
}
