// One generated document, laid out but with no pixels.
import { addDays } from "../domain/dates.ts";
import type { Kind } from "../domain/document.ts";
import type { Rect } from "../domain/geometry.ts";
import type { Face } from "./fonts.ts";
import { place, shiftMarks, widthsOf } from "./grid/grid.ts";
import type { Marks, Word } from "./grid/nodes.ts";
import type { Random } from "./random.ts";
import { type Section, sampleSections } from "./sample/segments.ts";
import { Style } from "./sample/style.ts";
import type { Paper, Schema } from "./schema.ts";
import { countryOf } from "./values/countries.ts";
import { sampleFacts } from "./values/facts.ts";
import { Habits } from "./values/habits.ts";
import { Rows } from "./values/rows.ts";
import { type Sale, sampleSale } from "./values/sale.ts";

export interface Recipe {
  schema: Schema;
  locale: string;
  faces: readonly Face[];
  /** Random placement in place of the grid. */
  isScattered?: boolean;
}

export interface GeneratedDocument extends Marks {
  kind: Kind;
  currency: string;
  sale: Sale;
  width: number;
  height: number;
  fontSize: number;
  paper: Paper;
  colour: string;
  /** The text round its seal and across it, if it has one. */
  seal?: [string, string];
}

function layOut(sections: Section[], { canvas }: Schema, style: Style, random: Random) {
  const margin = random.between(...canvas.margin) * style.size;
  const room = Math.max(
    random.between(...canvas.width) * style.size,
    ...sections.map(({ node }) => widthsOf(node).least),
  );
  const width = Math.ceil(room + 2 * margin);
  const leastHeight = canvas.aspect ? width * random.between(...canvas.aspect) : 0;
  const [body, foot]: [Marks, Marks] = [
    { words: [], shapes: [] },
    { words: [], shapes: [] },
  ];
  const endMargin = Math.max(margin, random.between(1, 3) * style.size);
  let [marks, y] = [body, endMargin];
  for (const [index, { node, isRuled, isAtFoot }] of sections.entries()) {
    if (isAtFoot) marks = foot;
    if (index > 0) y += style.groupGap * random.between(0.4, 1.4);
    if (isRuled && index > 0) {
      y += 0.3 * style.size;
      marks.shapes.push({ kind: "rule", box: { left: margin, right: margin + room, top: y, bottom: y } });
      y += 0.4 * style.size;
    }
    y += place(node, margin, y, room, marks);
  }
  const height = Math.ceil(Math.max(y + endMargin, leastHeight));
  shiftMarks(foot, height - endMargin - y);
  return { width, height, words: [...body.words, ...foot.words], shapes: [...body.shapes, ...foot.shapes] };
}

export function generateDocument(
  { schema, locale, faces, isScattered = false }: Recipe,
  random: Random,
): GeneratedDocument {
  const country = countryOf(locale);
  const paper = random.weighted(schema.papers);
  const habits = new Habits(schema, country, random);
  const style = new Style(schema, faces, country.language, paper === "thermal", random);
  const sale = sampleSale(schema.sale, habits);
  const [firstYear, lastYear] = schema.sale.years.map(Math.floor) as [number, number];
  const date = addDays(`${firstYear}-01-01`, random.integer(0, 365 * (lastYear - firstYear) + 364));
  const facts = sampleFacts(schema, sale, date, habits);
  const rows = new Rows(schema.sale, sale, date, habits);
  const showsHeaders = random.chance(schema.showHeaders);
  const sections = sampleSections({ schema, random, habits, style, sale, facts, rows, showsHeaders }, isScattered);
  const page = layOut(sections, schema, style, random);
  const issuer = page.words.find(({ entity }) => entity.class === "merchant")?.entity.text;
  const isSealed = random.chance(schema.seal[country.language] ?? schema.seal["*"] ?? 0);
  const seal: [string, string] | undefined = issuer && isSealed ? [issuer, habits.fill("{seal}")] : undefined;
  return {
    ...page,
    kind: schema.kind,
    currency: country.currency,
    sale,
    fontSize: style.size,
    paper,
    colour: random.pick(schema.colours),
    seal,
  };
}

/** Runs of print with no wide gap, in reading order. Table cells stay apart. */
export function segmentsOf({ words }: Marks): Word[][] {
  const segments: Word[][] = [];
  for (const word of words) {
    if (word.startsSegment) segments.push([word]);
    else segments.at(-1)?.push(word);
  }
  return segments;
}

export function textOf(segment: Word[]): string {
  return segment.map(({ text, followsSpace }, index) => (followsSpace && index > 0 ? ` ${text}` : text)).join("");
}

export function boxOf(words: readonly { box: Rect }[]): Rect {
  const union = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { box } of words) {
    union.left = Math.min(union.left, box.left);
    union.top = Math.min(union.top, box.top);
    union.right = Math.max(union.right, box.right);
    union.bottom = Math.max(union.bottom, box.bottom);
  }
  return union;
}
