// The sums that a money document should satisfy. The reader, the library and the desk's live sums all use these.
import type { Check, FieldName, ItemFieldName, TaxFieldName } from "./document.ts";
import {
  type Amount,
  absolute,
  amountIn,
  compare,
  decimalPlaces,
  fromMinor,
  isNegative,
  isWithin,
  isZero,
  multiply,
  negate,
  subtract,
  sum,
  taxOnNet,
} from "./money.ts";

type Values<Name extends string> = Partial<Record<Name, { value: string }>>;

/** A `Reading` is one, and so is any draft with a `value` in each field. Values that are not amounts count as absent. */
export interface Figures {
  fields: Values<FieldName>;
  taxes: readonly Values<TaxFieldName>[];
  items: readonly Values<ItemFieldName>[];
}

export const CHECK_NAMES = [
  "quantityTimesPrice",
  "itemsSumToSubtotal",
  "itemsSumToTotal",
  "subtotalAddsUpToTotal",
  "taxFitsRate",
  "taxRowsSumToTax",
  "taxRowsSumToTotal",
  "cashLessChangeIsTotal",
] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

export interface SumCheck extends Check {
  name: CheckName;
  /** Which item or tax row, for a check of one row. */
  row?: number;
  /** What the other figures come to, and the figure that should equal it. */
  computed: Amount;
  stated: Amount;
}

/** Paper allows several ways to add up; the one nearest to the stated figure is taken as meant. */
function nearest(name: CheckName, ways: Amount[], stated: Amount, tolerance = "0"): SumCheck {
  const gap = (way: Amount) => absolute(subtract(way, stated));
  const computed = ways.reduce((best, way) => (compare(gap(way), gap(best)) < 0 ? way : best));
  return { name, passed: isWithin(computed, stated, tolerance), computed, stated };
}

const lastPlace = (amount: Amount, units = 1) => fromMinor(units, decimalPlaces(amount));

/** A discount is held as a positive figure or a negative one; either way it brings `amount` towards zero. */
function lessDiscount(amount: Amount, discount: Amount): Amount {
  return isNegative(amount) ? sum([amount, absolute(discount)]) : subtract(amount, absolute(discount));
}

function checkItem(item: Values<ItemFieldName>, row: number): SumCheck[] {
  const [quantity, price, total] = [item.quantity, item.unitPrice, item.total].map(amountIn);
  if (!quantity || !price || !total) return [];
  const places = decimalPlaces(total);
  const product = absolute(multiply(quantity, price, places));
  const full = isNegative(total) ? negate(product) : product;
  const [discount, rate] = [item.discount, item.taxRate].map(amountIn);
  const ways = discount ? [full, lessDiscount(full, discount)] : [full];
  if (rate) ways.push(...ways.map((net) => sum([net, taxOnNet(net, rate, places)])));
  return [{ ...nearest("quantityTimesPrice", ways, total, lastPlace(total)), row }];
}

/** The items' totals as printed, then less their own discounts, which some tills have already taken off. */
function itemSums(items: Figures["items"]): Amount[] {
  const totals = items.flatMap((item) => amountIn(item.total) ?? []);
  if (totals.length === 0) return [];
  const discounts = items.flatMap((item) => amountIn(item.discount) ?? []).map(absolute);
  return [sum(totals), lessDiscount(sum(totals), sum(discounts))];
}

/** What `base` can come to: tax, discount, service and rounding may each be in it already. */
function waysToTotal(base: Amount, fields: Figures["fields"]): Amount[] {
  const discount = amountIn(fields.discount);
  let ways = discount ? [lessDiscount(base, discount), base] : [base];
  for (const extra of [fields.tax, fields.service, fields.tip, fields.rounding].map(amountIn)) {
    if (extra) ways = [...ways.map((way) => sum([way, extra])), ...ways];
  }
  return ways;
}

function checkTotal({ fields, items }: Figures): SumCheck[] {
  const [subtotal, total, tax, discount] = [fields.subtotal, fields.total, fields.tax, fields.discount].map(amountIn);
  const sums = itemSums(items);
  const checks: SumCheck[] = [];
  if (subtotal && sums.length > 0) {
    const ways = discount ? [...sums, ...sums.map((way) => lessDiscount(way, discount))] : sums;
    const netWays = tax ? ways.map((way) => subtract(way, tax)) : [];
    checks.push(nearest("itemsSumToSubtotal", [...ways, ...netWays], subtotal));
  }
  if (!total) return checks;
  const ways = (subtotal ? [subtotal] : sums).flatMap((base) => waysToTotal(base, fields));
  if (ways.length > 0) checks.push(nearest(subtotal ? "subtotalAddsUpToTotal" : "itemsSumToTotal", ways, total));
  return checks;
}

function checkTaxes({ fields, taxes, items }: Figures): SumCheck[] {
  const checks = taxes.flatMap((taxRow, row): SumCheck[] => {
    const [rate, net, amount] = [taxRow.rate, taxRow.net, taxRow.amount].map(amountIn);
    if (!rate || !net || !amount) return [];
    // Tills that round the tax of each line drift by up to half a cent a line.
    const tolerance = lastPlace(amount, 1 + Math.ceil(items.length / 2));
    return [{ ...nearest("taxFitsRate", [taxOnNet(net, rate, decimalPlaces(amount))], amount, tolerance), row }];
  });
  const amounts = taxes.flatMap((row) => amountIn(row.amount) ?? []);
  const tax = amountIn(fields.tax);
  if (tax && amounts.length > 0) checks.push(nearest("taxRowsSumToTax", [sum(amounts)], tax));
  const nets = taxes.flatMap((row) => amountIn(row.net) ?? []);
  const total = amountIn(fields.total);
  if (total && nets.length > 0 && nets.length === taxes.length) {
    const ways = waysToTotal(sum([...nets, ...amounts]), { tip: fields.tip, rounding: fields.rounding });
    const check = nearest("taxRowsSumToTotal", ways, total, lastPlace(total));
    // Untaxed goods have no row and two taxes can share one net, so a gap here shows no fault.
    if (check.passed) checks.push(check);
  }
  return checks;
}

function checkCash({ fields }: Figures): SumCheck[] {
  const [tendered, change, total] = [fields.tendered, fields.change, fields.total].map(amountIn);
  if (!tendered || !change || !total || isZero(tendered)) return [];
  return [nearest("cashLessChangeIsTotal", [subtract(absolute(tendered), absolute(change))], absolute(total))];
}

/** Every check for which the figures are there. */
export function checkSums(figures: Figures): SumCheck[] {
  return [...figures.items.flatMap(checkItem), ...checkTotal(figures), ...checkTaxes(figures), ...checkCash(figures)];
}
