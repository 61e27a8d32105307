// Shipping notes with no table, where each item is a block of labelled lines.

import type { Item } from "../../../domain/document.ts";
import {
  hasRole,
  letterCount,
  matchesIn,
  phrasesWith,
  type Row,
  type Segment,
  type Span,
  textOf,
  trim,
  wholeRow,
} from "../../text/print.ts";
import { isTillRoll } from "../../text/shape.ts";
import type { Figures } from "../figures.ts";
import { titleOf } from "../kind.ts";
import { fieldOf, type Paper } from "../paper.ts";
import type { PlacedItem } from "../till-items.ts";
import { wordsField } from "../words.ts";
import { detailsIn, hasLot, isDetailLabel, withDetails } from "./details.ts";

const NUMBERED = /^(?:\(?\d{1,3}\s?[.、)]|(?:item|line|pos\.?|position) \d{1,3}[:.]?)\s*(?=\p{L})/iu;
const COUNT = /(?<![\d.*])(\d+)\s?([盒瓶袋支箱包件])(?=\s*(?:[×xX*@\t]|$))/g;
/** A block has at most this many rows, so that the last does not swallow the foot of the page. */
const MAX_ROWS = 10;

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
  // An address may have a lot number, and a card slip a batch and an expiry.
  const hasExpiry = () => rows.some((row) => detailsIn(row, paper).some(({ name }) => name === "expiry"));
  const isCardSlip = isTillRoll(paper) && phrasesWith(paper, "card").length > 0;
  if (!rows.some(hasLot) || isCardSlip || !(titleOf(paper, "shippingNoteTitle") || hasExpiry())) return undefined;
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
    const item: Item = isNamed(start) ? {} : { ...found?.item, name: wordsField([nameAtStart(start)]) };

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
    return withDetails(item, block, paper, figures).map((lot) =>
      isNamed(start) && !lot.total && found?.item.unitPrice ? { ...found.item, ...lot } : lot,
    );
  });
}
