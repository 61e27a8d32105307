// Every printed label with its value, on any kind of document. The likeliest pairs are made first; then each value
// takes the lines that carry it on, and each label the line that it wrapped from.
import type { Reading } from "../../../domain/document.ts";
import { letterCount, printedText } from "../../text/print.ts";
import type { Linkage } from "../belief.ts";
import type { Paper } from "../paper.ts";
import { type Neighbours, neighboursIn } from "./neighbours.ts";
import { isCapitals, isTick, type Piece, piecesOf } from "./pieces.ts";

interface Link {
  key: Piece;
  value: Piece;
  score: number;
}

/** A link this likely is made before any value is carried on; one under `LEAST_LINK` is not made at all. */
const [SURE_LINK, LEAST_LINK] = [0.62, 0.2];
/** From this keyness on, a piece is never the continuation of a value. */
const LABEL_LIKE = 0.6;
/** In line heights: between the words of one value, the figures of a row, the lines of a paragraph and the entries of a list. */
const [WORD_GAP, COLUMN_GAP, LINE_GAP, ENTRY_GAP] = [2, 12, 1.3, 2.4];
const MODEL_WEIGHT = 0.25;

const isFigures = ({ text }: Piece) => /\d/.test(text) && letterCount(text) <= Math.max(3, text.length / 3);

/** Labels that wrap, by their last line, whose keyness the whole then has. */
function wrappedLabels(pieces: Piece[], near: Neighbours): Map<Piece, Piece[]> {
  const lines = new Map<Piece, Piece[]>();
  for (const upper of pieces) {
    const lower = near.below(upper);
    if (!lower || upper.keyness === 1 || upper.keyness < 0.15 || lower.keyness < 0.15) continue;
    if (near.down(upper, lower) > 0.6 || near.offset(upper, lower) > 1.5 || near.above(lower) !== upper) continue;
    const [before, beside] = [near.left(upper), near.right(upper)];
    const isOpen = /(?:\b(?:of|for|the|to|in|and|or)|[/&-])$/i.test(upper.text) && upper.text.length > 4;
    const isBusy = (before?.keyness === 1 && near.across(before, upper) < 8) || (beside && beside.keyness < 0.45);
    const isAlike = isCapitals(upper.text) === isCapitals(lower.text);
    const isUnfinished =
      upper.keyness < LABEL_LIKE &&
      lower.keyness >= LABEL_LIKE &&
      lower.keyness < 1 &&
      upper.text.length < 16 &&
      isCapitals(upper.text);
    const isHeading = !near.right(lower) || (near.right(lower) as Piece).keyness > 0.2;
    if (isBusy || !isAlike || !(isOpen || (isHeading && isUnfinished))) continue;
    lines.set(lower, [...(lines.get(upper) ?? [upper]), lower]);
    lines.delete(upper);
    lower.keyness = Math.max(lower.keyness, upper.keyness);
  }
  return lines;
}

function linksFrom(key: Piece, near: Neighbours, linkage: Linkage): Link[] {
  const links: Link[] = [];
  const add = (value: Piece | undefined, place: (value: Piece) => number) => {
    if (!value || value.keyness === 1 || /^[☐□]$/.test(value.text)) return;
    const contrast = isCapitals(key.text) && !isCapitals(value.text) ? 0.08 : 0;
    links.push({
      key,
      value,
      score: key.keyness - value.keyness + contrast + place(value) + MODEL_WEIGHT * linkage(key, value),
    });
  };
  const [left, right] = [near.left(key), near.right(key)];
  if (left && isTick(left) && key.keyness < 1 && near.across(left, key) < WORD_GAP)
    add(left, () => 0.6 - 0.15 * near.across(left, key));
  add(right, (value) => {
    const gap = near.across(key, value);
    if (isTick(value)) return 0.55 - 0.03 * gap;
    // Two labels side by side head two columns.
    if (key.keyness < 1 && value.keyness >= LABEL_LIKE) return 0;
    return (key.keyness === 1 ? 0.4 : 0.28) - Math.min(0.3, 0.01 * gap);
  });
  if (
    key.keyness < 0.2 ||
    (key.keyness === 1 && right && right.keyness < LABEL_LIKE && near.across(key, right) < COLUMN_GAP)
  )
    return links;
  const under = (value: Piece) =>
    isTick(value) || (near.left(value)?.keyness === 1 && near.across(near.left(value) as Piece, value) < COLUMN_GAP)
      ? -1
      : 0.08 - 0.1 * Math.max(0, near.down(key, value) - 0.8) - 0.02 * Math.min(5, near.offset(key, value));
  const below = near.below(key);
  add(below, under);
  if (key.keyness >= LABEL_LIKE && near.below(key, 6) !== below) add(near.below(key, 6), (value) => under(value) - 0.1);
  // A caption stands under the line that is filled in.
  if (key.keyness < 1 && key.keyness >= LABEL_LIKE)
    add(near.above(key), (value) => -0.25 - 0.4 * near.down(value, key));
  return links;
}

export function pairsOf(paper: Paper, linkage: Linkage): Reading["pairs"] {
  const byRow = piecesOf(paper);
  const [pieces, near] = [byRow.flat(), neighboursIn(byRow, paper.height)];
  const wrapped = wrappedLabels(pieces, near);
  const used = new Set([...wrapped.values()].flatMap((lines) => lines.slice(0, -1)));
  const values = new Map<Piece, Piece[]>();
  const isFree = (piece: Piece | undefined): piece is Piece =>
    piece !== undefined && !used.has(piece) && piece.keyness < LABEL_LIKE;
  const links = pieces
    .flatMap((key) => (key.keyness > 0 ? linksFrom(key, near, linkage) : []))
    .filter(({ score }) => score >= LEAST_LINK)
    .sort((a, b) => b.score - a.score);

  /** A value with the words that follow it in its row. */
  const runFrom = (first: Piece, gap: (next: Piece) => number = () => WORD_GAP) => {
    const run = [first];
    for (
      let last = first, next = near.right(last);
      isFree(next) && !isTick(last) && near.across(last, next) < gap(next);
      last = next, next = near.right(last)
    )
      run.push(next);
    for (const piece of run) used.add(piece);
    return run;
  };
  const join = ({ key, value }: Link) => {
    if (used.has(key) || used.has(value)) return;
    used.add(key);
    // A row of a table gives its label all of its figures.
    const isRow = value.row === key.row && key.keyness < 1 && isFigures(value);
    values.set(
      key,
      runFrom(value, (next) => (isRow && isFigures(next) ? COLUMN_GAP : WORD_GAP)),
    );
  };
  const carryOn = (key: Piece, value: Piece[]) => {
    const first = value[0] as Piece;
    if (isTick(first) || first.row.index < key.row.index) return;
    const isColumn = first.row !== key.row;
    let last = value.find(({ row }) => row === value.at(-1)?.row) as Piece;
    for (let next = near.below(last); isFree(next) && !isTick(next); last = next, next = near.below(last)) {
      const [gap, isAligned] = [near.down(last, next), near.offset(last, next) < 1.2];
      const isProse = last.text.length > 30 && next.rect.left < last.rect.left + paper.height;
      const before = near.left(next);
      if (!isColumn && before && !used.has(before) && before.rect.right > key.rect.left && before.keyness > 0.4) break;
      const after = near.right(next);
      if (after && !used.has(after) && next.keyness > (isFigures(after) && !isColumn ? 0.2 : after.keyness + 0.25))
        break;
      if (!(isAligned ? gap < (isColumn ? ENTRY_GAP : LINE_GAP + 0.3) : (isProse || isColumn) && gap < LINE_GAP)) break;
      value.push(...runFrom(next));
    }
  };
  for (const link of links) if (link.score >= SURE_LINK) join(link);
  for (const [key, value] of values) if (key.keyness >= LABEL_LIKE) carryOn(key, value);
  for (const link of links) join(link);
  for (const [key, value] of values) carryOn(key, value);
  // A figure in a table belongs to its column's heading as well as to its row's.
  for (const key of pieces.filter((piece) => piece.keyness > 0.3 && !used.has(piece))) {
    const column: Piece[] = [];
    for (
      let last = key, cell = near.below(key);
      cell && isFigures(cell) && near.down(last, cell) < ENTRY_GAP;
      last = cell, cell = near.below(cell)
    )
      column.push(cell);
    if (column.length > 1) values.set(key, column);
  }
  return pieces.flatMap((key) => {
    const value = values.get(key);
    return value ? [{ key: printedText(wrapped.get(key) ?? [key]), value: printedText(value) }] : [];
  });
}
