// The figures of one sale, in whole minor units so that they add up exactly.
import { sum } from "../../domain/statistics.ts";
import type { Random } from "../random.ts";
import type { Schema } from "../schema.ts";
import type { Habits } from "./habits.ts";

export interface SaleLine {
  /** In thousandths. */
  quantity: number;
  price: number;
  discount: number;
  discountPercent: number;
  /** As printed on the line. */
  total: number;
  rate: number;
  /** Another lot of the product on the line above. */
  isSameProduct: boolean;
  /** The deposit on the bottle above it. */
  isBottleDeposit: boolean;
}

export interface SaleTax {
  rate: number;
  net: number;
  amount: number;
}

export interface Sale {
  lines: SaleLine[];
  taxes: SaleTax[];
  isTaxIncluded: boolean;
  isRefund: boolean;
  isPriced: boolean;
  /** The printed total is not what the other figures come to. */
  hasWrongSums: boolean;
  subtotal: number;
  discount: number;
  service: number;
  tax: number;
  rounding: number;
  tip: number;
  total: number;
  deposit: number;
  /** Undefined when paid by card. */
  cash: number | undefined;
}

type Settings = Schema["sale"];

/** Half away from zero. The nudge keeps 1.005 from falling short in binary. */
export const nearest = (number: number) => Math.sign(number) * Math.round(Math.abs(number) + 1e-7) + 0;
const logUniform = (random: Random, [low, high]: [number, number]) => low * (high / low) ** random.next();

function sampleLines(settings: Settings, { random, country }: Habits, rates: number[], sign: number): SaleLine[] {
  const { chances } = settings;
  const [dollar, step] = country.money;
  const priceStep = step * random.pick([1, 1, 5, 10]);
  const endsInNine = step === 1 && priceStep === 10 && random.chance(0.6);
  const hasDiscounts = sign > 0 && random.chance(chances.itemDiscounts ?? 0);
  const hasSecondLots = random.chance(chances.secondLot ?? 0);
  const count = random.chance(0.5)
    ? random.integer(...settings.items)
    : Math.floor(logUniform(random, [settings.items[0], settings.items[1] + 1]));
  const lines: SaleLine[] = [];
  while (lines.length < count) {
    const above = lines.at(-1);
    const twin = hasSecondLots && random.chance(0.35) ? above : undefined;
    const isWeighed = !twin && random.chance(chances.weighed ?? 0);
    const isBottleDeposit = !!above && !!chances.weighed && !isWeighed && country.code === "DE" && random.chance(0.08);
    const [least, most] = settings.quantity;
    const pieces =
      least === 1 && most < 20 && random.chance(0.55) ? 1 : Math.floor(logUniform(random, [least, most + 1]));
    const quantity = isWeighed ? random.integer(80, 2600) : 1000 * (pieces > 30 ? pieces - (pieces % 10) : pieces);
    const steps = Math.ceil((logUniform(random, settings.price) * dollar) / priceStep);
    const price =
      twin?.price ?? (isBottleDeposit ? random.pick([25, 25, 15, 8]) : steps * priceStep - Number(endsInNine));
    const full = nearest((quantity * price) / 1000);
    const discountPercent = hasDiscounts && random.chance(0.4) ? random.pick([5, 10, 15, 20, 25, 30, 50]) : 0;
    const discount = nearest((full * discountPercent) / 100);
    const total = sign * (settings.discountsInTotals ? full - discount : full);
    const rate = twin?.rate ?? random.pick(rates);
    lines.push({ quantity, price, discount, discountPercent, total, rate, isSameProduct: !!twin, isBottleDeposit });
  }
  return lines;
}

function sampleRates({ random, country }: Habits): number[] {
  const [standard = 0] = country.rates;
  if (["US", "ID", "CN"].includes(country.code)) return [random.pick(country.rates)];
  if (country.code === "CA" || random.chance(0.45)) return [standard];
  return random
    .shuffled(country.rates)
    .slice(0, random.integer(1, country.rates.length))
    .concat(random.chance(0.7) ? standard : []);
}

/** Shares `base` among the rates as their lines share the subtotal. The last takes what rounding leaves. */
function taxesOn(base: number, byRate: Map<number, number>, isIncluded: boolean): SaleTax[] {
  const subtotal = sum([...byRate.values()]);
  let left = base;
  return [...byRate]
    .sort(([a], [b]) => b - a)
    .map(([rate, sum], index) => {
      const share = index === byRate.size - 1 ? left : nearest((base * sum) / subtotal);
      left -= share;
      const amount = nearest((share * rate) / (isIncluded ? 100 + rate : 100));
      return { rate, net: isIncluded ? share - amount : share, amount };
    });
}

export function sampleSale(settings: Settings, habits: Habits): Sale {
  const { random, country } = habits;
  const happens = (name: keyof Settings["chances"]) => random.chance(settings.chances[name] ?? 0);
  const isRefund = happens("refund");
  const lines = sampleLines(settings, habits, sampleRates(habits), isRefund ? -1 : 1);
  const byRate = new Map<number, number>();
  for (const { rate, total, discount } of lines) {
    byRate.set(rate, (byRate.get(rate) ?? 0) + total - (settings.discountsInTotals ? 0 : discount));
  }
  const subtotal = sum([...byRate.values()]);
  const share = (name: keyof Settings["chances"], percents: number[]) =>
    !isRefund && happens(name) ? nearest((subtotal * random.pick(percents)) / 100) : 0;
  const discount = share("discount", [2, 3, 5, 10, 15, 20]);
  const service = share("service", [5, 7.5, 10, 10, 12.5]);
  const base = subtotal - discount + service;
  const isTaxIncluded = random.chance(settings.taxIncluded ?? country.taxIncluded);
  const taxes = happens("untaxed") ? [] : taxesOn(base, byRate, isTaxIncluded);
  if (country.code === "CA" && !isTaxIncluded && taxes.length > 0 && random.chance(0.6)) {
    taxes.push({ rate: 7, net: base, amount: nearest(base * 0.07) });
  }
  const tax = sum(taxes.map(({ amount }) => amount));
  const charged = isTaxIncluded ? base : base + tax;
  const [dollar, , coin] = country.money;
  const isRounded = !isRefund && country.code !== "US" && (happens("rounding") || habits.isIn(["MY"]));
  const rounding = isRounded ? nearest(charged / coin) * coin - charged : 0;
  const tip = habits.isIn(["US", "CA", "GB", "de"]) ? share("tip", [10, 15, 18, 20]) : 0;
  const hasWrongSums = happens("wrongSums");
  const total = charged + rounding + tip + (hasWrongSums ? random.integer(2, 9) * random.pick([1, 10, 100]) : 0);
  const note = 10 ** Math.round(Math.log10(dollar)) * random.pick([1, 5, 10, 20, 50, 100]);
  const cash = !isRefund && happens("cash") ? (random.chance(0.2) ? total : Math.ceil(total / note) * note) : undefined;
  const deposit = share("deposit", [20, 30, 50]);
  return {
    lines,
    taxes,
    isTaxIncluded,
    isRefund,
    isPriced: !happens("unpriced"),
    hasWrongSums,
    subtotal,
    discount,
    service,
    tax,
    rounding,
    tip,
    total,
    deposit,
    cash,
  };
}
