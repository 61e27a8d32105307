// What is printed with labels of its own among an item's lines: "Lot: A1207  Exp: 05/2028".

import type { Item, ItemFieldName } from "../../../domain/document.ts";
import { DRUG_APPROVAL } from "../../../domain/identifiers.ts";
import { equal, multiply, sum } from "../../../domain/money.ts";
import {
  hasRole,
  matchesIn,
  overlaps,
  type Phrase,
  phrasesIn,
  type Row,
  rectOf,
  type Span,
  segmentAt,
  textOf,
  trim,
  wholeRow,
} from "../../text/print.ts";
import type { Figures } from "../figures.ts";
import { segmentBelow, valueBeside } from "../labelled.ts";
import { fieldOf, type Paper } from "../paper.ts";
import { CONTENT_OF_ROLE } from "./headings.ts";
import { cellField, packDate, suits } from "./values.ts";

/** These are known by their look, so their labels need no colon. */
const EVIDENT = ["itemLot", "itemExpiry", "itemMade"] as const;
const LOT = /^[A-Za-z\d][\w/-]*/g;
const DATE = /^\d{4}\s*年\s*\d\d?\s*月(?:\s*\d\d?\s*日)?|^(?:\d\d? )?\p{L}{3,9}\.? \d{2,4}|^[\w./-]+\w/gu;
/** "A1207 (6 packs)" */
const COUNT_OF_LOT = /(?<=^\s?(?:\(|[x×] ?))\d{1,5}(?= ?\p{L}*\.?(?:[)\s]|$))/gu;
const APPROVAL = new RegExp(DRUG_APPROVAL, "g");

/** In a grid, labels and values take turns along the row, each in a cell of its own and with no colon. */
function isGridLabel(phrase: Phrase): boolean {
  const { segments, phrases } = phrase.row;
  const isLabel = (segment: Span) =>
    phrases.some((one) => one.start === segment.start && one.end === segment.end && !hasRole(one, "unit"));
  return (
    segments.length % 2 === 0 &&
    isLabel(segmentAt(phrase)) &&
    segments.every((segment, index) => isLabel(segment) === (index % 2 === 0))
  );
}

export function isDetailLabel(phrase: Phrase): boolean {
  const after = phrase.row.text.slice(phrase.end);
  const hasColon =
    (/^\.?\s?:/.test(after) || isGridLabel(phrase)) && CONTENT_OF_ROLE.some(([role]) => phrase.roles.has(role));
  return hasColon || (hasRole(phrase, ...EVIDENT) && /^[.#\s]*[A-Z]{0,4}-?\d[\w./-]{3}/.test(after));
}

interface Detail {
  name: ItemFieldName;
  label: Span;
  value: Span;
}

/** In a narrow cell the value wraps under its label, and what stands beside the label is the next column. */
function placeAfter(label: Phrase, paper: Paper): Span | undefined {
  const [beside, below] = [valueBeside(label, isDetailLabel), segmentBelow(label, paper, 0.9)];
  const isDateBeside = beside && hasRole(label, "itemLot") && suits("lot", textOf(beside)) < 0;
  const isApart = !beside || isDateBeside || rectOf(beside).left - segmentAt(label).rect.right > 1.5 * paper.height;
  return isApart && below && !phrasesIn(below).some(isDetailLabel) && /^\S*\d\S*$/.test(textOf(below)) ? below : beside;
}

export function detailsIn(row: Row, paper: Paper): Detail[] {
  return row.phrases.filter(isDetailLabel).flatMap((label): Detail[] => {
    const name = CONTENT_OF_ROLE.find(([role]) => label.roles.has(role))?.[1];
    const place = placeAfter(label, paper);
    if (!place || !name || name === "position" || name === "other" || name === "unknown") return [];
    const [approval] = name === "approval" ? [] : matchesIn(place, APPROVAL);
    const isDate = name === "made" || name === "expiry";
    const value =
      name === "lot" || isDate
        ? matchesIn(place, isDate ? DATE : LOT)[0]
        : { ...place, end: approval?.start ?? place.end };
    return value && (!isDate || packDate(textOf(value)) || /\d{4}/.test(textOf(value))) ? [{ name, label, value }] : [];
  });
}

/** A product's code stays part of its description; the facts of a lot do not. */
export function withoutDetails(lines: Span[], details: Detail[]): Span[] {
  const spans = details.filter(({ name }) => name !== "code").flatMap(({ label, value }) => [label, value]);
  return lines.flatMap((line) => {
    const end = Math.min(line.end, ...spans.filter((span) => overlaps(span, line)).map(({ start }) => start));
    if (end === line.end) return [line];
    const kept = trim({ ...line, end }, /[\s,;(]/);
    return kept.start < kept.end ? [kept] : [];
  });
}

/** Adds the details in these rows to an item. A second lot makes a second item. */
export function withDetails(item: Item, rows: Row[], paper: Paper, figures: Figures): Item[] {
  const lots: Item[] = [{}];
  const approvals = rows
    .flatMap((row) => matchesIn(wholeRow(row), APPROVAL))
    .map((value) => ({ name: "approval" as const, value }));
  for (const { name, value: span } of [...rows.flatMap((row) => detailsIn(row, paper)), ...approvals]) {
    if (name === "lot" && lots.at(-1)?.lot) lots.push({});
    const lot = lots.at(-1) as Item;
    const field = cellField(name, [span], figures, paper.locale.order);
    if (field) lot[name] ??= field;
    const [count] =
      name === "lot" ? matchesIn({ ...span, start: span.end, end: span.row.text.length }, COUNT_OF_LOT) : [];
    if (count) lot.quantity ??= fieldOf([count]);
  }
  const [first] = lots;
  if (lots.length === 1) return [{ ...first, ...item }];
  const { lot: _lot, made: _made, expiry: _expiry, quantity: _quantity, total, ...product } = { ...first, ...item };
  const shares = lots.flatMap(({ quantity }) =>
    quantity && item.unitPrice ? multiply(quantity.value, item.unitPrice.value, 2) : [],
  );
  if (total && shares.length === lots.length && equal(sum(shares), total.value)) {
    return lots.map((lot, index) => ({
      ...product,
      ...lot,
      total: { ...total, value: shares[index] as string, reason: "inferred" },
    }));
  }
  // The line's amount covers all its lots, so it stays with the first alone.
  return lots.map((lot, index) => ({ ...product, ...(index === 0 && total ? { total } : {}), ...lot }));
}

export const hasLot = (row: Row): boolean =>
  row.phrases.some((phrase) => hasRole(phrase, "itemLot") && isDetailLabel(phrase));
