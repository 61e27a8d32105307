import fc from "fast-check";
import { expect, test } from "vitest";
import { fromMinor } from "../../src/domain/money.ts";
import { understand } from "../../src/reader/understand.ts";
import { printed, read, values } from "./printed.ts";

const HEAD = "Oak Hardware ⏎ Dayton, OH 45402 ⏎ 03/18/2026 10:02";
const slip = (rows: string) => read(`${HEAD} ⏎ ${rows}`);

test("a receipt whose sums hold is ready, and its boxes lie on its figures", async () => {
  const reading = await slip("Saw|150.00 ⏎ Nails|30.00 ⏎ Subtotal|180.00 ⏎ Tax 7.25%|13.05 ⏎ Total|$193.05");
  expect(reading).toMatchObject({ kind: "receipt", status: "ready", pages: [1] });
  expect(reading.taxes.map(values)).toEqual([{ rate: "7.25", net: "180.00", amount: "13.05" }]);
  expect(reading.checks.every(({ passed }) => passed)).toBe(true);
  expect(reading.fields.total!.boxes[0]!.quad[0]).toEqual([240, 140]);
});

test("a lost point is restored and shown, and proven by a check that the repair did not use", async () => {
  const { fields, status } = await slip("Saw|150.00 ⏎ Nails|43.00 ⏎ Total|19300 ⏎ Cash|$200.00 ⏎ Change|7.00");
  expect(fields.total).toMatchObject({ value: "193.00", text: "19300", state: "proven", reason: "repaired" });
  expect(status).toBe("ready");
});

test("a repair is not its own proof", async () => {
  const { fields, status } = await slip("Saw|150.00 ⏎ Nails|43.00 ⏎ Total|$19{83}.00");
  expect(fields.total).toMatchObject({ value: "193.00", text: "198.00", state: "doubtful", reason: "repaired" });
  expect(status).toBe("review");
});

test("a misread item is repaired from its runner-up, and proves nothing by that", async () => {
  const { items, fields } = await slip("Tea|3.00 ⏎ Cake|{17}.10 ⏎ Total|$10.10");
  expect(items[1]!.total).toMatchObject({ value: "7.10", state: "doubtful" });
  expect(fields.total!.state).not.toBe("proven");
});

test("no figure is invented to make a sum work", async () => {
  const { items, checks, status } = await slip("Tea|3.00 ⏎ Cake|71.00 ⏎ Total|$10.10");
  expect(items.map(values)).toMatchObject([{ total: "3.00" }, { total: "71.00" }]);
  expect(checks).toContainEqual({ name: "itemsSumToTotal", passed: false });
  expect(status).toBe("review");
});

test("a total that is printed twice but does not add up is not proven", async () => {
  const { fields } = await slip("Subtotal|18.00 ⏎ Tax|1.44 ⏎ Total|$29.44 ⏎ Visa|29.44");
  expect(fields.total).toMatchObject({ value: "29.44", state: "doubtful", reason: "sumsDisagree" });
});

test("a tax table gives the split by rate, whatever the order of its columns", async () => {
  const { taxes, fields, status } = await read(
    "Markt GmbH ⏎ 14.09.2026 ⏎ Brot|8,80 ⏎ Wein|10,97 ⏎ Summe EUR|19,77 ⏎ MWST%  MWST  Netto  Brutto ⏎ A 7 %  0,58  8,22  8,80 ⏎ B 19 %  1,75  9,22  10,97 ⏎ Summe  2,33  17,44  19,77",
  );
  expect(taxes.map(values)).toEqual([
    { rate: "7", net: "8.22", amount: "0.58" },
    { rate: "19", net: "9.22", amount: "1.75" },
  ]);
  expect(fields.tax).toMatchObject({ value: "2.33", state: "proven" });
  expect(status).toBe("ready");
});

test.each([
  [
    "a row of its tax table is unreadable",
    "Markt GmbH ⏎ 14.09.2026 ⏎ Brot|8,80 ⏎ Wein|10,97 ⏎ Summe EUR|19,77 ⏎ MWST%  MWST  Netto  Brutto ⏎ A 7 %  0,58  8,22  8,80 ⏎ B 19 %  ???",
  ],
  ["its tax is named and not read", `${HEAD} ⏎ Saw|15.00 ⏎ Nails|3.00 ⏎ Total|$18.00 ⏎ Tax included|?.??`],
  [
    "its tax is in a language with no wordings",
    "17.05.2026 ⏎ Burger|4.00 ⏎ Kohv|2.00 ⏎ Total|6.00 € ⏎ 20.00  1.00  5.00",
  ],
  ["it has no date", "Dayton, OH 45402 ⏎ Saw|15.00 ⏎ Nails|3.00 ⏎ Total|$18.00"],
  ["a digit of its date is in doubt", "Dayton, OH 45402 ⏎ 03/1{86}/2026 ⏎ Saw|15.00 ⏎ Nails|3.00 ⏎ Total|$18.00"],
  ["it is a quotation", `Quotation ⏎ ${HEAD} ⏎ Saw|15.00 ⏎ Nails|3.00 ⏎ Total|$18.00`],
])("a document is not ready when %s", async (_, text) => {
  const reading = await read(text);
  expect(reading.fields.total!.state).toBe("proven");
  expect(reading.status).toBe("review");
});

test("a tax id is proven by its check digit", async () => {
  expect((await read("USt-IdNr. DE136695976")).fields.taxId).toMatchObject({ state: "proven", reason: "checkDigit" });
  expect((await read("USt-IdNr. DE136695977")).fields.taxId!.state).toBe("doubtful");
});

test("a total that is off its sums by any amount is never ready", async () => {
  const cents = fc.integer({ min: 100, max: 99_999 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(cents, { minLength: 2, maxLength: 6 }),
      fc.integer({ min: 5, max: 9000 }),
      async (prices, fault) => {
        const net = prices.reduce((a, b) => a + b);
        const tax = Math.round(net * 0.08);
        const rows = (total: number) =>
          [
            ...prices.map((price) => `Goods|${fromMinor(price, 2)}`),
            `Subtotal|${fromMinor(net, 2)}`,
            `Tax|${fromMinor(tax, 2)}`,
            `Total|$${fromMinor(total, 2)}`,
          ].join(" ⏎ ");
        const statusAt = async (total: number) =>
          (await read(`${HEAD} ⏎ ${rows(total)}`, { without: "layout" })).status;
        expect([await statusAt(net + tax), await statusAt(net + tax + fault)]).toEqual(["ready", "review"]);
      },
    ),
    { seed: 7, numRuns: 25 },
  );
});

test("any print at all gives a reading in normal form", async () => {
  const words = [
    "Total",
    "VAT",
    "19%",
    "Qty",
    "Price",
    "Lot:",
    "Exp",
    "Description",
    "批号",
    "数量",
    "金额",
    "합계",
    "-",
    "1.234",
    "0,00",
    "12.50",
    "999999999999999999999.99",
    "03/04/26",
    "x",
    ":",
    "😀",
    "元角分",
    "  ",
    "|",
  ];
  const row = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 6 }, fc.string({ maxLength: 5 })), {
    maxLength: 7,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 14 }), async (rows) => {
      const { fields } = await understand([printed(rows.map((one) => one.join(" ")).join("\n"))], {
        without: "layout",
      });
      for (const field of Object.values(fields)) expect(field.confidence).toBeLessThanOrEqual(1);
      if (fields.total) expect(fields.total.value).toMatch(/^-?\d+(\.\d+)?$/);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a returns policy does not make a purchase a refund", async () => {
  const { fields } = await slip("Saw|15.00 ⏎ RETURN VALUE 15.00 ⏎ Nails|3.00 ⏎ Total|$18.00 ⏎ Return ⏎ within 30 days");
  expect(fields.total).toMatchObject({ value: "18.00", state: "proven" });
});

test("English and a tax do not settle that a receipt is American", async () => {
  const { fields, status } = await read("Check 12 ⏎ 2026-05-05 ⏎ Burger|100.00 ⏎ Tax|12.00 ⏎ Total|112.00");
  expect([fields.currency?.state, status]).toEqual(["doubtful", "review"]);
});

test("goods at two rates have sums of their own on the way to the total", async () => {
  const { fields, items } = await slip(
    "Bread|4.20 ⏎ Rolls|8.40 ⏎ Total 0% goods|12.60 ⏎ Cake|6.00 ⏎ Buns|4.00 ⏎ Total excl. tax|10.00 ⏎ Tax|0.60 ⏎ Total Payable|$23.20",
  );
  expect(fields.total).toMatchObject({ value: "23.20", state: "proven" });
  expect(items).toHaveLength(4);
});

test("a tax that roughly fits does not overrule a sum that fails", async () => {
  const { fields } = await read(
    "14.09.2026 ⏎ Brot|4,20 ⏎ Wein|35,60 ⏎ Summe EUR|39,85 ⏎ EC-Karte|39,85 ⏎ inkl. MwSt 19%|6,35",
  );
  expect(fields.total).toMatchObject({ value: "39.85", state: "doubtful" });
});
