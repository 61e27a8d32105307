// The rate of a tax whose own row does not print one.
import type { Field, Item, TaxRow } from "../../domain/document.ts";
import { COUNTRIES } from "../fields/countries.ts";
import { unitsOf } from "../fields/figures.ts";
import { fitsRate } from "../fields/tax-table.ts";

/** An invoice with one rate may print it only on its items. Else it is the one usual rate of the country that fits. */
export function withRates(
  taxes: TaxRow[],
  items: Item[],
  total: Field | undefined,
  country = "",
  places = 2,
): TaxRow[] {
  const shared = items[0]?.taxRate;
  const isOnly = taxes.length === 1;
  return taxes.map((tax) => {
    if (tax.rate) return tax;
    if (shared && isOnly && items.every(({ taxRate }) => taxRate?.value === shared.value))
      return { rate: shared, ...tax };
    if (tax.amount?.state !== "proven") return tax;
    const amount = unitsOf(tax.amount.value);
    const net = tax.net ? unitsOf(tax.net.value) : isOnly && total ? unitsOf(total.value) - amount : 0;
    const [rate, rival] = (COUNTRIES[country]?.rates ?? []).filter(
      (one) => amount !== 0 && fitsRate(net, amount, one, places),
    );
    if (rate === undefined || rival !== undefined) return tax;
    return {
      rate: { value: String(rate), text: "", confidence: 1, state: "likely", reason: "inferred", boxes: [] },
      ...tax,
    };
  });
}
