// Items on a till roll, where an item's name, quantity and price may share a row or stand on rows of their own.

import type { Item } from "../../domain/document.ts";
import type { Rect } from "../../domain/geometry.ts";
import { absolute } from "../../domain/money.ts";
import { maxBy } from "../../domain/statistics.ts";
import type { Step } from "../prove/ledger.ts";
import { fieldOfSteps, type Proof } from "../prove/proofs.ts";
import {
  GAP,
  hasRole,
  letterCount,
  matchesIn,
  phrasesIn,
  type Row,
  rectOf,
  type Span,
  sharedWidth,
  textOf,
  trim,
  wholeRow,
} from "../text/print.ts";
import { type Figure, type Figures, hasTimesBefore, plainNumber, UNIT } from "./figures.ts";
import { mayName, nameIn } from "./item-names.ts";
import { SIZE, wraps } from "./item-wraps.ts";
import { fieldOf, type Paper, present } from "./paper.ts";
import { type Factors, factorsIn, hasTimesAfter, isCount, leads, productIn, standsAlone } from "./quantities.ts";
import { wordsField } from "./words.ts";

/** An item with the rows that it takes up. */
export interface PlacedItem {
  item: Item;
  rows: Row[];
}

interface Draft extends Factors {
  step: Step;
  /** The row of its amount comes first. */
  rows: [Row, ...Row[]];
  /** Those before its amount. */
  figures: Figure[];
  code?: Span;
  name: Span[];
  isVague?: boolean;
}

/** The rows round the items, each of which one item may claim. */
interface Surroundings extends Figures {
  free(draft: Draft, step: number): Row | undefined;
  claim(draft: Draft, row: Row): void;
}

const MOST_NAME_LINES = 4;
const GIFT = /\b(?:free|gift|gratis)\b|赠|증정/i;

const isCode = (figure: Figure) =>
  !figure.isInWord && /^\d{5,}$/.test(textOf(figure)) && (leads(figure) || figure.form === "code");

/** Where most of the items have a count, one under the other. */
function countColumn(drafts: Draft[]): Rect | undefined {
  const some = drafts.slice(0, 12);
  const counts = some.flatMap(({ figures }) => figures.filter(isCount));
  const inLine = (count: Figure) => counts.filter((other) => sharedWidth(rectOf(other), rectOf(count)) > 0);
  const isMarked = (count: Figure) => some.some(({ quantity }) => quantity === count);
  const best = maxBy(counts.map(inLine), (column) => column.length + column.filter(isMarked).length) ?? [];
  const isColumn =
    best.some(isMarked) ||
    (best.length > 1 &&
      best.length === some.length &&
      some.every(({ quantity }) => !quantity) &&
      new Set(best.map(({ start }) => start)).size > 1);
  const [first] = best.filter(isMarked).concat(best);
  return first && isColumn ? rectOf(first) : undefined;
}

function nameOwnRow(draft: Draft, counts?: Rect): void {
  const { figure } = draft.step.entry;
  const columns = draft.figures.filter((one) => one.form === "money" && standsAlone(one));
  const taken: Span[] = [draft.quantity, draft.price, draft.code, ...columns].filter((one) => one !== undefined);
  const before = { row: figure.row, start: 0, end: figure.start };
  // Print to the left of the counts is on something else, and a lone letter among them is a misread count.
  const inColumn =
    counts && matchesIn(before, /(?<!\S)(?:\d+|\S)(?=\s)/g).find((word) => sharedWidth(rectOf(word), counts) > 0);
  const name = (inColumn && nameIn({ ...before, start: inColumn.end }, taken, 3)) ?? nameIn(before, taken);
  draft.name = name ? [name] : [];
  // "Dine in" beside the price is not the dish, which is named above it.
  draft.isVague =
    name !== undefined &&
    !draft.quantity &&
    phrasesIn(name).some((phrase) => hasRole(phrase, "greeting")) &&
    !mayName(name);
}

function draftsOf(steps: Step[], { byRow, places }: Figures): Draft[] {
  const drafts = steps
    .filter(({ part }) => part === "item")
    .map((step): Draft => {
      const { row, start } = step.entry.figure;
      const figures = (byRow[row.index] ?? []).filter((one) => one.end <= start);
      const factors = factorsIn(figures, step.version.units, places);
      return {
        step,
        rows: [row],
        figures,
        ...factors,
        code: figures.find((one) => isCode(one) && one !== factors.price),
        name: [],
      };
    });
  // A count that has run into its name, or that has a speck before it, still stands in the column of the others.
  const column = countColumn(drafts);
  for (const draft of drafts) {
    const count = column && draft.figures.find((one) => isCount(one) && sharedWidth(column, rectOf(one)) > 0);
    if (!draft.isProduct) draft.quantity = count ?? draft.quantity;
    nameOwnRow(draft, column);
  }
  return drafts;
}

function productAt(draft: Draft, row: Row | undefined, { byRow, places }: Figures): Factors | undefined {
  if (!row) return undefined;
  const [figures, total] = [byRow[row.index] ?? [], draft.step.version.units];
  return (
    productIn(figures, total, places) ??
    (draft.isProduct ? undefined : productIn([...draft.figures, ...figures], total, places))
  );
}

/** "2 x 1.59" stands above its item on some tills and below it on others; the arithmetic tells whose it is. */
function attachFactors(draft: Draft, step: number, around: Surroundings): void {
  const row = around.free(draft, step);
  if (!row || (draft.isProduct && draft.quantity?.units !== UNIT)) return;
  const product = productAt(draft, row, around);
  if (!product?.quantity || !product.price || (product.price.row !== row && product.quantity.row !== row)) return;
  const isMarked =
    hasTimesAfter(product.quantity) || hasTimesBefore(product.price) || product.quantity.units % UNIT !== 0;
  if (!isMarked && draft.name.length > 0 && letterCount(row.text) > 3) return;
  Object.assign(draft, product);
  if (product.quantity.row !== row) nameOwnRow(draft);
  const name = nameIn(wholeRow(row), [product.quantity, product.price]);
  if (name && draft.name.length === 0) draft.name = [name];
  around.claim(draft, row);
}

/** `isHead` takes the row as the first part of a name that the item already has. */
function attachName(draft: Draft, step: number, around: Surroundings, isHead = false): void {
  const row = around.free(draft, step);
  if (!row || !mayName(wholeRow(row)) || (draft.name.length > 0 && !isHead && !draft.isVague)) return;
  const first = around.byRow[row.index]?.find((one) => leads(one) && !one.isInWord && one.form !== "percent");
  const name = nameIn(wholeRow(row), first ? [first] : []);
  if (!name) return;
  draft.name = draft.isVague ? [name] : [name, ...draft.name];
  draft.isVague = false;
  if (first && first.form === "number" && Math.abs(first.units) < 1000 * UNIT) draft.quantity ??= first;
  around.claim(draft, row);
}

/** A long name starts by its count, and its amount stands by its last line. */
function startsAbove(draft: Draft, counts: Rect | undefined, around: Surroundings): boolean {
  const above = around.free(draft, -1);
  const first = above && around.byRow[above.index]?.find((one) => leads(one) && isCount(one));
  return Boolean(
    first && counts && !draft.quantity && draft.name.length === 1 && sharedWidth(counts, rectOf(first)) > 0,
  );
}

/** Takes the further lines of a name, going down (1) or up (-1). */
function attachWraps(draft: Draft, way: 1 | -1, edge: number, paper: Paper, around: Surroundings): void {
  const end = draft.name.at(way === 1 ? -1 : 0);
  const row = end && around.free(draft, end.row.index + way - draft.rows[0].index);
  if (!end || !row || row.segments.length > 1 || draft.name.length === MOST_NAME_LINES) return;
  const line = wholeRow(row);
  if (!(way === 1 ? wraps(end, line, line, edge, paper) : wraps(line, end, line, edge, paper))) return;
  draft.name = way === 1 ? [...draft.name, line] : [line, ...draft.name];
  around.claim(draft, row);
  attachWraps(draft, way, edge, paper, around);
}

/** Where most names begin or end in a word of digits and capitals, that is the article's code. */
function partCodes(drafts: Draft[]): void {
  for (const place of [/^[A-Z]{0,4}-?\d[\d-]{2,}[A-Z]?(?=\s)/g, /(?<=\s)[A-Z]{1,4}-?\d[\d-]{2,}$/g]) {
    const found = drafts.map(({ name: [first], code }) => (first && !code ? matchesIn(first, place)[0] : undefined));
    const codes = found.filter((code) => code && !SIZE.test(textOf(code)) && code.end - code.start > 3);
    for (const [index, draft] of drafts.entries()) {
      const [code, [first]] = [found[index], draft.name];
      if (!code || !first || !codes.includes(code)) continue;
      const isSetApart = [code.start - 1, code.end].some(
        (at) => at >= first.start && at < first.end && code.row.text[at] === GAP,
      );
      if (!isSetApart && codes.length < Math.max(2, 0.7 * drafts.length)) continue;
      draft.code = code;
      draft.name[0] = trim(code.start === first.start ? { ...first, start: code.end } : { ...first, end: code.start });
    }
  }
}

/** Discounts between items belong to the item above them; those after the last may be on the whole bill. */
function discountsOf(step: Step, steps: Step[]): Step[] {
  const after = steps.slice(steps.indexOf(step) + 1);
  const end = after.findIndex(({ part }) => part !== "discount");
  const isOwn = after[end]?.part === "item" || (after[end]?.part === "subtotal" && after[end]?.agrees);
  return isOwn ? after.slice(0, end).filter(({ version }) => version.units !== 0) : [];
}

function itemOf({ step, name, code, quantity, price }: Draft, steps: Step[], proofs: Proof[], places: number): Item {
  return present({
    name: name.length > 0 ? wordsField(name) : undefined,
    code: code && fieldOf([code]),
    quantity: quantity && fieldOf([quantity], plainNumber(quantity.value)),
    unitPrice: price && fieldOf([price], absolute(price.value)),
    discount: fieldOfSteps(discountsOf(step, steps), proofs, places, 1),
    total: fieldOfSteps([step], proofs, places),
  });
}

/** Where the items fall short of their sum, a counted name with no amount is an item whose amount was not read. */
function unpricedItems(
  paper: Paper,
  drafts: Draft[],
  steps: Step[],
  { byRow }: Figures,
  claimed: Set<Row>,
): PlacedItem[] {
  const sum = steps.find(({ part, isCounted }) => isCounted && (part === "subtotal" || part === "total"));
  const columns = drafts.flatMap(({ quantity }) => (quantity && leads(quantity) ? [rectOf(quantity)] : [])).slice(0, 8);
  if (sum?.agrees !== false) return [];
  return paper.rows
    .slice(Math.max(0, (drafts[0]?.rows[0].index ?? 0) - 1), sum.entry.figure.row.index)
    .flatMap((row) => {
      const count = byRow[row.index]?.find(
        (one) => leads(one) && isCount(one) && columns.some((rect) => sharedWidth(rect, rectOf(one)) > 0),
      );
      const name = count && !claimed.has(row) && mayName(wholeRow(row)) ? nameIn(wholeRow(row), [count]) : undefined;
      return count && name
        ? [{ item: { name: wordsField([name]), quantity: fieldOf([count], plainNumber(count.value)) }, rows: [row] }]
        : [];
    });
}

export function tillItems(paper: Paper, figures: Figures, steps: Step[], proofs: Proof[]): PlacedItem[] {
  const claimed = new Set(steps.map(({ entry }) => entry.figure.row));
  const around: Surroundings = {
    ...figures,
    free(draft, step) {
      const index = draft.rows[0].index;
      const [row, between] = [paper.rows[index + step], paper.rows[index + step - Math.sign(step)] as Row];
      return row && !claimed.has(row) && (draft.rows.includes(between) || !claimed.has(between)) ? row : undefined;
    },
    claim(draft, row) {
      draft.rows.push(row);
      claimed.add(row);
    },
  };
  const drafts = draftsOf(steps, figures);
  const productsAt = (step: number) =>
    drafts.filter((draft) => !draft.isProduct && productAt(draft, around.free(draft, step), figures)).length;
  for (const step of productsAt(-1) > productsAt(1) ? [-1, 1, 2] : [1, -1, 2])
    for (const draft of drafts) attachFactors(draft, step, around);
  const namesAt = (step: number) =>
    drafts.filter(
      (draft) => draft.name.length === 0 && [around.free(draft, step)].some((row) => row && mayName(wholeRow(row))),
    ).length;
  const side = namesAt(1) > namesAt(-1) ? 1 : -1;
  for (const step of [side, 2 * side, -side]) for (const draft of drafts) attachName(draft, step, around);
  const counts = countColumn(drafts);
  for (const draft of drafts) if (startsAbove(draft, counts, around)) attachName(draft, -1, around, true);
  const edge = Math.max(...drafts.flatMap(({ name }) => name.map((line) => rectOf(line).right)));
  // A name on rows of its own is found from its amount, so its other lines lie further that way.
  for (const draft of drafts) if (draft.name[0]?.row !== draft.rows[0]) attachWraps(draft, side, edge, paper, around);
  partCodes(drafts);
  for (const draft of drafts) attachWraps(draft, 1, edge, paper, around);
  for (const draft of drafts)
    if (/^\p{Ll}/u.test(draft.name.map(textOf).join())) attachWraps(draft, -1, edge, paper, around);
  const isCounted = drafts.some(({ quantity }) => quantity);
  // A line with no charge is an option on the item above it, unless it has a unit price or is called a gift.
  const isOption = ({ step, price, name }: Draft) =>
    step.version.units === 0 &&
    (name.length === 0 ||
      (!price && isCounted && !GIFT.test(textOf(name[0] as Span))) ||
      /^[+>*-]|^no\b/i.test(textOf(name[0] as Span)));
  const priced = drafts
    .filter((draft) => !isOption(draft))
    .map((draft) => ({ item: itemOf(draft, steps, proofs, figures.places), rows: draft.rows }));
  return [...priced, ...unpricedItems(paper, drafts, steps, figures, claimed)].sort(
    (a, b) => (a.rows[0]?.index ?? 0) - (b.rows[0]?.index ?? 0),
  );
}
