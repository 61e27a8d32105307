// Figures in an item's line whose meaning only the rest of the line shows.
import type { Item } from "../../../domain/document.ts";
import { absolute, isWithin, multiply, subtract, taxOnNet } from "../../../domain/money.ts";
import { present } from "../paper.ts";

/** Rates of tax are whole or end in a half; anything else under such a heading is the amount of tax. */
const RATE = /^(?:[12]?\d(?:\.5)?|[2378]\.[1678])$/;

export function withPlainFigures(item: Item, hasDecimalComma: boolean): Item {
  const { unitPrice, total } = item;
  let { quantity, discount, taxRate } = item;
  const fits = (count: string) => unitPrice && total && isWithin(multiply(count, unitPrice.value), total.value, "0.01");
  // A count printed as 140.000 is not in thousands, unless the amount says so.
  if (
    quantity &&
    /^\d+[.,]000\b/.test(quantity.text) &&
    !fits(quantity.value) &&
    (/^\d+,/.test(quantity.text) === hasDecimalComma || fits(quantity.text.replace(/\D.*/, "")))
  ) {
    quantity = { ...quantity, value: quantity.text.replace(/\D.*/, "") };
  }
  if (taxRate && !RATE.test(taxRate.value) && !taxRate.text.endsWith("%")) taxRate = undefined;
  if (discount && quantity && unitPrice && total) {
    const full = multiply(quantity.value, unitPrice.value, 2);
    const [off, share] = [absolute(subtract(full, total.value)), absolute(taxOnNet(full, discount.value, 2))];
    // A rate of discount becomes the sum that it took off; one that the price already holds is dropped.
    const isRate = isWithin(share, off, "0.011") || isWithin(share, absolute(total.value), "0.011");
    if (fits(quantity.value)) discount = undefined;
    else if (isRate) discount = { ...discount, value: off, reason: "inferred" };
  }
  return present({
    ...item,
    quantity,
    discount: discount?.text.endsWith("%") && discount.reason !== "inferred" ? undefined : discount,
    taxRate,
  });
}
