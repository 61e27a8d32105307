// Items on a till roll, where an item's name, quantity and price may share a row or stand on rows of their own.
import type { Field, Item } from "../../domain/document.ts";
import { absolute, decimalPlaces } from "../../domain/money.ts";
import type { Step } from "../prove/ledger.ts";
import { fieldOfSteps, type Proof } from "../prove/proofs.ts";
import {
  hasRole,
  letterCount,
  matchesIn,
  phrasesIn,
  type Row,
  type Span,
  textOf,
  trim,
  wholeRow,
} from "../text/print.ts";
import { TIME } from "./dates.ts";
import { type Figure, type Figures, UNIT } from "./figures.ts";
import { coverage } from "./labelled.ts";
import { CURRENCY_MARK } from "./locale.ts";
import { fieldOf, maxBy, type Paper, present, proven } from "./paper.ts";

interface Parts {
  quantity?: Figure;
  price?: Figure;
  isProduct?: boolean;
}

/** An item with the rows that it takes up. */
export interface PlacedItem {
  item: Item;
  rows: Row[];
}

const TIMES_AFTER = /^\s?(?:\p{L}{1,5}\.?\s?)?[xX×*@](?!\p{L}{2})/u;
const TIMES_BEFORE = /(?:(?<!\p{L})[xX]|[×*@])\s?(?:[$€£]|Rp\.?|RM)?\s?$/u;
const MAX_COUNT = 999;
const NAME_TAIL = new RegExp(
  String.raw`(?:[\s(]+(?:[xX×*@=]|${CURRENCY_MARK}|[SZ]RL?|\*S)\.?|\t(?:[A-Z]{1,2}|\P{L}+?)|[\s:@$€£(=]+)$`,
  "u",
);
const NAME_HEAD = /^(?:[xX×]\s|[\s*.:)、])+/;

const isCount = ({ units, isInWord, form }: Figure) =>
  units % UNIT === 0 &&
  units !== 0 &&
  Math.abs(units) <= MAX_COUNT * UNIT &&
  !isInWord &&
  (form === "number" || form === "money");
const hasTimesAfter = ({ row, end }: Figure) => TIMES_AFTER.test(row.text.slice(end));
const hasTimesBefore = ({ row, start }: Figure) => TIMES_BEFORE.test(row.text.slice(0, start));
const standsAlone = (figure: Figure) =>
  figure.row.segments.some(({ start, end }) => start === figure.start && end <= figure.end + 2);
const leads = ({ row, start }: Figure) => /^[\s*(]*$/.test(row.text.slice(0, start));

/** The two figures whose product is the total. A quantity such as `1.000` may have been read as a thousand. */
function productIn(figures: Figure[], total: number, places: number): Parts | undefined {
  const pairs = figures.flatMap((read) =>
    [
      read,
      ...(/^\d[.,]\d{3}$/.test(textOf(read)) && decimalPlaces(read.value) === 0 ? [thousandth(read)] : []),
    ].flatMap((quantity) =>
      figures.flatMap((price) => {
        const gap = Math.abs(Math.abs(Number(quantity.value) * Number(price.value) * UNIT) - Math.abs(total));
        const isFigure = (one: Figure) => one.form === "money" || one.form === "number";
        const isClose =
          gap <= (quantity.units % UNIT === 0 && decimalPlaces(price.value) <= places ? 0.5 : UNIT / 10 ** places);
        return price !== read && isFigure(read) && isFigure(price) && isClose && total !== 0
          ? [{ quantity, price, isProduct: true }]
          : [];
      }),
    ),
  );
  const best = maxBy(pairs, ({ quantity, price }) => {
    const isMarked = hasTimesAfter(quantity) || hasTimesBefore(price) || standsAlone(quantity) || leads(quantity);
    const order = quantity.start < price.start ? 0.3 : 0;
    return (
      2 * Number(price.form === "money") +
      Number(quantity.units % UNIT === 0) -
      Number(quantity.form === "money") +
      Number(isMarked) +
      order +
      quantity.start / 1000 -
      Number(quantity.isInWord)
    );
  });
  return best && (best.price.form === "money" || /[.,]/.test(textOf(best.price)) || standsAlone(best.price))
    ? best
    : undefined;
}

function thousandth(figure: Figure): Figure {
  return { ...figure, value: (figure.units / UNIT / 1000).toFixed(3), units: figure.units / 1000, form: "number" };
}

function partsIn(figures: Figure[], total: number, places: number): Parts {
  const product = productIn(figures, total, places);
  if (product) return product;
  const counts = figures.filter((one) => isCount(one) || (one.form === "number" && hasTimesAfter(one) && leads(one)));
  const quantity =
    counts.findLast((one) => standsAlone(one) && !leads(one) && one.form === "number") ??
    counts.find((one) => leads(one) && (one.form === "number" || one.units < 100 * UNIT)) ??
    counts.find((one) => hasTimesBefore(one) && one.form === "number") ??
    counts.find((one) => /^ ?[xX×](?:\s|$)/.test(one.row.text.slice(one.end)));
  const price = figures.findLast(
    (one) => one !== quantity && one.form === "money" && one.units !== 0 && (standsAlone(one) || hasTimesBefore(one)),
  );
  return { quantity, price };
}

/** The longest run of words between the figures that are not part of the name. */
function nameIn(span: Span, taken: Figure[]): Span | undefined {
  const { row } = span;
  const cuts = taken.filter((one) => one.row === row && one.start < span.end).sort((a, b) => a.start - b.start);
  const runs = [...cuts, { start: span.end, end: span.end }].map((cut, index) => {
    let run = { row, start: cuts[index - 1]?.end ?? span.start, end: cut.start };
    run.start += NAME_HEAD.exec(textOf(run))?.[0].length ?? 0;
    for (let tail = NAME_TAIL.exec(textOf(run)); tail; tail = NAME_TAIL.exec(textOf(run)))
      run = { ...run, end: run.end - tail[0].length };
    return trim(run);
  });
  const name = maxBy(runs, (run) => letterCount(textOf(run)));
  if (!name) return undefined;
  const isUnit = phrasesIn(name).some(
    (phrase) => hasRole(phrase, "unit", "itemQuantity") && phrase.end - phrase.start >= letterCount(textOf(name)),
  );
  const least = /[\p{Script=Han}\p{Script=Hangul}]/u.test(textOf(name)) ? 1 : 2;
  return letterCount(textOf(name)) >= least && !isUnit && !/^[A-Z]{0,2}\d{5,}[A-Z]?$/.test(textOf(name))
    ? name
    : undefined;
}

const isCode = (figure: Figure) =>
  !figure.isInWord && /^\d{5,}$/.test(textOf(figure)) && (leads(figure) || figure.form === "code");

/** Headings, labelled details and times are not the names of items. */
function mayName(row: Row): boolean {
  const isKnown =
    coverage(wholeRow(row)) > 0.6 && row.phrases.some((phrase) => !hasRole(phrase, "trade", "unit", "street"));
  return (
    letterCount(row.text) >= 2 && !isKnown && !row.text.includes(":") && matchesIn(wholeRow(row), TIME).length === 0
  );
}

function quantityField({ quantity, isProduct }: Parts): Field | undefined {
  const field = quantity && fieldOf([quantity], quantity.value.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1"));
  return field && isProduct ? proven(field, "sumsAgree") : field;
}

export function tillItems(paper: Paper, { byRow, places }: Figures, steps: Step[], proofs: Proof[]): PlacedItem[] {
  const claimed = new Set(
    steps
      .filter(({ entry, part }) => entry.label.row === entry.figure.row || part === "item")
      .map(({ entry }) => entry.figure.row),
  );
  const free = (row: Row | undefined): row is Row => row !== undefined && !claimed.has(row);
  const lines = steps
    .filter(({ part }) => part === "item")
    .map((step) => {
      const { figure } = step.entry;
      const figures = (byRow[figure.row.index] ?? []).filter((one) => one.end <= figure.start);
      const parts = partsIn(figures, step.version.units, places);
      const code = figures.find((one) => isCode(one) && one !== parts.price);
      const trailing = figures.filter((one) => one.form === "money" && standsAlone(one));
      const taken = [parts.quantity, parts.price, code, ...trailing].filter((one) => one !== undefined);
      const name = nameIn({ row: figure.row, start: 0, end: figure.start }, taken);
      return { step, row: figure.row, rows: [figure.row], parts, code, name };
    });
  const nameless = lines.filter(({ name }) => !name);
  const named = (step: number) =>
    nameless.filter(({ row }) => [paper.rows[row.index + step]].some((one) => free(one) && mayName(one))).length;
  const nameStep = named(1) > named(-1) ? 1 : -1;
  for (const line of lines) {
    for (const step of [1, -1, 2]) {
      const row = paper.rows[line.row.index + step];
      if (line.parts.isProduct || !free(row) || (step === 2 && !free(paper.rows[row.index - 1]))) continue;
      const product = productIn(byRow[row.index] ?? [], line.step.version.units, places);
      if (
        !product?.quantity ||
        !product.price ||
        !(hasTimesAfter(product.quantity) || hasTimesBefore(product.price) || !line.name)
      )
        continue;
      line.name ??= nameIn(wholeRow(row), [product.quantity, product.price]);
      line.parts = product;
      line.rows.push(row);
      claimed.add(row);
    }
    for (const step of [nameStep, 2 * nameStep, -nameStep]) {
      const row = paper.rows[line.row.index + step];
      if (line.name || !free(row) || !mayName(row)) continue;
      const figures = byRow[row.index] ?? [];
      const first = figures.find((one) => leads(one) && !one.isInWord && /^\d+$/.test(textOf(one)));
      line.name = nameIn(wholeRow(row), first ? [first] : []);
      if (first && isCount(first)) line.parts.quantity ??= first;
      line.rows.push(row);
      claimed.add(row);
    }
  }
  return lines.flatMap(({ step, rows, parts, code, name }) => {
    const isOption = name && /^[+>]/.test(textOf(name)) && step.version.units === 0;
    if (isOption || (!name && !code && !parts.quantity && step.version.units === 0)) return [];
    const price = parts.price && fieldOf([parts.price], absolute(parts.price.value));
    const item = present({
      name: name && fieldOf([name]),
      code: code && fieldOf([code]),
      quantity: quantityField(parts),
      unitPrice: price && parts.isProduct ? proven(price, "sumsAgree") : price,
      total: fieldOfSteps([step], proofs, places),
    });
    return [{ item, rows }];
  });
}
