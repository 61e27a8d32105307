import { expect, test } from "vitest";
import { isSameValue, scoreDocument } from "../../src/bench/metrics/extraction.ts";

test.each([
  ["merchant", "Oak & Co.", "OAK CO", true],
  ["total", "60000", "Rp 60.000", true],
  ["total", "-9.00", "RM9.00", true],
  ["total", "9.00", "9.01", false],
  ["date", "2018-12-25", "25 DEC 18", true],
  ["date", "2018-12-24", "25/12/2018", false],
  ["time", "14:05:09", "2:05 PM", true],
  ["phone", undefined, "555", false],
])("%s: %s against %s", (name, said, wanted, isSame) => {
  expect(isSameValue(name, said, wanted)).toBe(isSame);
});

test("items are aligned by name and price, whatever their order", () => {
  const wanted = [
    { name: "Green tea", quantity: "2", total: "8,000" },
    { name: "Egg tart", total: "13,000" },
    { name: "Bag", total: "200" },
  ];
  const said = [
    { name: "Egg tort", total: "13000" },
    { name: "Green tea", quantity: "2", total: "8000" },
    { name: "Service", total: "999" },
  ];
  const scores = scoreDocument(
    { fields: { total: "21000", tax: "5" }, items: said },
    { fields: { total: "21.200" }, items: wanted },
  );
  expect(scores).toMatchObject({
    "item.name": { hits: 1, said: 3, wanted: 3 },
    "item.total": { hits: 2, said: 3, wanted: 3 },
    "item.quantity": { hits: 1, said: 1, wanted: 1 },
    total: { hits: 0, said: 1, wanted: 1 },
    tax: { hits: 0, said: 1, wanted: 0 },
  });
});
