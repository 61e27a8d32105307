import { expect, test } from "vitest";
import { read } from "./printed.ts";

const US = "Oak Diner ⏎ Dayton, OH 45402 ⏎ 03/18/2026 10:02 ⏎ ";
const fieldsOf = async (text: string) => (await read(text, { without: "layout" })).fields;

test("a total that two sums prove is not doubted for a figure in an advert", async () => {
  const text = `${US}Tuna|8.85 ⏎ Paper|8.00 ⏎ Total Tax:|1.35 ⏎ Order Total:|18.20 ⏎ Cash Paid|50.00 ⏎ Change|31.80 ⏎ You could have earned points on this ⏎ purchase of 69.31`;
  expect((await read(text)).fields.total).toMatchObject({ value: "18.20", state: "proven" });
});

test.each([
  ["two cents off its subtotal and tax", `${US}Screws|1.54 ⏎ Subtotal|1.54 ⏎ Tax|0.14 ⏎ Total|1.70 ⏎ Visa|1.70`],
  [
    "less than was paid, with no change",
    `${US}Latte|3.88 ⏎ Bun|3.00 ⏎ Net Total|6.88 ⏎ Payment|7.50 ⏎ Change Due|0.00`,
  ],
  ["only near its items", "한빛분식 ⏎ 김밥|4,820 ⏎ 라면|3,900 ⏎ 합계|8,700 ⏎ 신용카드|8,700"],
])("a total is not proven when it is %s", async (_, text) => {
  expect((await fieldsOf(text)).total?.state).not.toBe("proven");
});

test("a masked card number is not an amount", async () => {
  expect((await fieldsOf(`${US}Bar|4.19 ⏎ Mastercard|************5562`)).total?.value).toBe("4.19");
});

test("a tax may be named by who levies it, and a charge beside a tax is a fee", async () => {
  expect((await fieldsOf(`${US}Fajitas|22.00 ⏎ Subtotal|22.00 ⏎ NY State|1.90 ⏎ Total|23.90`)).tax?.value).toBe("1.90");
  const { tax, service } = await fieldsOf(
    `${US}Soup|9.00 ⏎ Subtotal|9.00 ⏎ Sales Tax|0.74 ⏎ Kitchen Fund|0.26 ⏎ Total|10.00`,
  );
  expect([tax?.value, service?.value]).toEqual(["0.74", "0.26"]);
});

test("a rate that is not printed is the usual one that fits", async () => {
  const { taxes } = await read(
    "Radhaus Lind GmbH ⏎ 04209 Leipzig ⏎ 24.03.2026 ⏎ Kette|27,98 ⏎ Summe EUR|27,98 ⏎ enthaltene MwSt|4,47",
  );
  expect(taxes[0]?.rate).toMatchObject({ value: "19", reason: "inferred" });
});

test("a faint hint of the country gives a currency that is flagged, and a town in an address settles it", async () => {
  const faint = await fieldsOf("Snacks ⏎ Server: Luis ⏎ Coffee|4.00 ⏎ Tax|0.34 ⏎ Total|4.34");
  expect(faint.currency).toMatchObject({ value: "USD", state: "doubtful" });
  const settled = await fieldsOf("Grill ⏎ George's Street, Dublin ⏎ Fry|4.90 ⏎ Total|4.90");
  expect(settled.currency).toMatchObject({ value: "EUR", state: "likely" });
});

test("a syllable that abbreviates a legal form is not one inside a word", async () => {
  const { merchant } = await fieldsOf(
    "다모아 생활용품 ⏎ 2026.08.01 14:03 ⏎ 주방 고무장갑 ⏎ 2,000   1|2,000 ⏎ 합계|2,000",
  );
  expect(merchant?.value).toBe("다모아 생활용품");
});

test("a currency with three decimals may be printed with two", async () => {
  const { total } = await fieldsOf("Pepsi|2.50 ⏎ Service|0.20 ⏎ Tax 16%|0.35 ⏎ TOTAL JOD|3.05");
  expect(total).toMatchObject({ value: "3.05", state: "proven" });
});

test.each([
  ["letters set apart", "t o o l b a r ⏎ Grüner Weg 41", "toolbar"],
  [
    "a name over its trade and legal form",
    "FUNK HAUS ⏎ TV-Elektro GmbH Kassel ⏎ Grüner Weg 41",
    "FUNK HAUS TV-Elektro GmbH Kassel",
  ],
  ["a garbled logo with a web address", "{M_}{O_}{L_}{R_} ⏎ Grüner Weg 41 ⏎ www.moller.example", "moller"],
])("the seller is read from %s", async (_, head, name) => {
  const { merchant } = await fieldsOf(`${head} ⏎ 34117 Kassel ⏎ Kabel|9,99 ⏎ Summe EUR|9,99`);
  expect(merchant?.value).toBe(name);
});

test("a negative total under items that are not is doubtful", async () => {
  const { total } = await fieldsOf(
    "Tikka|80.00 ⏎ Rice|38.00 ⏎ Subtotal|-118.00 ⏎ Service|12.00 ⏎ Total|-130.00 ⏎ Visa|-130.00",
  );
  expect(total?.state).toBe("doubtful");
});
