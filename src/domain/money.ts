// Exact decimals, held as strings in normal form: an optional minus, digits, and a point with no grouping.
import Big from "big.js";

export type Amount = string;

export function isAmount(text: string): boolean {
  return /^-?\d+(\.\d+)?$/.test(text);
}

export function decimalPlaces(amount: Amount): number {
  const point = amount.indexOf(".");
  return point < 0 ? 0 : amount.length - point - 1;
}

/** Rounds half away from zero, as tills and tax offices do, and pads with zeros. */
export function round(amount: Amount | Big, places: number): Amount {
  return new Big(amount).round(places, Big.roundHalfUp).toFixed(places);
}

/** Keeps as many decimals as the longest term: 1.50 and 2 make 3.50. */
export function sum(amounts: Iterable<Amount>): Amount {
  let total = new Big(0);
  let places = 0;
  for (const amount of amounts) {
    total = total.plus(amount);
    places = Math.max(places, decimalPlaces(amount));
  }
  return round(total, places);
}

export function negate(amount: Amount): Amount {
  return round(new Big(amount).neg(), decimalPlaces(amount));
}

export function subtract(from: Amount, amount: Amount): Amount {
  return sum([from, negate(amount)]);
}

export function absolute(amount: Amount): Amount {
  return amount.replace("-", "");
}

/** Exact, unless `places` is given. */
export function multiply(a: Amount, b: Amount, places = decimalPlaces(a) + decimalPlaces(b)): Amount {
  return round(new Big(a).times(b), places);
}

export function divide(dividend: Amount, divisor: Amount, places: number): Amount {
  return round(new Big(dividend).div(divisor), places);
}

export function compare(a: Amount, b: Amount): -1 | 0 | 1 {
  return new Big(a).cmp(b);
}

export function equal(a: Amount, b: Amount): boolean {
  return compare(a, b) === 0;
}

export function isZero(amount: Amount): boolean {
  return !/[1-9]/.test(amount);
}

export function isNegative(amount: Amount): boolean {
  return amount.startsWith("-") && !isZero(amount);
}

export function isWithin(a: Amount, b: Amount, tolerance: Amount): boolean {
  return new Big(a).minus(b).abs().lte(tolerance);
}

/** The tax to add to `net` at `rate` percent. */
export function taxOnNet(net: Amount, rate: Amount, places: number): Amount {
  return divide(multiply(net, rate), "100", places);
}

/** The tax contained in `gross` at `rate` percent. */
export function taxInGross(gross: Amount, rate: Amount, places: number): Amount {
  return divide(multiply(gross, rate), sum(["100", rate]), places);
}

// From ISO 4217, which `Intl` departs from for some currencies and between versions.
const NO_DECIMALS = new Set("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split(" "));
const THREE_DECIMALS = new Set("BHD IQD JOD KWD LYD OMR TND".split(" "));

/** How many decimals the currency has; two when it is unknown. */
export function minorUnits(currency = ""): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

export function roundToCurrency(amount: Amount, currency?: string): Amount {
  return round(amount, minorUnits(currency));
}

/** The amount as a whole number of its last decimal place: 12.3 at two places is 1230. */
export function toMinor(amount: Amount, places: number): bigint {
  return BigInt(round(amount, places).replace(".", ""));
}

export function fromMinor(units: bigint | number, places: number): Amount {
  return new Big(`${units}e-${places}`).toFixed(places);
}

/**
 * Shares `total` out in proportion to `weights` so that the shares sum to it exactly, the odd cents going to the
 * largest remainders. Weights may be negative; weights that sum to zero count as equal.
 */
export function allocate(total: Amount, weights: readonly Amount[], places: number): Amount[] {
  if (weights.length === 0) return [];
  const weightSum = sum(weights);
  const sign = isNegative(weightSum) ? -1n : 1n;
  const parts = weights.map((weight) => (isZero(weightSum) ? 1n : sign * toMinor(weight, decimalPlaces(weightSum))));
  const whole = parts.reduce((a, b) => a + b);
  // Sharing the magnitude makes a refund mirror its purchase.
  const units = toMinor(absolute(total), places);
  const shares = parts.map((part) => {
    const remainder = (((units * part) % whole) + whole) % whole;
    return { units: (units * part - remainder) / whole, remainder };
  });
  const left = Number(shares.reduce((rest, share) => rest - share.units, units));
  for (const share of shares.toSorted((a, b) => Number(b.remainder - a.remainder)).slice(0, left)) share.units += 1n;
  return shares.map((share) => fromMinor(isNegative(total) ? -share.units : share.units, places));
}

/** A field's value, where that is an amount. */
export const amountIn = (field: { value: string } | undefined): Amount | undefined =>
  field && isAmount(field.value) ? field.value : undefined;
