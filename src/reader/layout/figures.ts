// Hints from arithmetic, which a small network cannot do for itself. The proof stage does it properly.
import { amountReadings } from "../../domain/amounts.ts";
import type { TokenRow } from "./surroundings.ts";

export const FIGURE_HINTS = 11;
const NO_HINTS: number[] = Array(FIGURE_HINTS).fill(0);
/** A row with more figures than this would show products by chance. */
const MOST_FACTORS = 10;

interface Figure {
  /** Both readings of `1.234`, with no sign. */
  values: number[];
  isMoney: boolean;
  isNegative: boolean;
  part?: "product" | "factor";
  isRunningSum?: boolean;
}

function figureOf(text: string): Figure | undefined {
  const readings =
    text.length < 16 && /\d/.test(text) ? amountReadings(text.replace(/^[x@*]|[A-Zx*:]$/, "")) : undefined;
  if (!readings) return undefined;
  const values = [...new Set(Object.values(readings).map((value) => Math.abs(Number(value))))].sort((a, b) => b - a);
  return { values, isMoney: /\d?[.,]\d{2,3}\D*$/.test(text), isNegative: readings["."].startsWith("-") };
}

const isClose = (a: number, b: number) => Math.abs(a - b) < 0.011;

function markProducts(figures: Figure[], products: Figure[]): void {
  if (figures.length > MOST_FACTORS) return;
  for (const product of products.filter(({ values }) => values[0])) {
    for (const [index, a] of figures.entries()) {
      for (const b of figures.slice(0, index)) {
        if (a === product || b === product) continue;
        if (!a.values.some((x) => b.values.some((y) => isClose(x * y, product.values[0] ?? 0)))) continue;
        product.part = "product";
        a.part ??= "factor";
        b.part ??= "factor";
      }
    }
  }
}

/** For each token of the rows. */
export function figureHints(rows: TokenRow[]): number[][] {
  const byRow = rows.map(({ tokens }) => tokens.map(({ text }) => figureOf(text)));
  const present = byRow.map((figures) => figures.filter((figure) => figure !== undefined));
  const counts = new Map<number, number>();
  const [column, sumsAbove]: [Figure[], number[]] = [[], []];
  let hasSummed = false;
  const isPastSum = present.map((figures, at) => {
    markProducts(
      [...(present[at - 1] ?? []).slice(-3), ...figures, ...(present[at + 1] ?? []).slice(0, 3)].slice(0, MOST_FACTORS),
      figures.slice(-4),
    );
    for (const { values, isMoney } of figures)
      if (isMoney) counts.set(values[0] ?? 0, (counts.get(values[0] ?? 0) ?? 0) + 1);
    const last = figures.findLast(({ isMoney }) => isMoney);
    if (last) {
      const value = last.values[0] ?? 0;
      last.isRunningSum = value > 0 && sumsAbove.slice(0, -1).some((sum) => isClose(sum, value));
      hasSummed ||= last.isRunningSum;
      sumsAbove.push(0);
      for (const start of sumsAbove.keys())
        sumsAbove[start] = (sumsAbove[start] ?? 0) + (last.isNegative ? -value : value);
      column.push(last);
    }
    return hasSummed;
  });
  const largest = Math.max(0.01, ...counts.keys());
  return byRow.flatMap((figures, at) => {
    const rowHints = [
      Number(isPastSum[at]),
      Math.min(3, present[at]?.filter(({ isMoney }) => isMoney).length ?? 0) / 2,
    ];
    return figures.map((figure) => {
      if (!figure) return [...rowHints, ...NO_HINTS.slice(rowHints.length)];
      const value = figure.values[0] ?? 0;
      const own = [
        figure.isMoney,
        figure.isNegative,
        value === 0,
        figure.part === "product",
        figure.part === "factor",
        !!figure.isRunningSum,
        column.includes(figure),
      ];
      return [
        ...rowHints,
        ...own.map(Number),
        figure.isMoney ? value / largest : 0,
        Math.min(4, counts.get(value) ?? 0) / 2,
      ];
    });
  });
}
