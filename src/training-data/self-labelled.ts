// Real pages labelled by our own models, where independent readings agree. The labels are model-labelled.
import { textErrors } from "../bench/metrics/edits.ts";
import { intoUnits } from "../bench/units.ts";
import { boundsOf } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";
import { type Line, UNREADABLE } from "../domain/sheet.ts";
import type { Engine } from "../reader/ocr/engine.ts";
import { openBuiltIn } from "../reader/ocr/engines/built-in.ts";
import { openTesseract } from "../reader/ocr/engines/tesseract.ts";
import { readUpright } from "../reader/ocr/page/upright.ts";
import { wholeOf } from "../reader/ocr/rects.ts";
import { loadGrey, type RealLine, type RealPage } from "./real-pages.ts";

/** A reading whose every character is this sure at three widths needs no witness. */
const SURE = 0.85;
/** Below this, Tesseract is not asked. */
const WORTH_ASKING = 0.8;
const STRETCHES = [0.85, 1.25];
/** A publisher's label that is further than this from our reading is of other print, or mistyped. */
const MOST_LABEL_ERRORS = 0.3;

const unspaced = (text: string) => text.replaceAll(" ", "");
const weakest = ({ characters }: Line) =>
  Math.min(...characters.filter(({ text }) => text !== " ").map(({ confidence }) => confidence));

function labelled(line: Line): RealLine {
  return { quad: line.quad, text: line.text, centres: line.characters.map(({ from, to }) => (from + to) / 2) };
}

async function agreedLine(image: Raster, readings: Line[], witness: Engine): Promise<RealLine | undefined> {
  const [first] = readings as [Line];
  const isSame = (a: string, b: string) => unspaced(a) === unspaced(b);
  if (first.text.length < 2 || first.text.includes(UNREADABLE)) return undefined;
  if (readings.every((line) => line.text === first.text && weakest(line) >= SURE)) return labelled(first);
  if (first.confidence < WORTH_ASKING || first.text.length < 4 || /[^ -~]/.test(first.text)) return undefined;
  const [testimony] = await witness.recognise(image, [first.quad]);
  const agreed = readings.find(({ text }) => isSame(text, testimony?.text ?? ""));
  return agreed && labelled(agreed);
}

/** The publisher's text in our own detector's quad, which follows a slope and is what the recogniser meets in use. */
function publishersLine(line: Line, truths: RealLine[]): RealLine | undefined {
  const units = intoUnits(
    [line],
    truths.map(({ quad }) => boundsOf(quad)),
  );
  const text = units
    .map(({ owner }) => truths[owner ?? -1]?.text ?? "")
    .join(" ")
    .trim();
  if (line.text.toUpperCase() === text && weakest(line) >= SURE) return labelled(line);
  const { characters, characterErrors } = textErrors(line.text, text);
  const isWhole =
    Math.abs(unspaced(line.text).length - characters) <= 1 && characterErrors <= MOST_LABEL_ERRORS * characters;
  return text && isWhole ? { quad: line.quad, text, isCaseless: true } : undefined;
}

/** A page that has its publisher's lines keeps their text. A line with no text is one that could not be labelled. */
export async function* selfLabelled(pages: RealPage[]): AsyncGenerator<RealPage> {
  const [engine, witness] = [await openBuiltIn(1), await openTesseract()];
  for (const page of pages) {
    const image = await loadGrey(page.path);
    const found = (await readUpright({ engine, image }, wholeOf(image))).lines;
    const others: Line[][] = [];
    for (const stretch of page.lines.length > 0 ? [] : STRETCHES) {
      others.push(
        await engine.recognise(
          image,
          found.map(({ quad }) => quad),
          stretch,
        ),
      );
    }
    const lines: RealLine[] = [];
    for (const [i, line] of found.entries()) {
      const readings = [line, ...others.map((other) => other[i] as Line)];
      const label =
        page.lines.length > 0 ? publishersLine(line, page.lines) : await agreedLine(image, readings, witness);
      lines.push({ ...(label ?? { quad: line.quad, text: "" }), confidence: line.confidence });
    }
    yield { path: page.path, lines };
  }
  await witness.close();
}
