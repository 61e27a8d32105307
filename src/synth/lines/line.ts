// Single worn lines with their text, for training a recogniser.
import type { Quad, Rect } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import { covers, type Face } from "../fonts.ts";
import { Random } from "../random.ts";
import { capture } from "../wear/capture.ts";
import { band, blur, dotMatrix, fade, grain, harden, type Ink } from "../wear/ink.ts";
import { resample } from "../wear/resample.ts";
import { fillPattern } from "./figures.ts";
import { CAP_HEIGHT, hasSmallLetters } from "./glyphs.ts";
import { type LineScript, lineText, type Mark, type WordLists } from "./text.ts";
import { type SetLine, typeset } from "./typeset.ts";

export interface WornLine {
  picture: Raster;
  /** Loose and a little askew, as a detector would give it. */
  quad: Quad;
  text: string;
  /** The middle of each character, as a fraction of the quad's length. */
  centres: number[];
}

/** The fewest pixels or dots in a capital's height at which a person can still read each script. */
const LEAST_CAP_HEIGHT = { latin: 5.5, foreign: 7, hangul: 8.5, han: 10 };

/** A box round `bounds` with the errors that a detector makes. */
export function looseQuad({ left, top, right, bottom }: Rect, random: Random): Quad {
  const height = bottom - top;
  const [above, below] = [random.between(0, 0.25) * height, random.between(-0.1, 0.2) * height];
  const [x0, x1] = [left - random.between(0.04, 0.45) * height, right + random.between(0.04, 0.45) * height];
  const tilt = random.between(-1, 1) * Math.min(0.09 * height, 0.03 * (right - left));
  const lean = (random.chance(0.3) ? random.between(-0.1, 0.1) : 0) * height;
  return [
    [x0 + lean, top - above + tilt],
    [x1 + lean, top - above - tilt],
    [x1 - lean, bottom + below - tilt],
    [x0 - lean, bottom + below + tilt],
  ];
}

function changeWeight(ink: Ink, random: Random, isDense: boolean): void {
  blur(ink, isDense ? 0.6 : 0.77);
  if (random.chance(0.4)) grain(ink, random, 0, random.between(0.05, 0.22));
  harden(ink, random.between(isDense ? 0.25 : 0.15, isDense ? 0.45 : 0.55), random.between(1.8, 5));
}

/** A copy of a copy, or a fax: strokes clot and break, and the paper is specked. */
function photocopy(ink: Ink, random: Random): void {
  grain(ink, random, random.between(0, 0.15), random.between(0, 0.4));
  blur(ink, random.between(0.7, 1.2));
  // The copier's level follows the print, or a light face would vanish.
  const darkest = ink.data.reduce((most, value) => Math.max(most, value), 0);
  harden(ink, darkest * random.between(0.2, 0.42), 12);
}

/** Thermal, needle or laser. `least` is the fewest dots that a capital may be printed with. */
export function printOut(clean: Ink, least: number, random: Random): Ink {
  const printer = random.weighted([
    ["thermal", 3],
    ["needle", 1],
    ["laser", 5],
  ]);
  let ink = clean;
  if (printer === "thermal") {
    const scale = random.between(least + 3, 19) / CAP_HEIGHT;
    const dots = resample(ink, ink.width * scale * random.between(0.85, 1.1), ink.height * scale);
    harden(dots, random.between(0.25, 0.45), 8);
    ink = resample(dots, ink.width, ink.height);
  } else if (printer === "needle") dotMatrix(ink, random, CAP_HEIGHT / random.between(1.4 * least, 1.4 * least + 4));
  const isDense = least > 8;
  if (printer === "laser" && !isDense && random.chance(0.2)) photocopy(ink, random);
  else if (printer !== "needle" && random.chance(0.45)) changeWeight(ink, random, isDense);
  if (random.chance(0.2)) {
    const [down, across] = [random.between(0, 0.1), random.chance(0.5) ? random.between(0, 0.15) : 0];
    band(ink, random, { down, across, thickness: random.between(1, 2) });
  }
  if (random.chance(0.35)) fade(ink, random, random.between(0.2, 0.7), random.between(6, 90));
  if (random.chance(0.15)) grain(ink, random, 0, random.between(0.1, 0.4));
  if (random.chance(0.025)) ink.data = ink.data.map((value) => 1 - value);
  return ink;
}

/** In many tills' fonts only its company tells a small L from a one. */
function withPlainEls(marks: Mark[]): Mark[] {
  const isSmall = (mark?: Mark) => /^[a-z]$/.test(mark?.label ?? "");
  return marks.map((mark, i) =>
    mark.label === "l" && /^[a-z]$/i.test(marks[i - 1]?.label ?? "") && (isSmall(marks[i - 1]) || isSmall(marks[i + 1]))
      ? { ...mark, print: "1" }
      : mark,
  );
}

const isInk = ({ label }: Mark) => label !== " ";

export class LineMaker {
  readonly #lists: WordLists;
  readonly #shelves: Record<LineScript | "till", Face[]>;

  constructor(faces: Face[], lists: WordLists) {
    this.#lists = lists;
    const latin = faces.filter((face) => face.script === "latin");
    this.#shelves = {
      latin: faces,
      till: faces.filter((face) => face.isMonospaced && !face.isItalic),
      foreign: latin.length > 0 ? latin : faces,
      hangul: faces.filter((face) => covers(face, "합계")),
      han: faces.filter((face) => face.script === "han"),
    };
  }

  #facesFor(script: LineScript, marks: Mark[], random: Random): Face[] | undefined {
    const isTill = script === "latin" && this.#shelves.till.length > 0 && random.chance(0.35);
    const text = marks.map((mark) => mark.print).join("");
    const face = random.pick(this.#shelves[isTill ? "till" : script]);
    if (!covers(face, text) || (face.isItalic && random.chance(0.75))) return undefined;
    if (/\p{Ll}/u.test(text) && !hasSmallLetters(face)) return undefined;
    if (script === "latin" || script === "foreign" || random.chance(0.6)) return [face];
    // Printers take digits and letters from a font of their own.
    const latin = random.pick(this.#shelves.foreign);
    return latin.isItalic || !hasSmallLetters(latin) ? [face] : [latin, face];
  }

  /** Only text that some face can print is used: the rest of a word list is passed over. */
  #compose(script: LineScript, random: Random): { marks: Mark[]; faces: Face[] } {
    const [TEXTS, FACES_PER_TEXT] = [200, 6];
    for (let texts = 0; texts < TEXTS; texts++) {
      const marks = lineText(script, this.#lists, random);
      for (let tries = 0; tries < FACES_PER_TEXT && marks.length > 0; tries++) {
        const faces = this.#facesFor(script, marks, random);
        if (faces) return { marks, faces };
      }
    }
    throw new RangeError(`No font has the glyphs for the ${script} word lists`);
  }

  /** Clean print with nothing around it. */
  set(script: LineScript, random: Random): SetLine {
    const { marks, faces } = this.#compose(script, random);
    return typeset(
      random.chance(0.15) && marks[1]?.label !== " " ? marks.slice(0, random.integer(1, 2)) : marks,
      faces,
      random,
      true,
    );
  }

  /** Short entries of one kind in one face, as a column of a table has them. */
  column(script: LineScript, rows: number, random: Random): SetLine[] {
    const { faces } = this.#compose(script, random);
    const [style, length] = [random.uint32(), random.integer(1, 7)];
    const pattern = random.pick(["#", "A", "#.##", "##.##", "$#.##", "#,###", "##,###", "#,## A", "######", "#x"]);
    const isFigures = random.chance(0.55);
    return Array.from({ length: rows }, () => {
      const marks = isFigures
        ? [...fillPattern(pattern, random)].map((print) => ({ print, label: print }))
        : lineText(script, this.#lists, random).slice(0, length + random.integer(0, 2));
      const printable = marks.filter(({ print }) => faces.some((face) => covers(face, print)));
      const trimmed = printable.slice(printable.findIndex(isInk), printable.findLastIndex(isInk) + 1);
      return typeset(trimmed.length > 0 ? trimmed : [{ print: "0", label: "0" }], faces, new Random(style), true);
    });
  }

  make(script: LineScript, random: Random): WornLine {
    const { marks, faces } = this.#compose(script, random);
    const hasPlainEls = script === "latin" && faces[0]?.isMonospaced && random.chance(0.15);
    const { ink, bounds, centres } = typeset(hasPlainEls ? withPlainEls(marks) : marks, faces, random);
    const least = LEAST_CAP_HEIGHT[script];
    // Till printers condense their type, and print totals at double width or double height.
    const stretch = random.weighted([
      [random.between(0.72, 1.12), 14],
      [random.between(0.5, 0.75), 4],
      [random.between(1.2, 2), 1],
    ]);
    const headroom = random.next() ** 1.5;
    const down = (least / Math.min(1, stretch) ** 0.8 + headroom * (CAP_HEIGHT - least)) / CAP_HEIGHT;
    const picture = capture(
      printOut(ink, least, random),
      ink.width * down * stretch,
      ink.height * down,
      headroom * Math.min(1, stretch),
      random,
    );
    const [scaleX, scaleY] = [picture.width / ink.width, picture.height / ink.height];
    const { left, top, right, bottom } = bounds;
    const quad = looseQuad(
      { left: left * scaleX, right: right * scaleX, top: top * scaleY, bottom: bottom * scaleY },
      random,
    );
    const [from, to] = [(quad[0][0] + quad[3][0]) / 2, (quad[1][0] + quad[2][0]) / 2];
    return {
      picture,
      quad,
      text: marks.map((mark) => mark.label).join(""),
      centres: centres.map((x) => (x * scaleX - from) / (to - from)),
    };
  }
}
