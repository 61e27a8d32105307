// From a purchase as printed to what the books get. Every format writes from this, so all agree to the cent.
import { crc32 } from "node:zlib";
import type { Business } from "../domain/document.ts";
import type { HomeSource, Payment } from "../domain/exports.ts";
import { countryOfTaxId } from "../domain/identifiers.ts";
import { allocate, divide, equal, isZero, minorUnits, multiply, subtract, sum } from "../domain/money.ts";
import type { Purchase, PurchaseShare } from "./purchases.ts";
import { inputTaxRule, type Settings } from "./settings.ts";

export interface Books {
  business: Business;
  settings: Settings;
  /** What one unit of the currency was worth at home, as typed for that month. */
  monthlyRate(currency: string, month: string): string | undefined;
}

export interface HomeAmount {
  currency: string;
  total: string;
  source: HomeSource;
}

/** Its `tax` is only what is claimed as input tax, and it has a `rate` only then or where that rate is 0. */
export interface Line extends PurchaseShare {
  /** What the bank paid beyond the printed total. */
  extra?: "tip" | "fee";
}

export interface Booking {
  purchase: Purchase & { date: string; total: string };
  payment: Payment;
  home?: HomeAmount;
  isUnconverted: boolean;
  hasForeignTax: boolean;
  /** These three are in the home currency when the home amount is known, and otherwise as printed. */
  currency: string | null;
  total: string;
  lines: Line[];
}

function homeAmountOf({ currency, total, date, bank, typedHome }: Purchase, books: Books): HomeAmount | undefined {
  const home = books.business.currency ?? bank?.currency;
  if (!home || !currency || !total || currency === home) return undefined;
  if (typedHome?.currency === home) return { ...typedHome, source: "typed" };
  if (bank?.currency === home) return { currency: home, total: bank.paid, source: "bank" };
  const rate = date && books.monthlyRate(currency, date.slice(0, 7));
  return rate ? { currency: home, total: multiply(total, rate, minorUnits(home)), source: "rate" } : undefined;
}

/** An invoice stays a bill when a bank line pays it, since the books' own bank feed settles it. */
function paymentOf({ paidFrom, kind, paymentMethod, bank }: Purchase): Payment {
  if (paidFrom) return paidFrom.kind;
  if (paymentMethod === "card" || (paymentMethod === "cash" && !bank)) return paymentMethod;
  if (kind === "invoice") return "unpaid";
  return bank ? "bank" : "paid";
}

function isFromAbroad({ currency, taxId }: Purchase, business: Business): boolean {
  if (currency && business.currency && currency !== business.currency) return true;
  const country = business.country && taxId ? countryOfTaxId(taxId) : undefined;
  return country !== undefined && country !== business.country;
}

function asCost(share: PurchaseShare): Line {
  return { ...share, rate: null, net: share.gross, tax: "0" };
}

function converted(lines: Line[], home: HomeAmount): Line[] {
  const places = minorUnits(home.currency);
  const weights = lines.map((line) => line.gross);
  const grosses = allocate(home.total, weights, places);
  return lines.map((line, index) => {
    const gross = grosses[index] ?? "0";
    const tax = isZero(line.gross) ? "0" : divide(multiply(line.tax, gross), line.gross, places);
    return { ...line, gross, tax, net: subtract(gross, tax) };
  });
}

const PLAIN_LINE = { rate: null, tax: "0", isPrivate: false, category: null, account: null, taxCode: null };

function extraLine({ bank, total, currency, shares }: Booking["purchase"]): Line | undefined {
  if (!bank?.difference || (bank.currency && currency && bank.currency !== currency)) return undefined;
  if (equal(bank.paid, total)) return undefined;
  const gross = subtract(bank.paid, total);
  // A tip belongs with the meal, and a fee with the bank's charges.
  const meal = bank.difference === "tip" ? (shares.find((share) => !share.isPrivate) ?? shares[0]) : undefined;
  return { ...PLAIN_LINE, ...meal, rate: null, taxCode: null, tax: "0", net: gross, gross, extra: bank.difference };
}

export function bookingOf(purchase: Booking["purchase"], books: Books): Booking {
  const { business } = books;
  const rule = inputTaxRule(books.settings, business);
  const isAbroad = rule === "home" && isFromAbroad(purchase, business);
  const isClaimed = rule !== "none" && !isAbroad;
  let lines = purchase.shares.map((share): Line => (isClaimed && !share.isPrivate ? share : asCost(share)));
  if (lines.length === 0) lines.push({ ...PLAIN_LINE, net: purchase.total, gross: purchase.total });
  const extra = extraLine(purchase);
  if (extra) lines.push(extra);
  const paid = extra ? sum([purchase.total, extra.gross]) : purchase.total;
  const home = homeAmountOf({ ...purchase, total: paid }, books);
  if (home) lines = converted(lines, home);
  const currency = home?.currency ?? purchase.currency ?? business.currency ?? null;
  return {
    purchase,
    payment: paymentOf(purchase),
    home,
    isUnconverted: business.currency !== undefined && currency !== business.currency,
    hasForeignTax: isAbroad && purchase.shares.some((share) => !isZero(share.tax)),
    currency,
    total: home?.total ?? paid,
    lines,
  };
}

/** Changes when anything that the books were told changes. */
export function fingerprintOf({ purchase, payment, currency, lines }: Booking): number {
  let text = `${purchase.date}|${purchase.supplier}|${purchase.number}|${currency}|${payment}|${purchase.total}`;
  for (const line of lines) {
    text += `|${line.gross}|${line.tax}|${line.rate}|${line.isPrivate}|${line.category}|${line.account}|${line.taxCode}`;
  }
  return crc32(text);
}
