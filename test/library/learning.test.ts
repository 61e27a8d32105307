import { expect, test } from "vitest";
import { addCategory } from "../../src/library/categories.ts";
import { step } from "../../src/library/changes.ts";
import { confirmDocuments } from "../../src/library/confirm.ts";
import { getDocument } from "../../src/library/documents.ts";
import { changeBookings, editDocument } from "../../src/library/edits.ts";
import type { Library } from "../../src/library/library.ts";
import { setBusiness } from "../../src/library/reread.ts";
import { forgetSupplier, listSuppliers, updateSupplier } from "../../src/library/suppliers.ts";
import { addDocument, tempLibrary } from "../support/library.ts";

const type = (library: Library, id: number, name: any, value: string | null) =>
  editDocument(library, id, [{ op: "field", name, value }]);
const fieldOf = (library: Library, id: number, name: string) => (getDocument(library, id).fields as any)[name];

test.each([
  ["tax number", { taxId: "DE 136 695 976" }, { merchant: undefined, taxId: "136695976" }],
  ["phone", { phone: "+49 30 1234 5678" }, { merchant: undefined, phone: "030/12345678" }],
  ["header", {}, { merchant: "0AK HARDWARE" }],
])("a corrected name is recognised by its %s, on documents before and after", (_, first, next) => {
  const library = tempLibrary();
  const earlier = addDocument(library, next);
  type(library, addDocument(library, { merchant: "0AK HARDWARE", ...first }), "merchant", "Oak Hardware Ltd");
  for (const id of [earlier, addDocument(library, next)]) {
    expect(fieldOf(library, id, "merchant")).toMatchObject({
      value: "Oak Hardware Ltd",
      state: "likely",
      reason: "learnt",
    });
  }
  step(library, "undo");
  expect(fieldOf(library, earlier, "merchant")?.value).toBe(next.merchant);
  expect(listSuppliers(library)).toEqual([]);
});

test("a near name is offered as a doubt, and a neighbour in the same mall is left alone", () => {
  const library = tempLibrary();
  const address = "Lot 12, Harbour Shopping Centre, Dock Road";
  confirmDocuments(library, [
    addDocument(library, { merchant: "Restaurant Wan Sheng", address, taxId: "001335787520" }),
  ]);
  expect(fieldOf(library, addDocument(library, { merchant: "Restaurant Wan Cheng" }), "merchant")).toMatchObject({
    state: "doubtful",
    runnersUp: [{ value: "Restaurant Wan Cheng" }],
  });
  expect(
    getDocument(library, addDocument(library, { merchant: "Restaurant Wan Cheng", taxId: "998124460031" })).supplierId,
  ).toBeNull();
  expect(getDocument(library, addDocument(library, { merchant: "Quick Keys", address })).supplierId).toBeNull();
});

test("a misread address is mended, and another branch's is left as read", () => {
  const library = tempLibrary();
  const add = (address: string) => addDocument(library, { merchant: "Oak Hardware", address });
  confirmDocuments(library, [add("12 Harbour Road, Leeds")]);
  expect(
    ["12 Harbour Raod, Leed", "14 Harbour Road, Leeds"].map((read) => fieldOf(library, add(read), "address").value),
  ).toEqual(["12 Harbour Road, Leeds", "14 Harbour Road, Leeds"]);
});

test("a line that many shops print does not become one shop's name", () => {
  const library = tempLibrary();
  type(library, addDocument(library, { merchant: "Dine In", address: "4 Mill Lane, Leeds" }), "merchant", "Pho Real");
  expect(
    fieldOf(library, addDocument(library, { merchant: "Dine In", address: "4 Mill Lane, Leeds" }), "merchant").value,
  ).toBe("Pho Real");
  expect(
    fieldOf(library, addDocument(library, { merchant: "Dine In", address: "90 Ocean Ave, Dayton" }), "merchant").value,
  ).toBe("Dine In");
});

test("the business's own number tells no supplier", () => {
  const library = tempLibrary();
  setBusiness(library, { name: "Acme Ltd", taxId: "GB123456789" });
  confirmDocuments(library, [addDocument(library, { merchant: "Oak Hardware", taxId: "GB123456789" })]);
  expect(getDocument(library, addDocument(library, { taxId: "GB123456789" })).supplierId).toBeNull();
});

test("category, account, tax code, currency and date order carry over, but not onto confirmed documents", () => {
  const library = tempLibrary();
  const unsure = (value: string, text: string) =>
    ({ value, text, state: "doubtful", reason: "dateOrderUnknown" }) as const;
  const dollars = { value: "USD", reason: "inferred" } as const;
  const passed = addDocument(library, { merchant: "Maple Tools", date: unsure("2026-01-02", "01/02/26") });
  confirmDocuments(library, [passed]);
  const first = addDocument(library, {
    merchant: "Maple Tools",
    date: unsure("2026-03-08", "03/08/26"),
    currency: dollars,
  });
  type(library, first, "date", "2026-08-03");
  type(library, first, "currency", "CAD");
  const categoryId = addCategory(library, { name: "Tools" });
  changeBookings(library, [first], { categoryId, account: "4985", taxCode: "V5" });
  const next = getDocument(
    library,
    addDocument(library, { merchant: "Maple Tools", date: unsure("2026-04-09", "04/09/26"), currency: dollars }),
  );
  expect(next).toMatchObject({
    categoryId,
    account: "4985",
    taxCode: "V5",
    fields: { date: { value: "2026-09-04", state: "likely" }, currency: { value: "CAD" } },
  });
  expect(getDocument(library, passed)).toMatchObject({
    categoryId: null,
    supplierId: next.supplierId,
    fields: { date: { value: "2026-01-02" } },
  });
  const printed = addDocument(library, {
    merchant: "Maple Tools",
    date: { value: "2026-02-09", text: "2026-02-09" },
    currency: "EUR",
  });
  expect(getDocument(library, printed).fields).toMatchObject({
    date: { value: "2026-02-09" },
    currency: { value: "EUR" },
  });
});

test.each([
  ["beside", (total: string) => `Maple Tools\nNet Total\t10.00\nYou owe\t${total}`],
  ["beside", (total: string) => `Maple Tools\nNet Total 10.00\nYou owe: $${total}`],
  ["below", (total: string) => `Maple Tools\nNet Total\tYou owe\n10.00\t${total}`],
])("where the total is printed is learnt: %s", (relation, text) => {
  const library = tempLibrary();
  const add = (total: string) =>
    addDocument(library, { merchant: "Maple Tools", total: "10.00" }, { text: text(total) });
  type(library, add("11.90"), "total", "11.9");
  expect(listSuppliers(library)[0]!.places).toMatchObject([{ field: "total", relation }]);
  expect(getDocument(library, add("12.40"))).toMatchObject({
    status: "review",
    fields: { total: { value: "12.40", reason: "learnt" } },
  });
});

test("a slip of the pen leaves no supplier behind", () => {
  const library = tempLibrary();
  const id = addDocument(library, { merchant: "TE5CO", phone: "0345 677 9001" });
  type(library, id, "merchant", "Tesoc");
  type(library, id, "merchant", "Tesco");
  expect(listSuppliers(library)).toMatchObject([{ name: "Tesco", documentCount: 1 }]);
});

test("going back to what was read takes the lesson back", () => {
  const library = tempLibrary();
  const date = { value: "2026-03-08", text: "03/08/26" };
  const id = addDocument(
    library,
    { merchant: "Maple Tools", date, total: "10.00" },
    { text: "Maple Tools\nYou owe\t11.90" },
  );
  const read = getDocument(library, id).fields;
  for (const [name, value] of [
    ["total", "11.90"],
    ["date", "2026-08-03"],
    ["currency", "CAD"],
    ["merchant", "Maple Ltd"],
  ]) {
    type(library, id, name, value!);
    type(library, id, name, null);
    expect(getDocument(library, id).fields).toEqual(read);
  }
});

test("a name typed by mistake leaves nothing with that supplier", () => {
  const library = tempLibrary();
  confirmDocuments(library, [addDocument(library, { merchant: "Oak Hardware" })]);
  const id = addDocument(library, { merchant: "Pho Rea1", taxId: "GB123456789" });
  type(library, id, "merchant", "Oak Hardware");
  type(library, id, "merchant", "Pho Real");
  expect(listSuppliers(library).map(({ keys }) => keys.length)).toEqual([1, 3]);
});

test("suppliers are renamed, merged and forgotten", () => {
  const library = tempLibrary();
  const ids = ["Shell Leeds", "Shell York"].map((merchant) => addDocument(library, { merchant }));
  confirmDocuments(library, ids);
  const [leeds, york] = listSuppliers(library);
  updateSupplier(library, york!.id, { account: "7300" });
  updateSupplier(library, leeds!.id, { name: "Shell" });
  expect(updateSupplier(library, york!.id, { name: "shell" })).toBe(leeds!.id);
  expect(listSuppliers(library)).toMatchObject([{ name: "Shell", account: "7300", documentCount: 2 }]);
  const next = addDocument(library, { merchant: "Shell York" });
  expect(fieldOf(library, next, "merchant")).toMatchObject({ value: "Shell", state: "likely" });
  forgetSupplier(library, leeds!.id);
  expect(fieldOf(library, next, "merchant").value).toBe("Shell York");
  expect(ids.map((id) => getDocument(library, id).supplierId)).toEqual([null, null]);
  step(library, "undo");
  expect(listSuppliers(library)).toMatchObject([{ name: "Shell", documentCount: 3 }]);
});

test("a learnt date order makes ready what lacked only that, in the currency that it was learnt in", () => {
  const library = tempLibrary();
  const date = { value: "2026-03-08", text: "03/08/26", state: "doubtful", reason: "dateOrderUnknown" } as const;
  const add = (currency: string, total: object) => {
    const id = addDocument(library, { merchant: "Maple Tools", date, currency, total }, { status: "review" });
    library.sql("INSERT INTO read_checks VALUES (?, 0, 'allTaxRead', 1)").run(id);
    return id;
  };
  const first = add("CAD", { value: "1.00", state: "proven" });
  const others = [
    add("CAD", { value: "2.00", state: "proven" }),
    add("CAD", { value: "3.00", state: "likely" }),
    add("USD", { value: "4.00", state: "proven" }),
  ];
  type(library, first, "date", "2026-08-03");
  expect(getDocument(library, first).status).toBe("review");
  confirmDocuments(library, [first]);
  expect(others.map((id) => getDocument(library, id).status)).toEqual(["ready", "review", "review"]);
});
