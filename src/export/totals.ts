// The control totals that an import is checked against.
import Big from "big.js";
import type { ExportPreview, Sums } from "../domain/exports.ts";
import { decimalPlaces, minorUnits, subtract, sum } from "../domain/money.ts";
import type { Booking } from "./booking.ts";

class Running {
  #tax = new Big(0);
  #gross = new Big(0);
  #places: number;

  constructor(currency: string | null) {
    this.#places = minorUnits(currency ?? undefined);
  }

  add({ tax, gross }: Pick<Sums, "tax" | "gross">): void {
    this.#tax = this.#tax.plus(tax);
    this.#gross = this.#gross.plus(gross);
    this.#places = Math.max(this.#places, decimalPlaces(tax), decimalPlaces(gross));
  }

  sums(): Sums {
    const [tax, gross] = [this.#tax.toFixed(this.#places), this.#gross.toFixed(this.#places)];
    return { net: subtract(gross, tax), tax, gross };
  }
}

function running(sums: Map<string | null, Running>, key: string | null, currency: string | null): Running {
  const found = sums.get(key);
  if (found) return found;
  const fresh = new Running(currency);
  sums.set(key, fresh);
  return fresh;
}

export class ControlTotals {
  readonly #printed = new Map<string | null, { count: number; rates: Map<string | null, Running> }>();
  readonly #booked = new Map<string | null, Running>();

  add({ purchase: { currency, shares, total }, ...booking }: Booking): void {
    const printed = this.#printed.get(currency) ?? { count: 0, rates: new Map() };
    this.#printed.set(currency, printed);
    printed.count++;
    for (const share of shares) running(printed.rates, share.rate && String(Number(share.rate)), currency).add(share);
    if (shares.length === 0) running(printed.rates, null, currency).add({ tax: "0", gross: total });
    for (const line of booking.lines) running(this.#booked, booking.currency, booking.currency).add(line);
  }

  result(): Pick<ExportPreview, "totals" | "booked"> {
    const totals = [...this.#printed].map(([currency, printed]) => {
      const rates = [...printed.rates].map(([rate, sums]) => ({ rate, ...sums.sums() }));
      rates.sort((a, b) => Number(b.rate ?? -1) - Number(a.rate ?? -1));
      const all = (name: keyof Sums) => sum(rates.map((rate) => rate[name]));
      return { currency, count: printed.count, net: all("net"), tax: all("tax"), gross: all("gross"), rates };
    });
    const booked = [...this.#booked].map(([currency, sums]) => ({ currency, ...sums.sums() }));
    return { totals: totals.sort((a, b) => b.count - a.count), booked };
  }
}
