// Tells several slips on one scan from the columns and blocks of one document.
import { boundsOf, centreOf, type Quad, type Rect } from "../../../domain/geometry.ts";
import type { Line } from "../../../domain/sheet.ts";
import { linkedGroups, maxBy } from "../../../domain/statistics.ts";
import { turnBetween, usualAngle, usualHeight } from "../quads.ts";
import { gapBetween, intersection, sizeOf } from "../rects.ts";
import { frameAround } from "./look.ts";

// Only the shapes of a date and an amount matter here, not their values.
const DATE =
  /\b\d{1,4} ?[-./年년] ?\d{1,2} ?[-./月월] ?\d{1,4}|\b\d{1,2}[-. ]{0,2}\p{L}{3,9}[-., ]{1,2}(19|20)?\d\d\b|\p{L}{3}\.? ?\d{1,2}, ?20\d\d/u;
const AMOUNT = /(?<![\d./-])\d+([.,]\d{3})*[.,] ?\d{2,3}(?![\d./-])/;
const WORD = /\p{L}{3}|[\p{Script=Han}\p{Script=Hangul}]{2}/u;

/** The shortest card slip has this many lines with words in them. A column of figures has none. */
const LEAST_WORDED_LINES = 4;
/** The margins of two slips put their print at least this many line heights apart. */
const LEAST_SLIP_GAP = 2;
/** A slip's own prices can stand this far from its words, and its total this far below its date. */
const WIDE_SLIP_GAP = 5;
/** Blocks of one flat sheet are parallel to within this, in radians; slips laid by hand seldom are. */
const LEAST_OWN_TILT = 0.02;
/** In a table, more than this share of one block's lines are level with a line of the next. */
const MOST_SHARED_ROWS = 0.75;
/** Lines are level when their middles are within this many line heights. */
const ROW_TOLERANCE = 0.2;
/** Blocks that share more than this much of the narrower one's width follow each other down one strip of paper. */
const IN_LINE_SHARE = 0.85;

const quadsOf = (lines: Line[]): Quad[] => lines.map(({ quad }) => quad);
const countOf = (lines: Line[], shape: RegExp) => lines.filter(({ text }) => shape.test(text)).length;

export function boundsOfLines(lines: Line[]): Rect {
  return boundsOf(quadsOf(lines).flat());
}

export function hasWords(lines: Line[]): boolean {
  return countOf(lines, WORD) >= LEAST_WORDED_LINES;
}

function isWholeSlip(lines: Line[]): boolean {
  return hasWords(lines) && countOf(lines, AMOUNT) > 0 && countOf(lines, DATE) > 0;
}

/** How two blocks of print lie, seen along the first one's rows. */
function relate(a: Line[], b: Line[]) {
  const angle = usualAngle(quadsOf(a));
  const [first, second] = [frameAround(quadsOf(a), angle), frameAround(quadsOf(b), angle)];
  const [sharedWidth] = sizeOf(intersection(first, second));
  const rowOf = ({ quad }: Line) => centreOf(quad)[1] * Math.cos(angle) - centreOf(quad)[0] * Math.sin(angle);
  const rows = a.map(rowOf);
  const beside = b.map(rowOf).filter((row) => row > first.top && row < first.bottom);
  const tolerance = ROW_TOLERANCE * usualHeight(quadsOf(a));
  const level = beside.filter((row) => rows.some((other) => Math.abs(other - row) < tolerance));
  return {
    isTilted: Math.abs(turnBetween(angle, usualAngle(quadsOf(b)))) >= LEAST_OWN_TILT,
    isBeside: sharedWidth === 0,
    isInLine: sharedWidth > IN_LINE_SHARE * Math.min(sizeOf(first)[0], sizeOf(second)[0]),
    sharesRows: level.length > MOST_SHARED_ROWS * beside.length,
  };
}

/**
 * Whether papers that stand out from their ground are documents of their own. A black band or a deep fold also cuts
 * one paper in two, so those that lie in line must each be whole.
 */
export function areSeparatePapers(papers: Line[][]): boolean {
  const priced = papers.filter((lines) => hasWords(lines) && countOf(lines, AMOUNT) > 0);
  const isApart = (a: Line[], b: Line[]) => (isWholeSlip(a) && isWholeSlip(b)) || !relate(a, b).isInLine;
  return priced.some((a, i) => priced.slice(i + 1).some((b) => isApart(a, b)));
}

/** Blocks of print with a clear gap all round. A block takes in whatever lies within its bounds. */
export function findBlocks(lines: Line[], leastGap = LEAST_SLIP_GAP): Line[][] {
  const angle = usualAngle(quadsOf(lines));
  const gap = leastGap * usualHeight(quadsOf(lines));
  let blocks = lines.map((line) => [line]);
  for (let count = Infinity; blocks.length < count; ) {
    count = blocks.length;
    const framed = blocks.map((block) => ({ block, frame: frameAround(quadsOf(block), angle) }));
    const groups = linkedGroups(framed, (a, b) => gapBetween(a.frame, b.frame) < gap);
    blocks = groups.map((group) => group.flatMap(({ block }) => block));
  }
  return blocks;
}

/** Gives each leftover block to the nearest slip. */
export function attachTo(slips: Line[][], leftovers: Line[][]): Line[][] {
  const owners = leftovers.map((block) =>
    maxBy(slips, (slip) => -gapBetween(boundsOfLines(slip), boundsOfLines(block))),
  );
  return slips.map((slip) => [...slip, ...leftovers.filter((_, i) => owners[i] === slip).flat()]);
}

/** For white slips under a white lid, where only the print shows. When in doubt, the page stays one. */
export function groupSlips(blocks: Line[][]): Line[][] {
  const slips = groupBlocks(blocks);
  return slips.length > 1 || blocks.length < 2 ? slips : groupBlocks(findBlocks(blocks.flat(), WIDE_SLIP_GAP));
}

function groupBlocks(blocks: Line[][]): Line[][] {
  const whole = blocks.filter(isWholeSlip);
  const isOnePaper = (a: Line[], b: Line[]) => {
    const { isTilted, isBeside, isInLine, sharesRows } = relate(a, b);
    return isBeside ? !isTilted && sharesRows : isInLine || !isTilted;
  };
  const slips = linkedGroups(whole, isOnePaper).map((group) => group.flat());
  if (slips.length < 2) return [blocks.flat()];
  const result = attachTo(
    slips,
    blocks.filter((block) => !whole.includes(block)),
  );
  // A heading or a total that reaches across two of them shows that they are parts of one form.
  return linkedGroups(result, isOnePaper).map((group) => group.flat());
}
