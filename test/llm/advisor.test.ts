import { describe, expect, it } from "vitest";
import { addCategory } from "../../src/library/categories.ts";
import { step } from "../../src/library/changes.ts";
import { confirmDocuments } from "../../src/library/confirm.ts";
import { getDocument } from "../../src/library/documents.ts";
import { editDocument } from "../../src/library/edits.ts";
import type { Library } from "../../src/library/library.ts";
import { listDocumentIds } from "../../src/library/lists.ts";
import { addOwnField, removeOwnField, typeOwnValue } from "../../src/library/own-fields.ts";
import { storeReading } from "../../src/library/readings.ts";
import { claimUnseen, countUnseen, exampleIds, suggestionsFor } from "../../src/library/suggestions.ts";
import { valuesOf } from "../../src/library/values.ts";
import { secondOpinion } from "../../src/reader/llm/consult.ts";
import type { Completer } from "../../src/reader/llm/model.ts";
import { understand } from "../../src/reader/understand.ts";
import { advise } from "../../src/server/advisor/advise.ts";
import { advisorSettingsSchema } from "../../src/server/advisor/settings.ts";
import { buy, exported, records } from "../export/books.ts";
import { addDocument, sheetOf, tempLibrary, textReader } from "../support/library.ts";
import { scripted } from "./pages.ts";

const TEXT = "merchant: Moor Garage\ndate: 2026-03-25\nDiesel for AB12 CDE\n64.20";
const addUntotalled = (library: Library) =>
  addDocument(library, { merchant: "Moor Garage", date: "2026-03-25" }, { status: "review", text: TEXT });

function adviseNext(library: Library, model: Completer) {
  const [settings, { signal }] = [advisorSettingsSchema.parse({}), new AbortController()];
  return advise({ library, reader: textReader(), model, settings, signal }, claimUnseen(library)!);
}

describe("the language model in a library", () => {
  it("offers a missed total as doubtful, and keeps own fields and categories as suggestions", async () => {
    const library = tempLibrary();
    const id = addUntotalled(library);
    addOwnField(library, { kind: "receipt", name: "number plate", labels: "" });
    const categoryId = addCategory(library, { name: "Fuel" });
    await adviseNext(library, scripted(' "64.20"', ' "AB12 CDE"', ' "Fuel"'));
    const { fields, sheets, ...document } = getDocument(library, id);
    expect(fields.total).toMatchObject({
      value: "64.20",
      state: "doubtful",
      source: "llm",
      boxes: [{ page: sheets[0]!.pageId }],
    });
    expect(document).toMatchObject({ status: "review", categoryId: null, own: [{ value: "" }] });
    expect(suggestionsFor(library, id)).toEqual({ own: { 1: "AB12 CDE" }, categoryId, pairs: [] });
    expect(countUnseen(library)).toBe(0);
  });

  it("never replaces what a person types, or confirms, while it is thinking", async () => {
    const library = tempLibrary();
    const [confirmed, typed] = [addUntotalled(library), addUntotalled(library)];
    const meanwhile = (work: () => void): Completer => ({
      complete(prompt) {
        work();
        return scripted(' "64.20"').complete(prompt);
      },
    });
    await adviseNext(
      library,
      meanwhile(() => editDocument(library, typed, [{ op: "field", name: "total", value: "70.00" }])),
    );
    await adviseNext(
      library,
      meanwhile(() => confirmDocuments(library, [confirmed])),
    );
    expect(getDocument(library, typed).fields.total).toMatchObject({ value: "70.00", state: "typed" });
    expect(getDocument(library, confirmed).fields.total).toBeUndefined();
  });

  it("drops its answer, and looks again, if the document is read again meanwhile", async () => {
    const library = tempLibrary();
    const id = addUntotalled(library);
    const newer = await textReader().understand([sheetOf("total: 9.99")]);
    await adviseNext(library, {
      complete(prompt) {
        library.write(() => storeReading(library, id, newer));
        return scripted(' "64.20"').complete(prompt);
      },
    });
    expect([valuesOf(library, id).fields.total?.value, countUnseen(library)]).toEqual(["9.99", 1]);
  });

  it("shows confirmed documents as examples, the same supplier's first", async () => {
    const library = tempLibrary();
    const same = addDocument(library, { merchant: "Moor Garage", total: "64.20" }, { text: TEXT });
    const other = addDocument(library, { merchant: "Quay Books", total: "5.00" });
    confirmDocuments(library, [same, other]);
    expect(exampleIds(library, valuesOf(library, addUntotalled(library)), 3)).toEqual([same, other]);
    const model = scripted();
    await adviseNext(library, model);
    expect(model.prompts[0]!.examples).toMatchObject([{ model: '{"seller": "Moor Garage", "total": "64.20"}' }]);
  });
});

describe("a field of the user's own", () => {
  it("takes the page's own label and value first, so that the model is not asked", async () => {
    const library = tempLibrary();
    const id = addDocument(library, { merchant: "Moor Garage", date: "2026-03-25", total: "1.00" });
    library
      .sql("INSERT INTO read_pairs VALUES (?, 0, 'PURCHASE ORDER NO.:', '0042'), (?, 1, 'Reg', 'AB12')")
      .run(id, id);
    addOwnField(library, { kind: "receipt", name: "Purchase order", labels: "" });
    addOwnField(library, { kind: "receipt", name: "Plate", labels: "Kennzeichen, reg." });
    addOwnField(library, { kind: "invoice", name: "Project", labels: "" });
    const model = scripted();
    await adviseNext(library, model);
    expect([getDocument(library, id).own.map(({ value }) => value), model.prompts]).toEqual([["0042", "AB12"], []]);
  });

  it("can be typed, searched and exported, and comes back with its values when its removal is undone", async () => {
    const library = tempLibrary();
    const id = buy(library, {});
    addOwnField(library, { kind: "receipt", name: "Project", labels: "" });
    typeOwnValue(library, id, 1, "Lighthouse");
    const found = () => listDocumentIds(library, { search: "lighthouse" });
    expect(found()).toEqual([id]);
    expect(records((await exported(library, { format: "csv" })).bytes)).toMatchObject([{ Project: "Lighthouse" }]);
    removeOwnField(library, 1);
    expect(found()).toEqual([]);
    step(library, "undo");
    expect(found()).toEqual([id]);
  });
});

it("the real proof stage gives no credit to an answer that the sums do not bear out", async () => {
  const sheets = [sheetOf("Moor Garage\n25/03/2026\nTotal\t64.20\nTotal\t46.20")];
  const reading = await understand(sheets);
  const total = { ...reading.fields.total!, state: "doubtful" as const };
  const other = total.value === "64.20" ? "46.20" : "64.20";
  const document = { sheets, reading: { ...reading, status: "review" as const, fields: { total } } };
  const { fields, status } = await secondOpinion(scripted(` "${other}"`), { understand }, document, {
    only: ["total"],
  });
  expect([status, fields.total?.value, fields.total?.runnersUp?.[0]?.value]).toEqual(["review", total.value, other]);
});

it("the real proof stage takes up a figure that is pointed at, but not as proven", async () => {
  const sheet = sheetOf("Moor Garage\n25/03/2026\nXqzt\t64.20\nWrrp\t46.20");
  const favoured = [{ field: "total" as const, boxes: [{ page: 1, quad: sheet.lines.at(-1)!.quad }] }];
  const { fields, status } = await understand([sheet], { favoured });
  expect([fields.total?.value, status]).toEqual(["46.20", "review"]);
  expect(fields.total?.state).not.toBe("proven");
});
