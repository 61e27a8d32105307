// Rows of a tax table. Their columns come in any order and often unheaded, so they are told apart by arithmetic.
import { maxBy } from "../../domain/statistics.ts";
import { hasRole, letterCount, type Row, wholeRow } from "../text/print.ts";
import { type Figure, type Figures, UNIT } from "./figures.ts";
import { coverage } from "./labelled.ts";
import type { Paper } from "./paper.ts";

export interface TaxLine {
  row: Row;
  rate?: Figure;
  net?: Figure;
  amount?: Figure;
  gross?: Figure;
  /** The tax and the gross in thousandths, worked out where only two of the three are printed. */
  taxUnits: number;
  grossUnits: number;
  /** A row that adds up the others, or the columns of the items. */
  isSum: boolean;
}

const MAX_RATE = 28;
/** How many rows under its heading a table may start. */
const HEADING_REACH = 3;
/** More unknown letters than this make a row an item with its own tax. */
const MAX_OTHER_LETTERS = 12;

/** Tills round the tax of each item, so a table may be out by a little. */
export function fitsRate(net: number, tax: number, percent: number, places: number): boolean {
  const step = UNIT / 10 ** places;
  const slack = Math.min(places === 0 ? 12 : 3.1, Math.max(places === 0 ? 2 : 1.1, (0.02 * Math.abs(tax)) / step));
  return Math.abs((Math.abs(net) * percent) / 100 - Math.abs(tax)) <= slack * step;
}

export const namesTax = (row: Row): boolean =>
  row.phrases.some((phrase) =>
    hasRole(phrase, "tax", "taxTotal", "taxIncluded", "taxSummary", "taxColumn", "taxRateColumn"),
  );

/** Rates that stand in the headings of columns, such as "VAT 19%". */
export function headingRates(paper: Paper, { byRow }: Figures): Figure[] {
  const isHeading = (row: Row) =>
    row.segments.length >= 3 && namesTax(row) && !byRow[row.index]?.some(({ form }) => form === "money");
  return paper.rows
    .filter(isHeading)
    .flatMap((row) => byRow[row.index]?.filter(({ form, units }) => form === "percent" && units > 0) ?? []);
}

function bestReading(row: Row, figures: Figure[], places: number, isSum: boolean): TaxLine | undefined {
  const money = figures.filter(({ form }) => form === "money").slice(-5);
  const percents = figures.filter(({ form }) => form === "percent");
  const rates = (percents.length > 0 ? percents : figures).filter(
    ({ units }) => units >= 0 && units <= MAX_RATE * UNIT,
  );
  const readings: (TaxLine & { score: number })[] = [];
  for (const large of money) {
    for (const small of money) {
      if (small === large || Math.abs(small.units) > Math.abs(large.units) || large.units === 0) continue;
      const others = money.filter((one) => one !== large && one !== small);
      const gross = others.find(({ units }) => Math.abs(units - large.units - small.units) <= UNIT / 10 ** places);
      const free = rates.filter((rate) => rate !== large && rate !== small && rate !== gross);
      const rateFor = (net: number, tax: number) => free.find(({ units }) => fitsRate(net, tax, units / UNIT, places));
      const add = (score: number, parts: Partial<TaxLine>, taxUnits: number, grossUnits: number) =>
        readings.push({ row, isSum, ...parts, taxUnits, grossUnits, score: score + (taxUnits === 0 ? -0.5 : 0) });
      const [a, b] = [large.units, small.units];
      const isShare = Math.abs(b) <= (Math.abs(a) * MAX_RATE) / 100;
      const rate = rateFor(a, b);
      // Among many figures, two that make a third may be the sales at two rates.
      const isTriple = gross && new Set(money.map(({ units }) => units).filter(Boolean)).size <= 3;
      if (isShare && (rate || isTriple || (percents.length === 0 && money.length === 2))) {
        const score = (rate ? 2 : 0) + (gross ? 2 : 0) + (b === 0 ? 0.1 : 0);
        add(score, { rate, net: large, amount: small, gross }, b, gross?.units ?? a + b);
      }
      const rateInGross = b === 0 ? undefined : rateFor(a - b, b);
      if (rateInGross) add(1.9, { rate: rateInGross, gross: large, amount: small }, b, a);
      const rateBetween = a === b || money.length > 2 ? undefined : rateFor(b, a - b);
      if (rateBetween) add(1.5, { rate: rateBetween, net: small, gross: large }, a - b, a);
    }
  }
  return maxBy(readings, ({ score }) => score);
}

/** `skip` are the rows of the item table. */
export function taxLinesOf(paper: Paper, all: Figures, skip?: ReadonlySet<Row>): TaxLine[] {
  const { byRow, places } = all;
  const columnRates = headingRates(paper, all);
  const lines: TaxLine[] = [];
  let [heading, hasTaxColumn] = [-Infinity, false];
  for (const row of paper.rows) {
    const figures = byRow[row.index] ?? [];
    const count = figures.filter(({ form }) => form === "money").length;
    if (count === 0 && namesTax(row)) {
      const headsItems = row.phrases.some((phrase) => hasRole(phrase, "itemName", "itemQuantity"));
      if (headsItems) hasTaxColumn = row.phrases.some((phrase) => hasRole(phrase, "taxColumn"));
      else if (!row.phrases.some((phrase) => hasRole(phrase, "taxId", "invoiceTitle"))) heading = row.index;
    }
    if (count < 2 || skip?.has(row)) continue;
    const isUnderHeading = row.index - heading <= HEADING_REACH;
    const isSum =
      row.phrases.some((phrase) => hasRole(phrase, "total", "subtotal")) &&
      !figures.some(({ form }) => form === "percent");
    const otherLetters = letterCount(row.text) * (1 - coverage(wholeRow(row)));
    const line =
      otherLetters <= MAX_OTHER_LETTERS * (namesTax(row) ? 2 : 1) &&
      bestReading(row, isSum ? [...figures, ...columnRates] : figures, places, isSum);
    if (!line) continue;
    const isWhole = line.rate?.form === "percent" && line.net && line.amount && line.gross;
    const isPair = !line.rate && !line.gross;
    const sumsColumns =
      isSum &&
      (hasTaxColumn || line.rate?.form === "percent"
        ? line.taxUnits !== 0
        : line.gross && line.taxUnits !== 0 && count === 3);
    if (
      !(
        isUnderHeading ||
        ((namesTax(row) || row.phrases.some((phrase) => hasRole(phrase, "net"))) && !isPair) ||
        (isWhole && !hasTaxColumn) ||
        sumsColumns
      )
    )
      continue;
    lines.push(line);
    heading = row.index - 1;
  }
  return lines;
}
