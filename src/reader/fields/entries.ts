// Each printed amount with its label, and how well it suits each part that it could play in the document's sums.

import type { Label } from "../layout/types.ts";
import {
  contains,
  GAP,
  hasRole,
  letterCount,
  type Phrase,
  phrasesIn,
  type Row,
  rectOf,
  type Span,
  sharedWidth,
  textOf,
  wholeRow,
} from "../text/print.ts";
import { type Figure, type Figures, hasCurrencyMark, hasTimesBefore, UNIT } from "./figures.ts";
import { coverage, wordLetters } from "./labelled.ts";
import type { Paper } from "./paper.ts";
import { isCount, leads, productIn, standsAlone } from "./quantities.ts";
import { DECOYS, finalityOf, isSumLabel, type Part, partsNamed } from "./sum-labels.ts";
import type { Table } from "./table/table.ts";
import { fitsRate, headingRates, namesTax, type TaxLine } from "./tax-table.ts";

export interface Entry {
  figure: Figure;
  label: Span;
  phrases: Phrase[];
  /** Log-odds against its playing no part at all. */
  scores: Partial<Record<Part, number>>;
  finality: number;
  rate?: Figure;
  taxLine?: TaxLine;
}

/** What an amount with no known label may still be, if the sums say so. */
const UNLABELLED = {
  subtotal: -2.4,
  total: -2.2,
  tax: -2.2,
  tendered: -1.6,
  change: -2,
  discount: -2.6,
  service: -2.8,
};
/** American tills may name only who levies a tax. */
const TAX_AUTHORITY = /\b(?:state|county|city|sales|local)\W*$/i;
const LABELLED = 2.2;
/** Against a figure that lacks the form of the document's amounts. */
export const wrongFormCost = (places: number): number => (places === 0 ? 0.8 : 2.1);
const MODEL_WEIGHT = 1.5;
// biome-ignore format: a table
const MODEL_LABELS: Partial<Record<Part, Label>> = {
  item: "item.total", subtotal: "subtotal", discount: "discount", service: "service", tip: "tip", rounding: "rounding",
  tax: "tax", total: "total", tendered: "tendered", change: "change",
};

/** In "Items 4  Subtotal 30.00" only the words after the count belong to the amount. */
function ownWords(label: Span, figures: Figure[]): Span {
  const count = figures.findLast(
    (one) => one.row === label.row && one.end <= label.end && one.form !== "percent" && !one.isInWord,
  );
  const rest = { ...label, start: Math.max(label.start, count?.end ?? 0) };
  return phrasesIn(rest).some(isSumLabel) ? rest : label;
}

function entryOf(paper: Paper, figure: Figure, printed: Span, figures: Figure[], places: number): Entry | undefined {
  const label = ownWords(printed, figures);
  const phrases = phrasesIn(label);
  const named = phrases.filter(isSumLabel);
  const share = coverage(
    label,
    phrases.filter((phrase) => isSumLabel(phrase) || hasRole(phrase, "including", "excluding")),
  );
  // A count in front, and words of its own, make a row an item whatever else it says: "1 Open Food".
  const isCounted = share < 0.7 && figures.some((one) => one !== figure && leads(one) && isCount(one));
  const isDecoy = named.some((phrase) => hasRole(phrase, ...DECOYS) && !hasRole(phrase, "discount"));
  // "Total Qty 4" counts things, but an amount after that count is their sum.
  const followsCount = named.some(
    (phrase) =>
      hasRole(phrase, "itemCount") && figures.some((one) => one.start >= phrase.end && one.end <= figure.start),
  );
  if (isDecoy && followsCount)
    return { figure, label, phrases: [], scores: { subtotal: 0.4, total: 0.3 }, finality: 1.2 };
  // A page's own sum is all that a note of one page may have.
  if (share > 0.4 && named.some((phrase) => hasRole(phrase, "carriedForward")))
    return { figure, label, phrases: [], scores: { subtotal: -1 }, finality: 0 };
  // A saving with a minus may have been taken off, though most are only boasts.
  if (isDecoy && figure.units < 0 && figure.form === "money")
    return { figure, label, phrases: [], scores: { discount: -0.5 }, finality: 0 };
  if (isDecoy && !isCounted && (share > 0.4 || named.length > 1)) return undefined;
  const isAmount = figure.form === "money";
  const isReference = phrases.some((phrase) =>
    hasRole(phrase, "otherNumber", "phone", "number", "taxId", "time", "staff", "date", "receiptTitle"),
  );
  if (!isAmount && (isReference || (named.length === 0 && figure.row.segments.length < 2))) return undefined;
  const trust =
    named.length === 0 ? 0 : (0.3 + 0.7 * Math.sqrt(share)) * (named.some(({ errors }) => errors === 0) ? 1 : 0.8);
  const scores: Entry["scores"] = { ...UNLABELLED };
  for (const part of Object.keys(UNLABELLED) as Part[]) scores[part] = (scores[part] ?? 0) - 2 * share;
  scores.item =
    (wordLetters(label) > 1 || figures.length > 1 ? 0.6 : 0.1) -
    (named.length > 0 && !isCounted ? 3 * share ** 2 + 0.3 : 0);
  if (named.length === 0 && TAX_AUTHORITY.test(textOf(label))) scores.tax = 0.8;
  // "2 x 1.59" on a row of its own explains an amount on another row.
  const isTimed =
    hasTimesBefore(figure) || (figures.length === 2 && wordLetters(label) <= 1 && /[xX×@]/.test(textOf(label)));
  if (isTimed && !figures.some((one) => one !== figure && one.form === "money" && one.units % UNIT !== 0))
    scores.item -= 1.2;
  if (figure.units < 0 && named.length === 0)
    Object.assign(scores, {
      discount: 0.5,
      item: figures.some((one) => one !== figure && standsAlone(one)) ? 0.6 : 0.4,
    });
  if (Math.abs(figure.units) < (places === 0 ? 500 : 0.1) * UNIT && named.length === 0) scores.rounding = -1.2;
  for (const [part, fit] of Object.entries(partsNamed(phrases)) as [Part, number][]) {
    scores[part] = Math.max(scores[part] ?? -9, LABELLED * fit * trust * (isCounted ? 0.5 : 1));
  }
  if (Math.abs(figure.units) > (places === 0 || paper.locale.country === "ID" ? 1000 : 1) * UNIT)
    delete scores.rounding;
  const isInSentence =
    letterCount(figure.row.text.slice(figure.end).split(GAP)[0] ?? "") > 6 || wordLetters(label) > 48;
  const penalty = (isAmount ? 0 : wrongFormCost(places)) + (isInSentence ? 1.4 : 0);
  for (const part of Object.keys(scores) as Part[]) {
    const modelLabel = MODEL_LABELS[part];
    scores[part] = (scores[part] ?? 0) - penalty + (modelLabel ? MODEL_WEIGHT * paper.belief(figure, modelLabel) : 0);
  }
  const rate = figures.find((one) => one.form === "percent" && one.start >= label.start - 8);
  return { figure, label, phrases, scores, finality: Math.max(0, finalityOf(phrases, share) - penalty / 2), rate };
}

/** A table of tips at rising rates follows the total, and its sums hold as well as the real ones. */
function suggestedTipRows(paper: Paper, { byRow }: Figures): Set<Row> {
  const ratesIn = (row: Row | undefined) =>
    (byRow[row?.index ?? -1] ?? []).filter(
      ({ form, units }) => form === "percent" && units >= 10 * UNIT && units <= 30 * UNIT,
    );
  const rows = new Set<Row>();
  let [isAfterTotal, announced] = [false, -Infinity];
  for (const row of paper.rows) {
    const isTaxed = namesTax(row) || row.phrases.some((phrase) => hasRole(phrase, "discount", "service"));
    const near = [-2, -1, 0, 1, 2].flatMap((step) => ratesIn(paper.rows[row.index + step]));
    if (row.phrases.some((phrase) => hasRole(phrase, "suggestedTip"))) announced = row.index;
    const isListed = isAfterTotal && new Set(near.map(({ units }) => units)).size > 1;
    if (ratesIn(row).length > 0 && !isTaxed && (isListed || row.index - announced <= 2)) rows.add(row);
    else if (announced === row.index - 1 && !row.phrases.some(isSumLabel)) rows.add(row);
    isAfterTotal ||=
      row.phrases.some((phrase) => hasRole(phrase, "total", "totalDue", "balance")) &&
      (byRow[row.index]?.length ?? 0) > 0;
  }
  return rows;
}

function taxEntries(line: TaxLine, isAlone: boolean): Entry[] {
  const label = { row: line.row, start: 0, end: 0 };
  const entry = (figure: Figure | undefined, scores: Entry["scores"], finality = 0): Entry[] =>
    figure ? [{ figure, label, phrases: [], scores, finality, rate: line.rate, taxLine: line }] : [];
  if (!line.isSum) return entry(line.amount, { tax: 1 });
  const parts = isAlone ? [...entry(line.net, { net: 1.5 }), ...entry(line.amount, { tax: 1.5 })] : [];
  return [...parts, ...entry(line.gross, { total: 0.5 }, 1.5)];
}

/** A label on a row of its own belongs to the figure under it. */
function labelAbove(paper: Paper, figure: Figure, { byRow }: Figures): Span | undefined {
  const above = paper.rows[figure.row.index - 1];
  if (!above || byRow[above.index]?.some(({ form }) => form === "money")) return undefined;
  const labels = above.segments.filter((segment) =>
    above.phrases.some((phrase) => isSumLabel(phrase) && phrase.start >= segment.start && phrase.start < segment.end),
  );
  const isAlone = byRow[figure.row.index]?.filter(({ form }) => form === "money").length === 1;
  return (
    labels.find(({ rect }) => sharedWidth(rect, rectOf(figure)) > 0) ??
    (isAlone && labels.length === 1 ? labels[0] : undefined)
  );
}

/** "Tax 10%" over "Amount 8.18" is one label. */
const endsRatedLabel = (row: Row, { byRow }: Figures) =>
  row.phrases.some((phrase) => hasRole(phrase, "itemTotal") && /^amount$/i.test(textOf(phrase))) &&
  byRow[row.index - 1]?.at(-1)?.form === "percent";

/** "3  1.50" with no words is the quantity and price of an amount on the row above or below. */
function explainsNeighbour({ row }: Figure, { byRow, places }: Figures): boolean {
  const figures = byRow[row.index] ?? [];
  return (
    figures.length === 2 &&
    wordLetters(wholeRow(row)) < 2 &&
    [-1, 1].some((step) => {
      const amount = byRow[row.index + step]?.findLast(({ form }) => form === "money");
      return amount && wordLetters(wholeRow(amount.row)) > 2 && productIn(figures, amount.units, places);
    })
  );
}

/** `columnRates` head a last column of tax, which is not the amount of the row. */
function entriesInRow(paper: Paper, row: Row, all: Figures, columnRates: Figure[]): Entry[] {
  const figures = all.byRow[row.index] ?? [];
  let amounts = figures.filter(({ form, isInWord }) => form === "money" && !(isInWord && all.places === 0));
  if (amounts.length === 0) {
    const last = figures.findLast(({ form, isInWord }) => form === "number" && !isInWord);
    if (last && row.phrases.some((phrase) => contains(phrase, last))) return [];
    amounts = last && /^\P{L}*[A-Z]{0,2}\P{L}*$/u.test(row.text.slice(last.end)) ? [last] : [];
  }
  const [gross, last] = amounts.slice(-2);
  if (
    gross &&
    last &&
    columnRates.some(({ units }) => fitsRate(gross.units - last.units, last.units, units / UNIT, all.places))
  )
    amounts.pop();
  const entries: Entry[] = [];
  let start = 0;
  for (const [index, figure] of amounts.entries()) {
    const next = amounts[index + 1];
    const labelsIn = (from: number, to: number) =>
      row.phrases.some((one) => isSumLabel(one) && one.start >= from && one.end <= to);
    let label: Span = { row, start, end: figure.start };
    const above =
      wordLetters(wholeRow(row)) < 2 || endsRatedLabel(row, all) ? labelAbove(paper, figure, all) : undefined;
    if (above) label = above;
    else if (next && !(labelsIn(start, figure.start) && labelsIn(figure.end, next.start))) continue;
    // Two letters after an amount are its tax flag.
    else if (
      !next &&
      wordLetters(label) === 0 &&
      labelsIn(figure.end, row.text.length) &&
      !/^\s*[A-Z]{2}$/.test(row.text.slice(figure.end))
    ) {
      label = { row, start: figure.end, end: row.text.length };
    }
    const entry = entryOf(
      paper,
      figure,
      label,
      figures.filter((one) => one.start >= start && (!next || one.end <= figure.end)),
      all.places,
    );
    if (entry?.scores.item !== undefined && explainsNeighbour(figure, all)) entry.scores.item -= 1;
    if (entry) entries.push(entry);
    start = figure.end;
  }
  return entries;
}

export function entriesOf(paper: Paper, figures: Figures, taxLines: TaxLine[], table: Table | undefined): Entry[] {
  const tips = suggestedTipRows(paper, figures);
  const columnRates = headingRates(paper, figures);
  const amounts = table?.items.flatMap(({ total }) => total ?? []) ?? [];
  const all = paper.rows.flatMap((row): Entry[] => {
    if (table?.rows.has(row)) {
      const label = { row, start: 0, end: 0 };
      return amounts
        .filter((figure) => figure.row === row)
        .map((figure) => ({ figure, label, phrases: [], scores: { item: 2 }, finality: 0 }));
    }
    const taxLine = taxLines.find((line) => line.row === row);
    if (taxLine) return taxEntries(taxLine, !taxLines.some((line) => !line.isSum && line.row.index < row.index));
    const entries = tips.has(row) ? [] : entriesInRow(paper, row, figures, columnRates);
    if (!table) return entries;
    for (const { scores } of entries) scores.item = Math.min(scores.item ?? -1, -1);
    const goods = table.items.reduce((count, { item }) => count + Number(item.quantity?.value ?? 0), 0);
    const countsGoods = (figure: Figure) =>
      Number(figure.value) === goods &&
      (amounts.length === 0 || (table.counts && sharedWidth(table.counts, rectOf(figure)) > 0));
    // Under a table with no prices, only what is plainly money is a sum.
    const isPlain = (figure: Figure) => amounts.length > 0 || hasCurrencyMark(figure) || /[.,]/.test(textOf(figure));
    return entries.filter(({ figure }) => !countsGoods(figure) && isPlain(figure));
  });
  // Beside a tax that is named, a charge with neither a known name nor a rate is more often a fee.
  if (all.some(({ scores }) => (scores.tax ?? 0) > 1)) {
    for (const { scores, rate } of all) {
      if (!rate && scores.tax !== undefined && scores.tax < -1)
        scores.service = Math.max(scores.service ?? -9, scores.tax + 0.1);
    }
  }
  return all;
}
