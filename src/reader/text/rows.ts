// Joins a sheet's lines into rows, following the slant of the print from place to place.

import { boundsOf, distance, mapQuad, type Quad, quadOf, type Rect, rotation } from "../../domain/geometry.ts";
import { type Character, type Line, type Sheet, UNREADABLE } from "../../domain/sheet.ts";
import { GAP, median, middleX, middleY, type Row, type Segment, sharedWidth } from "./print.ts";
import { type Pairing, slantOf } from "./slant.ts";

/** Two lines whose middles are further apart than this many line heights are in different rows. */
const MAX_STEP = 0.62;
/** A line shows its slant only if it is this many times as long as it is high. */
const LONG_LINE = 3.5;
/** How far up and down, in line heights, a line's slant speaks for its neighbours. */
const SLANT_REACH = 4;

interface Placed {
  line: Line;
  rect: Rect;
  height: number;
  slope: number;
  /** How much its own slope can be trusted. */
  weight: number;
  group: Placed[];
}

const slopeOf = ([a, b, c, d]: Quad) => (b[1] + c[1] - a[1] - d[1]) / (b[0] + c[0] - a[0] - d[0] || 1);
const heightOf = ([a, b, c, d]: Quad) => Math.max(1, (distance(a, d) + distance(b, c)) / 2);
/** A steeper line is a stamp or a note in the margin, and says nothing of the rows. */
const MAX_SLOPE = 0.4;
const isLong = (quad: Quad) =>
  distance(quad[0], quad[1]) > LONG_LINE * heightOf(quad) && Math.abs(slopeOf(quad)) < MAX_SLOPE;

const cornersOf = ({ rect }: Placed) => quadOf(rect);

function place(sheet: Sheet, top: number): Placed[] {
  const lines = sheet.lines.filter((line) => line.text.trim());
  const level = rotation(-Math.atan(median(lines.filter(({ quad }) => isLong(quad)).map(({ quad }) => slopeOf(quad)))));
  const placed = lines.map((line): Placed => {
    const quad = mapQuad(level, line.quad);
    const [bounds, height] = [boundsOf(quad), heightOf(quad)];
    const middle = top + middleY(bounds);
    const rect = { left: bounds.left, right: bounds.right, top: middle - height / 2, bottom: middle + height / 2 };
    const weight = isLong(quad) ? ((rect.right - rect.left) / height) ** 2 : 0;
    return { line, rect, height, slope: slopeOf(quad), weight, group: [] };
  });
  for (const one of placed) one.group.push(one);
  return placed.sort((a, b) => middleY(a.rect) - middleY(b.rect));
}

/** The slant of the print round each line, from the long lines near it. */
function localSlopes(placed: Placed[], unit: number): number[] {
  const reach = SLANT_REACH * unit;
  let first = 0;
  return placed.map(({ rect }) => {
    const y = middleY(rect);
    while (middleY((placed[first] as Placed).rect) < y - reach) first++;
    let [total, weights] = [0, LONG_LINE ** 2];
    for (let i = first, other = placed[i]; other && middleY(other.rect) < y + reach; other = placed[++i]) {
      const weight = other.weight * (1 - Math.abs(middleY(other.rect) - y) / reach);
      total += weight * other.slope;
      weights += weight;
    }
    return total / weights;
  });
}

function groupsOf(placed: Placed[], isCurled: boolean, tilt: number): Placed[][] {
  const unit = median(placed.map(({ height }) => height));
  const slopes = localSlopes(placed, unit);
  const pairs: (Pairing & { a: Placed; b: Placed })[] = [];
  for (const [i, a] of placed.entries()) {
    for (let j = i + 1, b = placed[j]; b && b.rect.top < a.rect.bottom + 1.5 * unit; b = placed[++j]) {
      const run = (middleX(b.rect) - middleX(a.rect)) / unit;
      const slope = ((slopes[i] ?? 0) + (slopes[j] ?? 0)) / 2;
      const [from, to] = [middleY(a.rect) / unit, middleY(b.rect) / unit];
      if (sharedWidth(a.rect, b.rect) < 1.2 * unit)
        pairs.push({ a, b, y: (from + to) / 2, run, rise: to - from - slope * run });
    }
  }
  const width = Math.max(
    1,
    (0.75 * (boundsOf(placed.flatMap(cornersOf)).right - boundsOf(placed.flatMap(cornersOf)).left)) / unit,
  );
  const slantAt = isCurled ? slantOf(pairs, width) : () => 0;
  const links = pairs.flatMap(({ a, b, y, run, rise }) => {
    const step = (Math.abs(rise - (slantAt(y) + tilt / width) * run) * 2 * unit) / (a.height + b.height);
    return step < MAX_STEP ? [{ a, b, cost: step - (0.01 * sharedWidth(a.rect, b.rect)) / unit }] : [];
  });
  const isStacked = (a: Placed, b: Placed) =>
    sharedWidth(a.rect, b.rect) >
    Math.min(1.2 * unit, 0.5 * (a.rect.right - a.rect.left), 0.5 * (b.rect.right - b.rect.left));
  for (const { a, b } of links.sort((p, q) => p.cost - q.cost)) {
    if (a.group === b.group || a.group.some((p) => b.group.some((q) => isStacked(p, q)))) continue;
    const joined = [...a.group, ...b.group];
    for (const member of joined) member.group = joined;
  }
  const centre = median(placed.map(({ rect }) => middleX(rect)));
  const levels = new Map<Placed[], number>();
  for (const [i, { rect, group }] of placed.entries()) {
    const slope = (slopes[i] ?? 0) + slantAt(middleY(rect) / unit) + tilt / width;
    levels.set(group, (levels.get(group) ?? 0) + (middleY(rect) + slope * (centre - middleX(rect))) / group.length);
  }
  return [...levels].sort((a, b) => a[1] - b[1]).map(([group]) => group.sort((a, b) => a.rect.left - b.rect.left));
}

const GAP_CHARACTER: Character = { text: " ", from: 1, to: 1, confidence: 1 };

/** One UTF-16 unit for each character, so that indexes into a row's text are indexes of its glyphs. */
function plainForm(text: string): string {
  if (text.length === 1 && text >= " " && text <= "~") return text;
  if (/^[−–—‐‑]$/.test(text)) return "-";
  if (/^\s$/.test(text)) return " ";
  const folded = text.normalize("NFKC");
  if (folded.length === 1) return folded;
  return text.length === 1 ? text : UNREADABLE;
}

function rowOf(group: Placed[], sheet: Sheet, index: number): Row {
  const corners = group.flatMap(cornersOf);
  const height = median(group.map((member) => member.height));
  const row: Row = { index, sheet, text: "", glyphs: [], segments: [], rect: boundsOf(corners), height, phrases: [] };
  const texts: string[] = [];
  for (const { line, rect, height } of group) {
    const previous = row.segments.at(-1);
    if (previous) {
      texts.push(GAP);
      row.glyphs.push({ character: GAP_CHARACTER, segment: previous, left: previous.rect.right, right: rect.left });
    }
    const start = row.glyphs.length;
    const segment: Segment = { row, start, end: start + line.characters.length, line, rect, height };
    const width = rect.right - rect.left;
    for (const character of line.characters) {
      texts.push(plainForm(character.text));
      const [left, right] = [rect.left + character.from * width, rect.left + character.to * width];
      row.glyphs.push({ character, segment, left, right });
    }
    row.segments.push(segment);
  }
  row.text = texts.join("");
  return row;
}

/** `tilt` makes the rows fall by that many more line heights across the paper. */
export function rowsOf(sheets: readonly Sheet[], tilt = 0): Row[] {
  const rows: Row[] = [];
  let top = 0;
  for (const sheet of sheets) {
    for (const group of groupsOf(place(sheet, top), sheet.source === "ocr", tilt))
      rows.push(rowOf(group, sheet, rows.length));
    top += sheet.height;
  }
  return rows;
}
