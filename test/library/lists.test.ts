import fc from "fast-check";
import { expect, test } from "vitest";
import { addCategory } from "../../src/library/categories.ts";
import { spendingOf } from "../../src/library/charts.ts";
import { trashDocuments } from "../../src/library/confirm.ts";
import { changeBookings, editDocument, setSplit } from "../../src/library/edits.ts";
import { listDocumentIds, listDocuments } from "../../src/library/lists.ts";
import { addDocument, tempLibrary } from "../support/library.ts";

function stocked() {
  const library = tempLibrary();
  addDocument(
    library,
    { merchant: "Bäckerei Müller", date: "2026-03-31", currency: "EUR", total: "43.60", tax: "2.85" },
    { text: "Bäckerei Müller\nStraße 5\nSumme\t43,60", taxes: [{ rate: "7", amount: "2.85" }] },
  );
  addDocument(
    library,
    { merchant: "한빛분식", date: "2026-04-01", currency: "KRW", total: "8000" },
    { text: "한빛분식\n참치김밥 2\t8,000" },
  );
  addDocument(
    library,
    { merchant: "康宁药房", date: "2026-01-16", currency: "CNY", total: "120.00" },
    { text: "康宁药房\n阿莫西林胶囊", kind: "shippingNote", status: "review", items: [{ lot: "KO1-I7" }] },
  );
  addDocument(
    library,
    { merchant: "Joe's BP", date: "2026-03-02", currency: "EUR", total: "-5.00" },
    { text: "Joe's BP\nREFUND" },
  );
  return library;
}

test.each([
  ["MULLER", [1]],
  ["strasse summe", [1]],
  ["43.60", [1]],
  ["43,60", [1]],
  ["김밥", [2]],
  ["한빛", [2]],
  ["药房", [3]],
  ["药", [3]],
  ["西林", [3]],
  ["bp", [4]],
  ["joes", [4]],
  ["joe's", [4]],
  ['"müller straße"', [1]],
  ['"straße müller"', []],
  ["müller refund", []],
  ["%", []],
  ["AND", []],
  ["  ", [1, 2, 3, 4]],
])("searching for %s", (search, ids) => {
  expect(listDocumentIds(stocked(), { search, sort: "added" })).toEqual(ids);
});

test("no query is taken for syntax", () => {
  const library = stocked();
  const query = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(..."\"'*^:(){}-+ aNEAR\0") }),
  );
  fc.assert(
    fc.property(query, (search) => listDocuments(library, { search, lot: search }).total <= 4),
    { seed: 1, numRuns: 300 },
  );
});

test("typed values and notes are found, and what they replaced in a note is not", () => {
  const library = stocked();
  editDocument(library, 2, [{ op: "field", name: "merchant", value: "Hanbit Snacks" }]);
  changeBookings(library, [1], { note: "workshop" });
  changeBookings(library, [1], { note: "team breakfast" });
  expect(["hanbit", "breakfast", "workshop"].map((search) => listDocumentIds(library, { search }))).toEqual([
    [2],
    [1],
    [],
  ]);
});

test("filters, sorting and paging", () => {
  const library = stocked();
  expect(listDocumentIds(library)).toEqual([4, 3, 2, 1]);
  expect(listDocumentIds(library, { from: "2026-03", to: "2026-03", sort: "date" })).toEqual([4, 1]);
  expect(listDocumentIds(library, { to: "2026-03-30", sort: "date" })).toEqual([3, 4]);
  expect(listDocumentIds(library, { currency: "EUR", minTotal: "-5", maxTotal: "10" })).toEqual([4]);
  expect(listDocumentIds(library, { lot: "k0117" })).toEqual([3]);
  expect(listDocumentIds(library, { statuses: ["review"], kinds: ["shippingNote"] })).toEqual([3]);
  expect(listDocuments(library, { sort: "total", isDescending: true, offset: 1, limit: 2 })).toMatchObject({
    total: 4,
    documents: [{ id: 3 }, { id: 1 }],
  });
  trashDocuments(library, [1]);
  expect(listDocumentIds(library, { search: "müller" })).toEqual([]);
  expect(listDocumentIds(library, { search: "müller", isTrashed: true })).toEqual([1]);
});

test("charts never add currencies, and leave out private shares and what is not booked", () => {
  const library = stocked();
  const meals = addCategory(library, { name: "Meals" });
  setSplit(library, 1, {
    method: "amount",
    parts: [
      { categoryId: meals, isPrivate: false, value: "20.00", items: [] },
      { categoryId: null, isPrivate: true, value: "3.60", items: [] },
    ],
  });
  const [euros, won, ...rest] = spendingOf(library);
  expect(rest).toEqual([]);
  expect(won).toMatchObject({ currency: "KRW", total: "8000", byMonth: [{ month: "2026-04", total: "8000" }] });
  expect(euros).toMatchObject({
    documents: 2,
    total: "35.00",
    privateTotal: "3.60",
    byCategory: [
      { categoryId: meals, total: "20.00" },
      { categoryId: null, total: "15.00" },
    ],
    bySupplier: [
      { name: "Bäckerei Müller", total: "40.00" },
      { name: "Joe's BP", total: "-5.00" },
    ],
    taxByRate: [
      { rate: "7", net: "37.38", tax: "2.62" },
      { rate: null, net: "-5.00", tax: "0.00" },
    ],
  });
  expect(listDocumentIds(library, { categoryId: meals })).toEqual([1]);
  expect(spendingOf(library, { categoryId: meals })).toMatchObject([{ total: "20.00" }]);
});
