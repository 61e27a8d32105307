// Which of the figures round an item's amount are its quantity and its unit price.

import { decimalPlaces } from "../../domain/money.ts";
import { maxBy } from "../../domain/statistics.ts";
import { textOf } from "../text/print.ts";
import { type Figure, hasCurrencyMark, hasTimesBefore, UNIT } from "./figures.ts";

export interface Factors {
  quantity?: Figure;
  price?: Figure;
  /** They multiply to the amount. */
  isProduct?: boolean;
}

const TIMES_AFTER = /^\s?(?:\p{L}{1,5}\.?\s?)?[xX×*@](?!\p{L}{2})/u;
const MEASURE_AFTER = /^\s?(?:kg|lbs?|l|ltr?|lit(?:er|re)s?|g|gal(?:lon)?s?)\b/i;
const FUEL = /diesel|unleaded|petrol|fuel|benzin|super|gasoil|gazole|regular|\b(?:E10|RON|SP) ?\d*\b/i;
const MAX_COUNT = 999;

export const isCount = ({ units, isInWord, form }: Figure): boolean =>
  units % UNIT === 0 &&
  units !== 0 &&
  Math.abs(units) <= MAX_COUNT * UNIT &&
  !isInWord &&
  (form === "number" || form === "money");

export const hasTimesAfter = ({ row, end }: Figure): boolean => TIMES_AFTER.test(row.text.slice(end));

const isMeasured = ({ row, end }: Figure) => MEASURE_AFTER.test(row.text.slice(end));

export const standsAlone = (figure: Figure): boolean =>
  figure.row.segments.some(
    ({ start, end }) => start <= figure.start && start >= figure.start - 1 && end <= figure.end + 2,
  );

/** First in its row, but for a speck or a mark in the margin. */
export const leads = ({ row, start }: Figure): boolean => /^(?:[\s*([]*|\D{1,2}\t)$/.test(row.text.slice(0, start));

/** A weight such as `1.000` may have been read as a thousand. */
function readingsOf(figure: Figure): Figure[] {
  if (
    !(isMeasured(figure) ? /^\d+[.,]\d{3}$/ : /^\d[.,]\d{3}$/).test(textOf(figure)) ||
    decimalPlaces(figure.value) > 0
  )
    return [figure];
  return [figure, { ...figure, value: textOf(figure).replace(",", "."), units: figure.units / 1000, form: "number" }];
}

function likelihood(quantity: Figure, price: Figure): number {
  const isMarked = hasTimesAfter(quantity) || hasTimesBefore(price) || standsAlone(quantity) || leads(quantity);
  const isWhole = quantity.units % UNIT === 0;

  const isFuel =
    price.units > UNIT && (isMeasured(quantity) || hasTimesAfter(quantity) || FUEL.test(quantity.row.text));
  return (
    2 * Number(price.form === "money") -
    Number(quantity.form === "money") +
    Number(isWhole) +
    Number(isMarked) -
    Number(quantity.isInWord) -
    Number(textOf(price) === "1") -
    3 * Number(Math.abs(quantity.units) > MAX_COUNT * UNIT) +
    3 * Number(isMeasured(quantity)) +
    Number(hasCurrencyMark(price)) +
    // Fuel is priced to a tenth of a cent, so there the decimals do not tell a quantity from a price.
    3 * Number(!isWhole && decimalPlaces(price.value) === 3 && decimalPlaces(quantity.value) === 2 && isFuel) +
    0.3 * Number(quantity.row.index < price.row.index || quantity.start < price.start) +
    quantity.start / 1000
  );
}

/** The two figures whose product is the amount. */
export function productIn(figures: Figure[], total: number, places: number): Factors | undefined {
  const plain = figures
    .filter(({ form }) => form === "money" || form === "number")
    .slice(-8)
    .flatMap(readingsOf);
  const pairs = plain.flatMap((quantity) =>
    plain.flatMap((price) => {
      const gap = Math.abs(Math.abs(Number(quantity.value) * Number(price.value) * UNIT) - Math.abs(total));
      const isExact = quantity.units % UNIT === 0 && decimalPlaces(price.value) <= places;
      const isPrice =
        price.form === "money" || /[.,]/.test(textOf(price)) || standsAlone(price) || hasTimesBefore(price);
      const isOther = price.row !== quantity.row || price.start !== quantity.start;
      return isOther &&
        isPrice &&
        (total !== 0 || (price.units === 0 && isCount(quantity))) &&
        gap <= (isExact ? 0.5 : UNIT / 10 ** places)
        ? [{ quantity, price, isProduct: true }]
        : [];
    }),
  );
  return maxBy(pairs, ({ quantity, price }) => likelihood(quantity, price));
}

export function factorsIn(figures: Figure[], total: number, places: number): Factors {
  const product = productIn(figures, total, places);
  if (product) return product;
  const isWeight = (one: Figure) =>
    one.form === "number" && decimalPlaces(one.value) === 3 && (leads(one) || standsAlone(one));
  const counts = figures.filter(
    (one) => isCount(one) || isWeight(one) || (one.form === "number" && hasTimesAfter(one) && leads(one)),
  );
  const quantity =
    counts.findLast((one) => standsAlone(one) && !leads(one) && one.form === "number") ??
    counts.find((one) => leads(one) && (one.form === "number" || one.units < 100 * UNIT)) ??
    counts.find((one) => hasTimesBefore(one) && one.form === "number") ??
    counts.find((one) => /^ ?[xX×](?:\s|$)/.test(one.row.text.slice(one.end)));
  const price = figures.findLast(
    (one) =>
      one !== quantity &&
      one.form === "money" &&
      (standsAlone(one) || hasTimesBefore(one)) &&
      (one.units !== 0 || total === 0),
  );
  // A number that is joined to a word is part of the name: 40x50.
  return {
    quantity: quantity && /\d[xX×]$/.test(quantity.row.text.slice(0, quantity.start)) ? undefined : quantity,
    price,
  };
}
