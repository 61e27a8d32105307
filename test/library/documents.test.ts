import { describe, expect, test } from "vitest";
import { addCategory, addPaidFrom, listCategories } from "../../src/library/categories.ts";
import { step } from "../../src/library/changes.ts";
import {
  confirmDocuments,
  confirmReady,
  previewConfirmReady,
  restoreDocuments,
  trashDocuments,
} from "../../src/library/confirm.ts";
import { asReading, getDocument } from "../../src/library/documents.ts";
import { changeBookings, createByHand, editDocument, markDistinct, setSplit } from "../../src/library/edits.ts";
import { historyOf } from "../../src/library/history.ts";
import { openLibrary } from "../../src/library/library.ts";
import { documentCounts, listDocumentIds } from "../../src/library/lists.ts";
import { wordsOf } from "../../src/library/sheets.ts";
import { addDocument, tempLibrary } from "../support/library.ts";

const CAFE = { merchant: "Cafe Ono", date: "2026-05-02", time: "09:14", currency: "EUR", total: "3.80" };
const ITEMS = [
  { name: "Tea", total: "1.80" },
  { name: "Bun", total: "2.00" },
];

describe("editing", () => {
  test("a typed value wins, keeps the reading one key away, and survives a restart", () => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE, { items: ITEMS });
    editDocument(library, id, [{ op: "field", name: "total", value: "-24.99" }]);
    library.close();
    const again = openLibrary(library.folder);
    const { fields, status } = getDocument(again, id);
    expect(fields.total).toMatchObject({ value: "-24.99", state: "typed", runnersUp: [{ value: "3.80" }] });
    expect(status).toBe("review");
    expect(historyOf(again, id).map(({ action }) => action)).toEqual(["edit", "read", "import"]);
    expect(historyOf(again, id)[0]!.details).toContainEqual({ subject: "total", before: "3.80", after: "-24.99" });
    editDocument(again, id, [{ op: "field", name: "total", value: null }]);
    expect(getDocument(again, id)).toMatchObject({ status: "ready", fields: { total: { value: "3.80" } } });
    again.close();
  });

  test.each([
    ["date", "2026-05-03", "ready"],
    ["date", "", "review"],
    ["tax", "0.25", "ready"],
    ["total", "8.30", "review"],
  ] as const)("typing %s %j on a ready document leaves it %s", (name, value, status) => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE, { items: ITEMS });
    editDocument(library, id, [{ op: "field", name, value }]);
    expect(getDocument(library, id).status).toBe(status);
  });

  test("a cleared field is left out of what `list` prints", () => {
    const library = tempLibrary();
    const id = addDocument(library, { ...CAFE, tip: "9.00" });
    editDocument(library, id, [{ op: "field", name: "tip", value: "" }]);
    expect(asReading(getDocument(library, id)).fields.tip).toBeUndefined();
  });

  test.each([
    ["total", "3,80"],
    ["date", "2026-02-30"],
    ["currency", "euro"],
    ["time", "25:00"],
  ] as const)("%s %s is refused with its whole batch", (name, value) => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE);
    const edits = [
      { op: "field", name: "merchant", value: "Other" },
      { op: "field", name, value },
    ] as const;
    expect(() => editDocument(library, id, [...edits])).toThrow(`"${value}" is not`);
    expect(getDocument(library, id).fields.merchant?.value).toBe("Cafe Ono");
  });

  test("rows are added, changed and removed, and sums warn without blocking", () => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE, { items: ITEMS });
    const [tea, bun] = getDocument(library, id).items;
    editDocument(library, id, [
      { op: "addRow", table: "items", position: 0, values: { name: "Jam", total: "71.00" } },
      { op: "cell", row: bun!.id, name: "lot", value: "003170" },
      { op: "removeRow", row: tea!.id },
    ]);
    confirmDocuments(library, [id]);
    const { items, checks, status } = getDocument(library, id);
    expect(items.map(({ cells }) => [cells.name?.value, cells.lot?.value])).toEqual([
      ["Jam", undefined],
      ["Bun", "003170"],
    ]);
    expect(checks).toMatchObject([{ name: "itemsSumToTotal", passed: false }]);
    expect(status).toBe("confirmed");
    const other = addDocument(library, CAFE);
    expect(() => editDocument(library, other, [{ op: "removeRow", row: bun!.id }])).toThrow("not in this library");
  });

  test("words have boxes, and a label is parted from its value", () => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE, { text: "Time 09:14\n批号：A12" });
    expect(wordsOf(library, id).map(({ text, line }) => [text, line])).toEqual([
      ["Time", 0],
      ["09:14", 0],
      ["批号：", 1],
      ["A12", 1],
    ]);
  });

  test("attachments and do-not-book stay out of the books, and cannot form a ring", () => {
    const library = tempLibrary();
    const [bill, slip, own] = ["1.00", "2.00", "3.00"].map((total) => addDocument(library, { ...CAFE, total })) as [
      number,
      number,
      number,
    ];
    changeBookings(library, [slip], { supportsId: bill });
    changeBookings(library, [own], { doNotBook: true });
    expect(listDocumentIds(library, { isBookable: true })).toEqual([bill]);
    expect(getDocument(library, bill).attachments).toMatchObject([{ id: slip }]);
    expect(() => changeBookings(library, [bill], { supportsId: slip })).toThrow("attachments of its own");
  });
});

describe("undo", () => {
  test("takes back every kind of change in order, and redo brings each back", () => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE, { items: ITEMS });
    const state = () => ({
      document: getDocument(library, id),
      counts: documentCounts(library),
      categories: listCategories(library),
    });
    const states = [state()];
    const changes = [
      () => editDocument(library, id, [{ op: "field", name: "merchant", value: "Café Ono Ltd" }]),
      () => editDocument(library, id, [{ op: "removeRow", row: getDocument(library, id).items[0]!.id }]),
      () => addCategory(library, { name: "Meals" }),
      () => changeBookings(library, [id], { categoryId: 1, note: "lunch", paidFromId: 1 }),
      () =>
        setSplit(library, id, {
          method: "percent",
          parts: [{ categoryId: null, isPrivate: true, value: "30", items: [] }],
        }),
      () => confirmDocuments(library, [id]),
      () => createByHand(library),
      () => trashDocuments(library, [id]),
    ];
    for (const change of changes) {
      change();
      states.push(state());
    }
    const comparable = ({ document: { keepUntil: _, ...document }, ...rest }: any) => ({ document, ...rest });
    for (const expected of states.toReversed().slice(1)) {
      step(library, "undo");
      expect(comparable(state())).toEqual(comparable(expected));
    }
    expect(step(library, "undo")).toBeNull();
    for (const expected of states.slice(1)) {
      step(library, "redo");
      expect(comparable(state())).toEqual(comparable(expected));
    }
  });

  test("never overwrites what another process has typed since", () => {
    const library = tempLibrary();
    const id = addDocument(library, CAFE);
    editDocument(library, id, [{ op: "field", name: "total", value: "1.00" }]);
    const other = openLibrary(library.folder);
    editDocument(other, id, [{ op: "field", name: "total", value: "2.00" }]);
    other.close();
    expect(() => step(library, "undo")).toThrow("changed again since");
    expect(getDocument(library, id).fields.total?.value).toBe("2.00");
    expect(step(library, "undo")).toBeNull();
  });

  test("a name that is taken is refused", () => {
    const library = tempLibrary();
    addPaidFrom(library, { kind: "card", name: "Blue" });
    expect(() => addPaidFrom(library, { kind: "card", name: "blue" })).toThrow("already in the list");
  });
});

describe("duplicates", () => {
  test.each([
    ["a photo and a scan", { merchant: "Cafe 0no" }, true],
    ["the same later that day", { time: "15:40" }, false],
    ["another day", { date: "2026-05-03" }, false],
    ["another currency", { currency: "GBP" }, false],
    ["another shop, with no time", { merchant: "Oak Hardware", time: undefined }, false],
    ["the same shop, with no time", { time: undefined }, true],
  ])("%s", (_, changes, isDuplicate) => {
    const library = tempLibrary();
    const first = addDocument(library, CAFE);
    addDocument(library, { ...CAFE, ...changes });
    expect(getDocument(library, first).duplicates).toHaveLength(Number(isDuplicate));
    expect(documentCounts(library).duplicates).toBe(isDuplicate ? 2 : 0);
  });

  test("an invoice is known by its number, and two tickets by theirs", () => {
    const library = tempLibrary();
    const ids = [{ number: "RE-1041" }, { number: "RE 1041", date: "2026-06-01" }, { number: "RE-1042" }].map((more) =>
      addDocument(library, { ...CAFE, ...more }),
    );
    expect(listDocumentIds(library, { isSuspectedDuplicate: true, sort: "added" })).toEqual(ids.slice(0, 2));
  });

  test("the flag follows the trash, and a person's word", () => {
    const library = tempLibrary();
    const [a, b] = [addDocument(library, CAFE), addDocument(library, CAFE)];
    trashDocuments(library, [b]);
    expect(documentCounts(library).duplicates).toBe(0);
    restoreDocuments(library, [b]);
    expect(documentCounts(library).duplicates).toBe(2);
    markDistinct(library, a, b);
    expect(documentCounts(library).duplicates).toBe(0);
    step(library, "undo");
    expect(documentCounts(library).duplicates).toBe(2);
  });
});

test("bulk confirmation skips duplicates and doubts, and shows each new name once", () => {
  const library = tempLibrary();
  confirmDocuments(library, [addDocument(library, { ...CAFE, merchant: "Known Shop", total: "9.00" })]);
  const twins = [addDocument(library, CAFE), addDocument(library, CAFE)];
  const oaks = ["1.00", "2.00"].map((total) => addDocument(library, { ...CAFE, merchant: "Oak Hardwere", total }));
  const known = addDocument(library, { ...CAFE, merchant: "Known Shop", total: "4.00" });
  const doubtful = addDocument(library, { ...CAFE, total: "5.00" }, { status: "review" });
  expect(previewConfirmReady(library)).toEqual({
    ids: [...oaks, known],
    skippedDuplicates: twins,
    newSuppliers: [{ name: "Oak Hardwere", isDoubtful: false, categoryId: null, documentIds: oaks }],
  });
  confirmReady(library, [...twins, ...oaks, known, doubtful], { "Oak Hardwere": { name: "Oak Hardware" } });
  expect(documentCounts(library)).toMatchObject({ confirmed: 4, ready: 2, review: 1 });
  expect(oaks.map((id) => getDocument(library, id).fields.merchant?.value)).toEqual(["Oak Hardware", "Oak Hardware"]);
  step(library, "undo");
  expect(documentCounts(library).confirmed).toBe(1);
});
