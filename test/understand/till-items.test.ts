import { expect, test } from "vitest";
import { read, values } from "./printed.ts";

const itemsIn = async (text: string) => (await read(text, { without: "layout" })).items.map(values);
const namesIn = async (text: string) => (await itemsIn(text)).map(({ name }) => name);

test("a word that labels sums does not take an item off the list", async () => {
  expect(await namesIn("SOFT TACO BF|5.99 ⏎ 1 OPEN FOOD|2.00 ⏎ Subtotal|7.99 ⏎ Tax|0.60 ⏎ Total|8.59")).toEqual([
    "SOFT TACO BF",
    "OPEN FOOD",
  ]);
});

test("factors go to the side on which most items have theirs", async () => {
  const items = await itemsIn("2 X @1.50 ⏎ Bun|3.00 ⏎ 1 X @3.00 ⏎ Pie|3.00 ⏎ 4 X @0.50 ⏎ Roll|2.00 ⏎ TOTAL|8.00");
  expect(items.map(({ quantity }) => quantity)).toEqual(["2", "1", "4"]);
});

test.each([
  ["Plums ⏎ 0.524 x 15.92|8.34 ⏎ TOTAL|8.34", "0.524"],
  ["Plums ⏎ 1.524 kg x 15.92|24.26 ⏎ TOTAL|24.26", "1.524"],
  ["Diesel ⏎ 39.63 L x 1.299|51.48 ⏎ TOTAL|51.48", "39.63"],
])("a weight is not taken for the price of fuel: %s", async (text, quantity) => {
  expect(await itemsIn(text)).toMatchObject([{ quantity }]);
});

test("a free line is an option, unless it has a unit price", async () => {
  const text = "1 Burger|9.00 ⏎ 1 Medium|0.00 ⏎ 1 Bag   @0.00|0.00 ⏎ TOTAL|9.00";
  expect(await namesIn(text)).toEqual(["Burger", "Bag"]);
});

test("a name that fills its column goes on below, and an option does not", async () => {
  const text = "Spicy Chicken With Garli|8.00 ⏎ c Soy Sauce ⏎ Noodle Soup Of The House|6.00 ⏎ no onions ⏎ TOTAL|14.00";
  expect(await namesIn(text)).toEqual(["Spicy Chicken With Garli c Soy Sauce", "Noodle Soup Of The House"]);
});

test("a name over its figures is read from its first line", async () => {
  const text = "Chocolate Topping (for one ⏎ portion) ⏎ 2 x 1.25|2.50 ⏎ Tea ⏎ 1 x 3.00|3.00 ⏎ TOTAL|5.50";
  expect(await namesIn(text)).toEqual(["Chocolate Topping (for one portion)", "Tea"]);
});

test("what every name begins with is its code, and a unit is no part of it", async () => {
  expect(await itemsIn("5847 Paper|8.60 ⏎ 2709 Lager|1.05 ⏎ TOTAL|9.65")).toMatchObject([
    { code: "5847", name: "Paper" },
    { code: "2709", name: "Lager" },
  ]);
  expect(await namesIn("4 Pcs   Cheese Tart|11.60 ⏎ TOTAL|11.60")).toEqual(["Cheese Tart"]);
});

test("a speck in the margin is not a count", async () => {
  const items = await itemsIn(
    "7    2 Tikka Masala|20.00 ⏎      1 Palak Paneer|18.00 ⏎      3 Naan|9.00 ⏎      TOTAL|47.00",
  );
  expect(items[0]).toMatchObject({ quantity: "2", name: "Tikka Masala" });
});

test("a saving with a minus is taken off, and a date is no part of a name", async () => {
  const { fields, items } = await read("12/05/26 Crisps|2.50 ⏎ Multibuy saving|-0.50 ⏎ Milk|1.45 ⏎ TOTAL|3.45");
  expect(fields.total).toMatchObject({ value: "3.45", state: "proven" });
  expect(items.map(values)).toMatchObject([{ name: "Crisps", discount: "0.50" }, { name: "Milk" }]);
});

test("litres with three decimals are not thousands of won", async () => {
  expect(await itemsIn("한빛주유소 ⏎ 무연휘발유  1,689원  35.524L|60,000원 ⏎ 합계금액|60,000원")).toMatchObject([
    { quantity: "35.524", unitPrice: "1689" },
  ]);
});

test("a tax flag after an amount does not make it a tax", async () => {
  expect(await namesIn("Crackers ⏎ 2|3.62 TX ⏎ Spinach ⏎ 1|8.28 TX ⏎ Tax|1.12 ⏎ Amount Due|13.02")).toEqual([
    "Crackers",
    "Spinach",
  ]);
});
