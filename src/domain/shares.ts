// How a document's total and tax fall on categories and tax rates, to the cent.
import type { Fields, Item, TaxRow } from "./document.ts";
import {
  type Amount,
  absolute,
  allocate,
  amountIn,
  compare,
  decimalPlaces,
  divide,
  equal,
  fromMinor,
  isNegative,
  isWithin,
  isZero,
  minorUnits,
  multiply,
  negate,
  round,
  subtract,
  sum,
} from "./money.ts";
import type { Row, Share, Split } from "./stored.ts";

interface Booked {
  fields: Fields;
  items: Row<Item>[];
  taxes: Row<TaxRow>[];
  split: Split | null;
  categoryId: number | null;
}

/** All that was charged at one rate. */
interface Band {
  rate: Amount | null;
  gross: Amount;
  tax: Amount;
}

/** Cash rounding moves a total by up to this many of its last place, and is no untaxed purchase. */
const ROUNDING_UNITS = 5;

const plainRate = (rate?: Amount) => (rate === undefined ? null : String(Number(rate)));

export function computeShares(document: Booked): Share[] {
  const total = amountIn(document.fields.total);
  if (!total) return [];
  const figures = [total, amountIn(document.fields.tax) ?? "0"];
  const places = Math.max(minorUnits(document.fields.currency?.value), ...figures.map(significantPlaces));
  const bands = bandsOf(document, round(total, places), places);
  const owners = [...(document.split?.parts ?? []), { categoryId: document.categoryId, isPrivate: false }];
  const grosses = divideBands(document, bands, places);
  const taxes = bands.map((band, b) => allocate(band.tax, grosses[b] ?? [], places));
  const shares = owners.flatMap(({ categoryId, isPrivate }, o) =>
    bands.map(({ rate }, b) => {
      const [gross, tax] = [grosses[b]?.[o] ?? "0", taxes[b]?.[o] ?? "0"];
      return { categoryId, isPrivate, rate, net: subtract(gross, tax), tax, gross };
    }),
  );
  const borne = shares.filter(({ gross, tax }) => !isZero(gross) || !isZero(tax));
  return borne.length > 0 ? borne : shares.slice(-1);
}

function significantPlaces(amount: Amount): number {
  return decimalPlaces(amount.includes(".") ? amount.replace(/0+$/, "") : amount);
}

function bandsOf({ fields, taxes }: Booked, total: Amount, places: number): Band[] {
  // A refund often prints its tax without the minus.
  const signed = (amount: Amount) => round(isNegative(total) ? negate(absolute(amount)) : amount, places);
  const rows = taxes.flatMap(({ cells }) => {
    const [rate, net, amount] = [cells.rate, cells.net, cells.amount].map(amountIn);
    return amount ? [{ rate, net: net && signed(net), tax: signed(amount) }] : [];
  });
  const rowTax = sum(rows.map((row) => row.tax));
  const tax = signed(fields.tax ? (amountIn(fields.tax) ?? "0") : rowTax);
  const tip = signed(amountIn(fields.tip) ?? "0");
  const hasTip = !isZero(tip) && !isZero(tax) && compare(absolute(tip), absolute(total)) < 0;
  const whole = (rate: Amount | null): Band[] =>
    hasTip ? [{ rate, gross: subtract(total, tip), tax }, untaxed(tip, places)] : [{ rate, gross: total, tax }];

  const onlyRate = taxes.length === 1 ? plainRate(amountIn(taxes[0]?.cells.rate)) : null;
  if (rows.length === 0 || !equal(rowTax, tax)) return whole(onlyRate);
  const [first] = rows;
  if (rows.length === 1 && !first?.net) return whole(plainRate(first?.rate));

  let slack = fromMinor(ROUNDING_UNITS, places);
  const bands = rows.map(({ rate, net, tax }) => {
    const isDerived = !net && rate !== undefined && !isZero(rate);
    // A tax that was rounded to the cent gives its net only to within half a cent over the rate.
    if (isDerived) slack = sum([slack, divide(fromMinor(50, places), absolute(rate), places)]);
    const base = isDerived ? divide(multiply(tax, "100"), rate, places) : (net ?? "0");
    return { rate: plainRate(rate), gross: sum([base, tax]), tax };
  });
  const taxed = hasTip ? subtract(total, tip) : total;
  const rest = subtract(taxed, sum(bands.map((band) => band.gross)));
  if (isWithin(rest, "0", slack)) {
    const largest = bands.reduce((a, b) => (compare(absolute(a.gross), absolute(b.gross)) < 0 ? b : a));
    largest.gross = sum([largest.gross, rest]);
    return hasTip ? [...bands, untaxed(tip, places)] : bands;
  }
  const isEveryNetKnown = rows.every(({ rate, net, tax }) => net || isZero(tax) || (rate && !isZero(rate)));
  if (isEveryNetKnown && isNegative(rest) === isNegative(total)) {
    return [...bands, untaxed(hasTip ? sum([rest, tip]) : rest, places)];
  }
  return whole(stackedRate(bands, slack));
}

function untaxed(gross: Amount, places: number): Band {
  return { rate: null, gross, tax: round("0", places) };
}

/** Two taxes on one net, as in Canada, are booked as one at the sum of their rates. */
function stackedRate(bands: Band[], slack: Amount): Amount | null {
  const nets = bands.map(({ gross, tax }) => subtract(gross, tax));
  const rates = bands.flatMap(({ rate }) => rate ?? []);
  const isOneNet = nets.every((net) => isWithin(net, nets[0] ?? net, slack));
  return isOneNet && rates.length === bands.length ? plainRate(sum(rates)) : null;
}

/** For each band, the gross of each part and lastly of what they leave over. */
function divideBands({ split, items }: Booked, bands: Band[], places: number): Amount[][] {
  if (!split) return bands.map(({ gross }) => [gross]);
  if (split.method === "item")
    return bands.map((band) => allocate(band.gross, itemWeights(split, items, band, bands), places));
  const total = sum(bands.map(({ gross }) => gross));
  const asked = split.parts.map(({ value }) => absolute(value ?? "0"));
  const left = subtract(split.method === "percent" ? "100" : absolute(total), sum(asked));
  // Parts that ask for more than there is, as after the total is corrected, shrink in proportion.
  const wanted = allocate(total, [...asked, isNegative(left) ? "0" : left], places);
  let remaining = bands.map(({ gross }) => gross);
  const byOwner = wanted.map((gross, owner) => {
    const taken = owner === wanted.length - 1 ? remaining : allocate(gross, remaining, places);
    remaining = remaining.map((amount, b) => subtract(amount, taken[b] ?? "0"));
    return taken;
  });
  return bands.map((_, b) => byOwner.map((taken) => taken[b] ?? "0"));
}

function itemWeights({ parts }: Split, items: Row<Item>[], band: Band, bands: Band[]): Amount[] {
  const rateOf = ({ cells }: Row<Item>) => plainRate(amountIn(cells.taxRate));
  const atRate = items.filter((item) => band.rate !== null && rateOf(item) === band.rate);
  const unplaced = items.filter((item) => !bands.some(({ rate }) => rate !== null && rate === rateOf(item)));
  const bearers = [atRate, unplaced].find((group) => group.length > 0) ?? items;
  const weigh = (owner: number) =>
    sum(
      bearers
        .filter(({ id }) => parts.findIndex((part) => part.items.includes(id)) === owner)
        .map(({ cells }) => amountIn(cells.total) ?? "0"),
    );
  const weights = [...parts.map((_, owner) => weigh(owner)), weigh(-1)];
  return isZero(sum(weights)) ? [...parts.map(() => "0"), "1"] : weights;
}
