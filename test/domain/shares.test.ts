import fc from "fast-check";
import { expect, test } from "vitest";
import { equal, fromMinor, sum } from "../../src/domain/money.ts";
import { computeShares } from "../../src/domain/shares.ts";

const cells = (values: object): any =>
  Object.fromEntries(
    Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, { value }]),
  );
const rows = (all: object[]) => all.map((values, index) => ({ id: index + 1, cells: cells(values) }));
const part = (categoryId: number, value: string | null, items: number[] = []) => ({
  categoryId,
  isPrivate: false,
  value,
  items,
});

function shares(fields: object, taxes: object[] = [], split: any = null, items: object[] = []) {
  return computeShares({ fields: cells(fields), taxes: rows(taxes), items: rows(items), split, categoryId: 9 });
}
const brief = (...given: Parameters<typeof shares>) =>
  shares(...given).map(({ categoryId, rate, net, tax }) => `${categoryId} ${rate} ${net}+${tax}`);

const TWO_RATES = [
  { rate: "19.0", net: "10.00", amount: "1.90" },
  { rate: "7", net: "20.00", amount: "1.40" },
];

test("each rate is a share, with or without a printed net", () => {
  expect(brief({ total: "33.30", tax: "3.30" }, TWO_RATES)).toEqual(["9 19 10.00+1.90", "9 7 20.00+1.40"]);
  expect(
    brief({ total: "33.33" }, [
      { rate: "19", amount: "1.90" },
      { rate: "7", amount: "1.40" },
    ]),
  ).toEqual(["9 19 10.00+1.90", "9 7 20.03+1.40"]);
});

test("a tip and untaxed goods bear no rate", () => {
  expect(brief({ total: "13.90", tax: "1.90", tip: "2.00" }, [{ rate: "19", amount: "1.90" }])).toEqual([
    "9 19 10.00+1.90",
    "9 null 2.00+0.00",
  ]);
  expect(brief({ total: "17.00", tax: "2.00" }, [{ rate: "20", net: "10.00", amount: "2.00" }])).toEqual([
    "9 20 10.00+2.00",
    "9 null 5.00+0.00",
  ]);
});

test("two taxes on one net count that net once", () => {
  expect(
    brief({ total: "112.00", tax: "12.00" }, [
      { rate: "5", amount: "5.00" },
      { rate: "7", amount: "7.00" },
    ]),
  ).toEqual(["9 12 100.00+12.00"]);
});

test("a refund's tax takes its sign, and a typed tax beats the rows", () => {
  expect(brief({ total: "-11.90", tax: "1.90" }, [{ rate: "19", net: "10.00", amount: "1.90" }])).toEqual([
    "9 19 -10.00+-1.90",
  ]);
  expect(brief({ total: "33.30", tax: "1.00" }, TWO_RATES)).toEqual(["9 null 32.30+1.00"]);
  expect(brief({ total: "33.30", tax: "" }, TWO_RATES)).toEqual(["9 null 33.30+0.00"]);
});

test("an item takes its own rate into its category", () => {
  const items = [
    { total: "11.90", taxRate: "19" },
    { total: "10.70", taxRate: "7" },
    { total: "10.70", taxRate: "7" },
  ];
  expect(brief({ total: "33.30" }, TWO_RATES, { method: "item", parts: [part(1, null, [1, 2])] }, items)).toEqual([
    "1 19 10.00+1.90",
    "1 7 10.00+0.70",
    "9 7 10.00+0.70",
  ]);
});

test("whatever the figures and the split, shares add up to the total and the tax", () => {
  const cents = (max: number, min = 0) => fc.integer({ min, max }).map((units) => fromMinor(units, 2));
  const maybe = (value: fc.Arbitrary<string>) => fc.option(value, { nil: undefined });
  const rate = fc.constantFrom("0", "7", "19", "8.875");
  const taxes = fc.array(fc.record({ rate: maybe(rate), net: maybe(cents(9000)), amount: cents(900) }), {
    maxLength: 3,
  });
  const items = fc.array(fc.record({ total: cents(5000, -500), taxRate: maybe(rate) }), { maxLength: 4 });
  const parts = fc.array(cents(6000), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    cents(30_000),
    maybe(cents(500)),
    taxes,
    items,
    parts,
    fc.constantFrom("item", "amount", "percent"),
    (total, tip, taxes, items, values, method) => {
      const found = shares(
        { total, tip },
        taxes,
        { method, parts: values.map((value, index) => part(index, value, [index + 1])) },
        items,
      );
      expect(equal(sum(found.map(({ gross }) => gross)), total)).toBe(true);
      expect(equal(sum(found.map(({ tax }) => tax)), sum(taxes.map(({ amount }) => amount)))).toBe(true);
      if (method !== "amount" || Number(sum(values)) > Number(total)) return;
      for (const [index, value] of values.entries())
        expect(
          equal(sum(found.filter(({ categoryId }) => categoryId === index).map(({ gross }) => gross)), value),
        ).toBe(true);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 1500 });
});
