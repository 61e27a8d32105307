// Faults that users of other receipt tools report, and what real paper does.
import { describe, expect, test } from "vitest";
import { understand } from "../../src/reader/understand.ts";
import { printed, read, values } from "./printed.ts";

const US = "Oak Hardware ⏎ 12 Main St, Dayton, OH 45402 ⏎ 03/18/2026 10:02";

describe.each([undefined, "layout"] as const)("without %s", (without) => {
  // biome-ignore format: a table
  test.each<[string, string, Record<string, string>]>([
    ["an American date", "Oak Hardware, Dayton OH 45402 ⏎ 03/08/26 ⏎ TOTAL|$14.20", { date: "2026-03-08", currency: "USD" }],
    ["the same digits in Leeds", "Oak Hardware, Leeds ⏎ 03/08/26 ⏎ TOTAL|£14.20", { date: "2026-08-03", currency: "GBP" }],
    ["a dotted two-digit year", "Bäckerei Lind ⏎ 24.03.26 08:12 ⏎ Summe|3,20", { date: "2026-03-24", time: "08:12", currency: "EUR" }],
    ["a return deadline", "06/11/2026 10:02 ⏎ Sales Tax|$0.15 ⏎ TOTAL|$8.15 ⏎ Returns until 07/11/2026", { date: "2026-06-11" }],
    ["an entry time before the date", "Car Park Ltd ⏎ Entry 14/03/2026 22:10 ⏎ Date 15/03/2026 07:45 ⏎ Total|£9.00", { date: "2026-03-15" }],
    ["a time that runs into the date", "Dayton, OH 45402 ⏎ 04/09/2611:26 AM ⏎ TOTAL|$5.00", { date: "2026-04-09", time: "11:26" }],
    ["a decimal comma", "Total TTC|43,60 €", { total: "43.60", currency: "EUR" }],
    ["points for thousands", "Summe|1.204,50", { total: "1204.50" }],
    ["commas for thousands", "Summe|1,204.50", { total: "1204.50" }],
    ["spaces for thousands", "Gesamtbetrag|12 204,50 €", { total: "12204.50" }],
    ["a subtotal and cash", "SUBTOTAL|18.00 ⏎ TAX|1.44 ⏎ TOTAL|19.44 ⏎ CASH|50.00 ⏎ CHANGE|30.56", { subtotal: "18.00", tax: "1.44", total: "19.44", tendered: "50.00", change: "30.56", paymentMethod: "cash" }],
    ["look-alike labels", "Item  Qty  Total  Tax ⏎ Glue  2|10.00 ⏎ Total Qty|2 ⏎ Total GST|0.60 ⏎ Tota! incl GST|10. 60", { total: "10.60", tax: "0.60" }],
    ["a total with a tip", "Amount|62.00 ⏎ Tip|10.00 ⏎ Total|72.00", { tip: "10.00", total: "72.00" }],
    ["suggested tips", "Burger|40.00 ⏎ Total|40.00 ⏎ Tip 15% 6.00  Total 46.00 ⏎ Tip 20% 8.00  Total 48.00", { total: "40.00" }],
    ["a refund", "RETURN ⏎ Kettle|24.99- ⏎ TOTAL|24.99-", { total: "-24.99" }],
    ["a credit note", "Credit Note ⏎ Kettle|20.00 ⏎ VAT 20%|4.00 ⏎ Total|£24.00", { total: "-24.00", tax: "-4.00" }],
    ["a voucher", "Lamp|30.00 ⏎ Voucher|-25.00 ⏎ TOTAL|5.00", { discount: "25.00", total: "5.00" }],
    ["won with no sign", "한빛분식 ⏎ 김밥  2|8,000 ⏎ 합계|8,000", { merchant: "한빛분식", currency: "KRW", total: "8000" }],
    ["a net total", "Shelf|50.00 ⏎ Net Total|50.00 ⏎ VAT 20%|10.00 ⏎ To Pay|60.00", { total: "60.00" }],
    ["a deposit", "Room|200.00 ⏎ Dinner|45.00 ⏎ Total|245.00 ⏎ Less Deposit|100.00 ⏎ Amount Due|145.00", { total: "245.00" }],
    ["a running balance", "Room  100.00|100.00 ⏎ Tax  12.00|112.00 ⏎ Room  100.00|212.00 ⏎ Tax  12.00|224.00 ⏎ Visa  224.00|0.00 ⏎ Balance Due|0.00", { total: "224.00", tax: "24.00" }],
    ["a Korean sum before discount", "라면|9,000 ⏎ 우유|3,000 ⏎ 합계|12,000 ⏎ 할인|-2,000 ⏎ 결제금액|10,000 ⏎ 받은금액|20,000 ⏎ 거스름돈|10,000", { total: "10000", tendered: "20000" }],
    ["a Korean net that starts with the word for tax", "라면|11,000 ⏎ 부가세 과세물품가액|10.000 ⏎ 부가세|1,000 ⏎ 합계|11,000", { tax: "1000", total: "11000" }],
    ["a dollar sign that flags a voucher", "한빛마트 ⏎ 사업자번호: 123-45-67891 ⏎ $214031 당근|1,980 ⏎ 합계|1,980", { currency: "KRW", taxId: "123-45-67891" }],
    ["balances and adverts after the total", "Milk|2.10 ⏎ Bread|1.90 ⏎ Total|4.00 ⏎ Visa|4.00 ⏎ Card Balance|55.20 ⏎ Save 5.00 on your next purchase of 30.00", { total: "4.00" }],
    ["a top line that is not the name", `Dine In ⏎ Order 41 ⏎ ${US} ⏎ Total|$4.00`, { merchant: "Oak Hardware" }],
    ["a tax table printed twice", "Summe|11,90 ⏎ MwSt  Netto  Brutto ⏎ 19%  1,90  10,00  11,90 ⏎ MwSt  Netto  Brutto ⏎ 19%  1,90  10,00  11,90", { tax: "1.90" }],
    ["tax to the left of its label", "Cake|6.00 ⏎ Total|£6.00 ⏎ 1.00 VAT 20%", { tax: "1.00" }],
    ["two Canadian taxes", "Montreal, QC H3A 0B2 ⏎ Subtotal|$20.00 ⏎ TPS 5%|1.00 ⏎ TVQ 9.975%|2.00 ⏎ Total|$23.00", { tax: "3.00", currency: "CAD" }],
    ["point and comma on one slip", "Brot|2,50 ⏎ Milch|1.20 ⏎ Summe|3,70", { total: "3.70" }],
    ["a pound sign in another code page", "Tea|ú2.50 ⏎ Total|ú2.50", { total: "2.50" }],
    ["spaced-out letters", "Tea|2.50 ⏎ Bun|1.00 ⏎ T O T A L|3.50 ⏎ C A S H|5.00", { total: "3.50", tendered: "5.00" }],
    ["cash rounding", "Soap|13.58 ⏎ Total|13.58 ⏎ Rounding|0.02 ⏎ Rounded Total|13.60", { rounding: "0.02", total: "13.60" }],
  ])("%s", async (_, text, wanted) => {
    expect(values((await read(text, { without })).fields)).toMatchObject(wanted);
  });

  // biome-ignore format: a table
  test.each<[string, string, Record<string, string>[]]>([
    ["a quantity line above its item", "Brot|2,00 ⏎ 2 x 1,59 ⏎ Tonic|3,18 ⏎ Summe|5,18", [{ name: "Brot" }, { name: "Tonic", quantity: "2", unitPrice: "1.59" }]],
    ["a quantity line below its item", "Tonic|3.18 ⏎ 2 @ 1.59 ⏎ Bread|2.00 ⏎ Total|5.18", [{ name: "Tonic", quantity: "2" }, { name: "Bread" }]],
    ["a name above its figures", "Sanding block ⏎ 2 x 3.25|6.50 ⏎ Glue|1.00 ⏎ Total|7.50", [{ name: "Sanding block", total: "6.50" }, { name: "Glue" }]],
    ["2.000 for two, and .89F for a price", "Nails  2.000  1.50|3.00 ⏎ Gum|.89F ⏎ Total|3.89", [{ quantity: "2" }, { name: "Gum", total: "0.89" }]],
    ["fused columns", "Paint  2|12.5025.00 ⏎ Total|25.00", [{ quantity: "2", unitPrice: "12.50", total: "25.00" }]],
    ["fuel", "Diesel ⏎ 39.63 l x 1.299|51.48 ⏎ Total|51.48", [{ name: "Diesel", quantity: "39.63", unitPrice: "1.299" }]],
    ["a discount on one item", "Shirt|20.00 ⏎ Discount|-5.00 ⏎ Socks|4.00 ⏎ Total|19.00", [{ total: "20.00", discount: "5.00" }, { name: "Socks" }]],
    ["a product named like a sum", "Total Care Mouthwash|7.30 ⏎ Rib Tips|9.00 ⏎ Total|16.30", [{ total: "7.30" }, { name: "Rib Tips" }]],
    ["an option", "1 Burger|9.00 ⏎   No onions|0.00 ⏎ 1 Cola|2.00 ⏎ Total|11.00", [{ name: "Burger" }, { name: "Cola" }]],
  ])("%s", async (_, text, wanted) => {
    expect((await read(text, { without })).items.map(values)).toMatchObject(wanted);
  });
});

test("a day of one digit before a padded month may have lost a digit, and is doubted", async () => {
  const stateOf = async (date) =>
    (await read(`Oak Hardware ⏎ London EC1N 2HT ⏎ ${date} 11:21 ⏎ Nails|£14.20 ⏎ TOTAL|£14.20`)).fields.date;
  expect(await stateOf("6/04/2016")).toMatchObject({ value: "2016-04-06", state: "doubtful", reason: "unclearPrint" });
  expect((await stateOf("06/04/2016")).state).toBe("likely");
  expect((await stateOf("6/4/2016")).state).toBe("likely");
});

test("a date with no clue to its order is flagged, and the user's country picks the value", async () => {
  const text = "Oak Hardware ⏎ 03/08/26 ⏎ Nails|14.20 ⏎ TOTAL|14.20";
  const [british, american] = await Promise.all(["GB", "US"].map((country) => read(text, { business: { country } })));
  expect(british!.fields.date).toMatchObject({ value: "2026-08-03", state: "doubtful", reason: "dateOrderUnknown" });
  expect(british!.fields.date!.runnersUp).toMatchObject([{ value: "2026-03-08" }]);
  expect(american!.fields.date!.value).toBe("2026-03-08");
  expect(british!.fields.currency).toMatchObject({ value: "GBP", state: "doubtful" });
  expect(british!.status).toBe("review");
});

test("the user's country never overrides what the paper shows", async () => {
  const { fields } = await read("Issued 2026-02-09 ⏎ Total|43,60 €", { business: { country: "US", currency: "USD" } });
  expect(values(fields)).toMatchObject({ date: "2026-02-09", currency: "EUR" });
});

test("a label and its figure that are a little out of level are one row", async () => {
  const sheet = printed("Nails|31.90 ⏎ Total|31.90");
  for (const corner of sheet.lines[3]!.quad) corner[1] += 6;
  expect((await understand([sheet])).fields.total).toMatchObject({ value: "31.90", state: "proven" });
});

test("on curled paper, prices half a row from their names still find them", async () => {
  const sheet = printed("Tea|1.10 ⏎ Coffee|2.20 ⏎ Cake|3.40 ⏎ Subtotal|6.70 ⏎ Tax|0.67 ⏎ Total|7.37");
  for (const { quad } of sheet.lines.filter(({ text }) => /\d/.test(text))) for (const corner of quad) corner[1] -= 11;
  const { fields, items } = await understand([sheet]);
  expect(values(fields)).toMatchObject({ tax: "0.67", total: "7.37" });
  expect(items.map(values)).toMatchObject([{ name: "Tea", total: "1.10" }, { total: "2.20" }, { total: "3.40" }]);
});

test("a blank tip line holds the total for a person", async () => {
  const { fields, status } = await read(`${US} ⏎ Lunch|62.00 ⏎ Amount|$62.00 ⏎ Tip ______ ⏎ Total ______`);
  expect(fields.total).toMatchObject({ value: "62.00", state: "doubtful", reason: "tipMayBeWritten" });
  expect(status).toBe("review");
});

test("a long roll keeps every item once", async () => {
  const items = Array.from(
    { length: 140 },
    (_, index) => `Article ${"abcdefg"[index % 7]}|${(1 + (index % 9)).toFixed(2)}`,
  );
  const reading = await read(`${US} ⏎ ${items.join(" ⏎ ")} ⏎ Total|$690.00`);
  expect(reading.items).toHaveLength(140);
  expect(reading.fields.total).toMatchObject({ value: "690.00", state: "proven" });
});
