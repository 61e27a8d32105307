// Shipping notes with no table, where each item is a block of labelled lines.
import type { Item } from "../../../domain/document.ts";
import {
  hasRole,
  letterCount,
  matchesIn,
  type Row,
  type Segment,
  type Span,
  textOf,
  trim,
  wholeRow,
} from "../../text/print.ts";
import type { Figures } from "../figures.ts";
import { fieldOf, type Paper } from "../paper.ts";
import type { PlacedItem } from "../till-items.ts";
import { hasLot, isDetailLabel, withDetails } from "./details.ts";

const NUMBERED = /^\(?\d{1,3}\s?[.、)]\s*(?=\p{L})/u;
const COUNT = /(?<![\d.*])(\d+)\s?([盒瓶袋支箱包件])(?=\s*(?:[×xX*@\t]|$))/g;
/** A block has at most this many rows, so that the last does not swallow the foot of the page. */
const MAX_ROWS = 7;

const isNamed = (row: Row) => row.phrases.some((phrase) => hasRole(phrase, "itemName") && isDetailLabel(phrase));

function nameAtStart(row: Row): Span {
  const first = row.segments.find((segment) => letterCount(textOf(segment)) > 1) ?? (row.segments[0] as Segment);
  const label = row.phrases.find((phrase) => phrase.start > first.start && isDetailLabel(phrase));
  const start = first.start + (NUMBERED.exec(textOf(first))?.[0].length ?? 0);
  return trim({ row, start, end: Math.min(first.end, label?.start ?? Infinity) });
}

/** Without numbers or prices, a block starts at the last plain line before its labelled ones. */
function plainStarts(rows: Row[]): Row[] {
  const isDetail = (row: Row | undefined) => row?.phrases.some(isDetailLabel) ?? false;
  return rows.filter((row, index) => !isDetail(row) && isDetail(rows[index + 1]) && letterCount(row.text) > 3);
}

/** Undefined unless lots are printed with labels. `priced` are the items that were found by their amounts. */
export function blockItems(paper: Paper, figures: Figures, priced: PlacedItem[]): Item[] | undefined {
  const { rows } = paper;
  if (rows.filter((row) => hasLot(row) && (row.index > 5 || row.text.includes(":"))).length === 0) return undefined;
  const pricedStarts = priced.map(({ rows: own }) => rows[Math.min(...own.map(({ index }) => index))] as Row);
  const ways = [rows.filter(isNamed), rows.filter((row) => NUMBERED.test(row.text)), pricedStarts, plainStarts(rows)];
  const blocksFrom = (starts: Row[]) =>
    starts.map((start, index) =>
      rows.slice(start.index, Math.min(starts[index + 1]?.index ?? Infinity, start.index + MAX_ROWS)),
    );
  const blocks = ways.map(blocksFrom).find((way) => way.some((block) => block.some(hasLot)));
  return blocks?.flatMap((block) => {
    const start = block[0] as Row;
    const found = priced.find((one) => one.rows.some((row) => block.includes(row)));
    if (!found && !block.some(hasLot)) return [];
    const item: Item = { ...found?.item, name: fieldOf([nameAtStart(start)]) };
    if (isNamed(start)) delete item.name;
    for (const { row, start: at, end, match } of block.flatMap((one) => matchesIn(wholeRow(one), COUNT))) {
      if (
        row.phrases.some(
          (phrase) =>
            hasRole(phrase, "itemStrength") && phrase.end < at && !row.text.slice(phrase.end, at).includes("\t"),
        )
      )
        continue;
      item.quantity ??= fieldOf([{ row, start: at, end: at + (match[1] as string).length }]);
      item.unit ??= fieldOf([{ row, start: end - 1, end }]);
    }
    return withDetails(item, block, paper, figures);
  });
}
