// A document's tax and its split by rate, from the taxes added to its sums, its tax table and its notes of included tax.

import type { Field, TaxRow } from "../../domain/document.ts";
import { sum } from "../../domain/statistics.ts";
import { COUNTRIES } from "../fields/countries.ts";
import { amountOf, type Figure, type Figures, UNIT } from "../fields/figures.ts";
import { doubted, fieldOf, type Paper, present, proven } from "../fields/paper.ts";
import { fitsRate, namesTax, type TaxLine } from "../fields/tax-table.ts";
import { hasRole } from "../text/print.ts";
import type { Account, Step } from "./ledger.ts";
import { fieldOfSteps, isRepaired, type Proof } from "./proofs.ts";

export interface Taxes {
  tax?: Field;
  taxes: TaxRow[];
  /** False when the paper speaks of a tax that could not be read, or not all of it. */
  isComplete: boolean;
}

const USUAL_RATES = [...new Set(Object.values(COUNTRIES).flatMap(({ rates = [] }) => rates)), 27];

const RUN_TOGETHER_TAX = /(?:GST|VAT|MwSt).*\d[.,]\d\d/;

const size = (step: Step) => Math.abs(step.version.units);

const rateField = (rate: Figure | undefined) => rate && fieldOf([rate], String(rate.units / UNIT));

/** A table may be printed twice. */
export function distinctLines(lines: TaxLine[]): TaxLine[] {
  const rows = lines.filter((line) => !line.isSum);
  const isSumOfOthers = (line: TaxLine) =>
    !line.rate &&
    rows.length > 2 &&
    Math.abs(sum(rows.map(({ grossUnits }) => grossUnits)) - 2 * line.grossUnits) <= 20;
  const parts = rows.some(({ taxUnits }) => taxUnits !== 0) ? rows.filter((line) => !isSumOfOthers(line)) : rows;
  return (parts.length > 0 ? parts : lines.slice(-1)).filter(
    (line, index, all) =>
      index ===
      all.findIndex(
        (other) =>
          other.taxUnits === line.taxUnits &&
          (other.grossUnits === line.grossUnits || (!line.rate && line.taxUnits !== 0)),
      ),
  );
}

/** Drops repeats, and a line that only adds up the others. */
function distinctSteps(steps: Step[]): Step[] {
  const rateOf = ({ entry }: Step) => entry.rate?.units;
  const once = steps.filter((step, index) => index === steps.findIndex((other) => size(other) === size(step)));
  const rated = once.map(
    (step) => steps.find((other) => size(other) === size(step) && rateOf(other) !== undefined) ?? step,
  );
  const all = sum(rated.map(size));
  const some = rated.filter((step) => size(step) > 0);
  return some.length > 2 ? some.filter((step) => 2 * size(step) !== all) : some.length > 0 ? some : rated;
}

/** Whether a table's rows come to the total, less what carries no tax. */
export function tableMeets(lines: TaxLine[], units: number, steps: Step[] = []): boolean {
  const gross = Math.abs(sum(lines.map(({ grossUnits }) => grossUnits)));
  const untaxed = steps.filter(({ part, isCounted }) => (isCounted && part === "tip") || part === "exempt");
  const gaps = [0, sum(untaxed.map(size))].map((less) => Math.abs(Math.abs(units) - less - gross));
  return lines.length > 0 && Math.min(...gaps) <= (Math.abs(units) % 50 === 0 ? 40 : 10);
}

function fromTable(lines: TaxLine[], sign: number, places: number, meets: boolean): Taxes {
  const flip = sum(lines.map(({ grossUnits }) => grossUnits)) * sign < 0 ? -1 : 1;
  const taxes = lines.map((line) => {
    const isProven = (line.rate !== undefined && line.taxUnits !== 0) || (line.net && line.amount && line.gross);
    const cell = (figure: Figure | undefined) => {
      const field = figure && fieldOf([figure], amountOf(flip * figure.units, places));
      return field && isProven ? proven(field, "sumsAgree") : field;
    };
    return present({ rate: rateField(line.rate), net: cell(line.net), amount: cell(line.amount) });
  });
  const amounts = lines.flatMap(({ amount }) => amount ?? []);
  if (amounts.length < lines.length) return { taxes, isComplete: false };
  const tax = fieldOf(amounts, amountOf(flip * sum(amounts.map(({ units }) => units)), places));
  return { tax: meets ? proven(tax, "sumsAgree") : tax, taxes, isComplete: meets };
}

/** A tax that is noted but not added is proven by its rate, or by a net that makes up the total with it. */
function isBorneOut(noted: Step[], { steps, total: charged }: Account, usualRates: number[], places: number): boolean {
  if (!charged || noted.some(isRepaired)) return false;
  const of = (part: Step["part"]) => steps.filter((step) => step.part === part).map(size);
  const [tax, gross] = [sum(noted.map(size)), size(charged)];
  const nets = [...of("net"), ...of("subtotal"), sum(of("net"))];
  if (nets.some((net) => net > 0 && [0, ...of("exempt")].some((exempt) => net + tax + exempt === gross))) return true;
  const printed = noted.map(
    ({ entry }) => (entry.rate ?? (noted.length === 1 ? charged.entry.rate : undefined))?.units ?? 0,
  );
  const half = UNIT / 10 ** places / 2;
  if (printed.includes(0)) {
    return (
      noted.length === 1 &&
      usualRates.some((rate) => Math.abs((gross * rate) / (100 + rate) - tax) <= (places === 0 ? 2 : 1.2) * half)
    );
  }
  if (noted.length === 1) return fitsRate(gross - tax, tax, (printed[0] as number) / UNIT, places);
  // Each tax implies the sales that it is on, give or take its own rounding, and they must come to the total.
  const factors = printed.map((rate) => (100 * UNIT + rate) / rate);
  return (
    Math.abs(sum(noted.map((step, index) => size(step) * (factors[index] as number))) - gross) <= half * sum(factors)
  );
}

/** In a language with no wordings here, tax shows only as the smaller of two figures that split the total. */
function unlabelledTax({ byRow, places }: Figures, gross: number): Figure | undefined {
  const amounts = byRow.flat().filter(({ form, units }) => form === "money" && units > 0 && units < gross);
  const byUnits = new Map(amounts.map((figure) => [figure.units, figure]));
  return amounts.findLast((tax) => {
    const net = byUnits.get(gross - tax.units);
    const fitsUsualRate = () =>
      USUAL_RATES.some((rate) => Math.abs((gross * rate) / (100 + rate) - tax.units) <= UNIT / 10 ** places / 2);
    return net && tax.units < 0.28 * net.units && (net.row === tax.row || fitsUsualRate());
  });
}

/** A charge between the subtotal and the total whose label is not known may be a tax. */
function hasUnknownCharge({ steps, total: charged }: Account): boolean {
  const before = steps.slice(0, charged ? steps.indexOf(charged) : 0);
  const from = before.findLastIndex(({ part }) => part === "subtotal" || part === "net");
  const isNamed = ({ entry }: Step) => entry.phrases.some((phrase) => hasRole(phrase, "service", "rounding"));
  const charges = before
    .slice(from + 1)
    .filter((step) => ["item", "service", "rounding"].includes(step.part) && step.isCounted && step.version.units > 0);
  // Many are the next group of items.
  return from >= 0 && charges.length <= 2 && !charges.every(isNamed);
}

export function taxesOf(paper: Paper, account: Account, allLines: TaxLine[], proofs: Proof[], figures: Figures): Taxes {
  const { places } = figures;
  const { steps, total: charged } = account;
  const sign = (charged?.version.units ?? 0) < 0 ? -1 : 1;
  const all = steps.filter(
    (step) => step.part === "tax" && !(isRepaired(step) && charged && steps.indexOf(step) > steps.indexOf(charged)),
  );
  // A bill that is split by seats starts its sums afresh for the whole table.
  const restart = steps.findLastIndex(
    ({ part, agrees }, index) =>
      part === "subtotal" && agrees === false && all.some((tax) => tax.isCounted && steps.indexOf(tax) > index),
  );
  const added = all.filter(
    (step) => step.isCounted && steps.indexOf(step) > restart && proofs.some((proof) => proof.includes(step)),
  );
  const usualRates = COUNTRIES[paper.locale.country ?? ""]?.rates ?? [];
  const lines = distinctLines(allLines);
  const meets = tableMeets(lines, charged?.version.units ?? 0, steps);
  const table = lines.length > 0 ? fromTable(lines, sign, places, meets) : undefined;
  const noted = distinctSteps(
    all.filter((step) => !step.entry.taxLine && (!charged || size(step) <= size(charged) / 2)),
  );
  const chosen = added.length > 0 ? added : noted;
  const stated = fieldOfSteps(chosen, proofs, places, sign);
  const agree = stated !== undefined && stated.value === table?.tax?.value;
  if (table?.tax && (agree || !stated || (added.length === 0 && meets))) {
    const tax = agree && table.tax.state !== "proven" ? proven(table.tax, "printedTwice") : table.tax;
    return { ...table, tax, isComplete: meets || (agree && added.length > 0) };
  }
  if (!stated) {
    const isSpokenOf = paper.rows.some(
      (row) =>
        (namesTax(row) || RUN_TOGETHER_TAX.test(row.text)) &&
        !row.phrases.some((phrase) => hasRole(phrase, "taxId", "invoiceTitle", "itemName", "itemQuantity")),
    );
    const hidden = charged && unlabelledTax(figures, size(charged));
    const isItem = steps.some(({ entry, part }) => part === "item" && entry.figure === hidden);
    const tax =
      hidden && !isItem ? doubted(fieldOf([hidden], amountOf(sign * hidden.units, places)), "unclearLabel") : undefined;
    return {
      tax,
      taxes: table?.taxes ?? [],
      isComplete: !isSpokenOf && !table && !hidden && !hasUnknownCharge(account),
    };
  }
  const isZero = chosen.every((step) => size(step) === 0);
  let tax =
    added.length === 0 && !isZero && isBorneOut(noted, account, usualRates, places)
      ? proven(stated, "sumsAgree")
      : stated;
  if (table?.tax && meets) tax = doubted(tax, "evidenceDisagrees");
  const parts = chosen.length === 1 && sum(noted.map(size)) === size(chosen[0] as Step) ? noted : chosen;
  const bases = steps.filter(({ part }) => part === "net" || part === "subtotal");
  const taxes = parts.flatMap((step): TaxRow[] => {
    const { rate } = step.entry;
    const base = rate && bases.findLast((one) => fitsRate(size(one), size(step), rate.units / UNIT, places));
    const amount = parts.length === 1 ? tax : fieldOfSteps([step], proofs, places, sign);
    const net = base && fieldOfSteps([base], proofs, places, sign);
    return size(step) === 0 && !rate ? [] : [present({ rate: rateField(rate), net, amount })];
  });
  const isUnlabelled = chosen.some(({ entry }) => (entry.scores.tax ?? 0) < 0);
  if (isUnlabelled) tax = { ...tax, state: "likely", reason: "inferred" };
  // With several taxes and no rates, nothing shows which of them is the tax and which a fee.
  const hasKnownRate = (step: Step) =>
    step.entry.rate || bases.some((base) => usualRates.some((rate) => fitsRate(size(base), size(step), rate, places)));
  const charges = chosen.filter((step) => size(step) > 0);
  const isSplitKnown =
    charges.length < 2 || charges.every(hasKnownRate) || all.some((step) => size(step) === sum(charges.map(size)));
  return {
    tax,
    taxes,
    isComplete:
      !isUnlabelled &&
      !hasUnknownCharge(account) &&
      isSplitKnown &&
      (tax.state === "proven" || (isZero && tax.state === "likely")),
  };
}
