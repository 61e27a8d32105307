import { expect, test } from "vitest";
import { splitIntoDocuments } from "../../src/reader/split.ts";
import { printed } from "./printed.ts";

const slip = (name: string) => `${name} ⏎ 21/09/2026 08:35 ⏎ Flat white|3.60 ⏎ TOTAL|£3.60`;
const WIDE = " ".repeat(50);
const head = (number: string) =>
  `Corrie Electrical Ltd${WIDE}Invoice ${number} ⏎ Kiln Road${WIDE}Date: 22 September 2026`;
const ITEMS = `Double socket${WIDE}10     3.95     39.50`;
const TOTAL = `Payment within thirty days${WIDE}Total  39.50`;
const TERMS = `Terms and conditions of sale apply to all goods and services that we supply to you.`;

test.each<[string, string[], number[][]]>([
  [
    "slips round a two-page invoice",
    [slip("Cafe One"), `${head("CE-401")} ⏎ Page 1 of 2 ⏎ ${ITEMS}`, `Page 2 of 2 ⏎ ${TOTAL}`, slip("Key Bar")],
    [[1], [2, 3], [4]],
  ],
  ["two slips from one shop", [slip("Cafe One"), slip("Cafe One")], [[1], [2]]],
  ["two invoices from one supplier", [`${head("CE-401")} ⏎ ${TOTAL}`, `${head("CE-402")} ⏎ ${TOTAL}`], [[1], [2]]],
  ["pages that repeat one number", [`${head("CE-401")} ⏎ ${ITEMS}`, `${head("CE-401")} ⏎ ${TOTAL}`], [[1, 2]]],
  ["an invoice with no total yet", [`${head("CE-401")} ⏎ ${ITEMS}`, `${ITEMS} ⏎ ${TOTAL}`], [[1, 2]]],
  ["terms and a blank back", [`${head("CE-401")} ⏎ ${TOTAL}`, TERMS, "", slip("Key Bar")], [[1, 2, 3], [4]]],
])("%s", (_, pages, wanted) => {
  const documents = splitIntoDocuments(pages.map((text, index) => printed(text, index + 1)));
  expect(documents.map((sheets) => sheets.map(({ page }) => page))).toEqual(wanted);
});

test("slips on one scan are documents of their own", () => {
  expect(splitIntoDocuments([printed(slip("Cafe One")), printed("Key Bar ⏎ Cylinder key|5.50")])).toHaveLength(2);
});
