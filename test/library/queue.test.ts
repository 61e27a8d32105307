import { describe, expect, onTestFinished, test, vi } from "vitest";
import { step } from "../../src/library/changes.ts";
import { confirmDocuments } from "../../src/library/confirm.ts";
import { getDocument } from "../../src/library/documents.ts";
import { changeBookings, createByHand, editDocument } from "../../src/library/edits.ts";
import { addFile, dismissFile, getFile, inboxFiles } from "../../src/library/files.ts";
import { type Library, openLibrary } from "../../src/library/library.ts";
import { documentCounts, listDocumentIds } from "../../src/library/lists.ts";
import { originalOf } from "../../src/library/pages.ts";
import { Queue } from "../../src/library/queue.ts";
import { mergeDocuments, regroupSheets } from "../../src/library/regroup.ts";
import { queueRereads } from "../../src/library/reread.ts";
import type { Reader } from "../../src/reader/types.ts";
import { tempLibrary, textReader } from "../support/library.ts";

const file = (text: string) => ({ bytes: Buffer.from(text) });
const add = (library: Library, text: string) => addFile(library, "scan.jpg", file(text), "test");
const totalOf = (library: Library, id: number) => getDocument(library, id).fields.total?.value;

function start(library: Library, reader = textReader()): Queue {
  const queue = new Queue(library, reader);
  onTestFinished(() => queue.stop());
  return queue;
}

/** Reads nothing until it is let go. */
function heldReader() {
  const reader = textReader();
  let release = () => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  const readFile = vi.fn<Reader["readFile"]>((source) => gate.then(() => reader.readFile(source)));
  return { reader: { ...reader, readFile }, release };
}

test("a file that fails stays in the inbox with its original, and the rest go on", async () => {
  const library = tempLibrary();
  const queue = start(library);
  const bad = await queue.add("bad.jpg", file("damaged"), "test");
  await queue.add("good.jpg", file("total: 1.00\ftotal: 2.00"), "test");
  await queue.drain();
  expect(inboxFiles(library)).toMatchObject([{ name: "bad.jpg", state: "failed", failures: [{ code: "damaged" }] }]);
  expect(queue.progress()).toMatchObject({ remaining: 0, failed: 1 });
  expect(String((await originalOf(library, bad.id)).bytes)).toBe("damaged");
  expect(await queue.add("again.jpg", file("total: 1.00\ftotal: 2.00"), "test")).toMatchObject({
    isNew: false,
    documentIds: [1, 2],
  });
  await expect(queue.add("empty.jpg", file(""), "test")).rejects.toThrow("The file is empty");
});

test("a dismissed file goes to the trash, and comes back when adding it again works", async () => {
  const library = tempLibrary();
  const reader = textReader();
  const queue = start(library, {
    ...reader,
    readFile: vi.fn(reader.readFile).mockRejectedValueOnce(new Error("no memory")),
  });
  const { id } = await queue.add("a.jpg", file("total: 1.00"), "test");
  await queue.drain();
  dismissFile(library, id);
  expect([inboxFiles(library), documentCounts(library).trash]).toEqual([[], 1]);
  await queue.add("a.jpg", file("total: 1.00"), "test");
  await queue.drain();
  expect([totalOf(library, 1), documentCounts(library)]).toMatchObject(["1.00", { all: 1, trash: 0 }]);
});

test("a late result never overwrites what was typed meanwhile", async () => {
  const library = tempLibrary();
  const { reader, release } = heldReader();
  const queue = start(library, reader);
  const id = createByHand(library, (await queue.add("a.jpg", file("total: 46.00\ndate: 2026-01-02"), "test")).id);
  editDocument(library, id, [{ op: "field", name: "total", value: "45.00" }]);
  release();
  await queue.drain();
  expect(listDocumentIds(library)).toEqual([id]);
  expect(getDocument(library, id)).toMatchObject({
    sheets: [{ number: 1 }],
    fields: { total: { value: "45.00" }, date: { value: "2026-01-02" } },
  });
});

test("documents are numbered in the order of their files, whichever is read first", async () => {
  const library = tempLibrary();
  const { reader, release } = heldReader();
  reader.readFile
    .mockImplementationOnce(reader.readFile.getMockImplementation()!)
    .mockImplementation(textReader().readFile);
  for (const total of ["1.00", "2.00", "3.00"]) await add(library, `total: ${total}`);
  const drained = start(library, reader).drain();
  await vi.waitFor(() => expect(reader.readFile).toHaveResolvedTimes(2));
  release();
  await drained;
  expect([1, 2, 3].map((id) => totalOf(library, id))).toEqual(["1.00", "2.00", "3.00"]);
});

test("pausing survives a restart, and quitting is no failed attempt", async () => {
  const library = tempLibrary();
  const first = start(library, heldReader().reader);
  await first.add("a.jpg", file("total: 1.00"), "test");
  first.setPaused(true);
  expect(inboxFiles(library)).toMatchObject([{ state: "reading" }]);
  first.stop();
  expect(library.ids("SELECT attempts FROM jobs")).toEqual([0]);
  const second = start(library);
  second.wake();
  expect([second.progress().isPaused, inboxFiles(library)[0]?.state]).toEqual([true, "waiting"]);
  second.setPaused(false);
  await second.drain();
  expect(totalOf(library, 1)).toBe("1.00");
});

test("a job that a dead process held is resumed, and one that always kills it is given up", async () => {
  const library = tempLibrary();
  const [once, always] = [await add(library, "total: 1.00"), await add(library, "total: 2.00")];
  library
    .sql("UPDATE jobs SET holder = '99999999 gone', held_until = ?, attempts = iif(file_id = ?, 1, 5)")
    .run(Date.now() + 60_000, once.id);
  await start(library).drain();
  expect([getFile(library, once.id).state, getFile(library, always.id).failures[0]?.code]).toEqual(["read", "crashed"]);
});

test("two queues on one library read each file once", async () => {
  const library = tempLibrary();
  const other = openLibrary(library.folder);
  onTestFinished(() => other.close());
  for (let n = 0; n < 12; n++) await add(library, `total: ${n}.00`);
  const { reader, release } = heldReader();
  const drained = Promise.all([start(library, reader).drain(), start(other, reader).drain()]);
  release();
  await drained;
  expect([reader.readFile.mock.calls.length, documentCounts(library).all]).toEqual([12, 12]);
});

test("a full disk holds the result until there is room", async () => {
  const library = tempLibrary();
  await add(library, Array.from({ length: 400 }, (_, n) => `item: Thing${n} 1.00`).join("\n"));
  library.db.pragma(`max_page_count = ${library.db.pragma("page_count", { simple: true })}`);
  const queue = start(library);
  await expect(queue.drain()).rejects.toThrow("is full");
  library.db.pragma("max_page_count = 100000");
  await queue.drain();
  expect(getDocument(library, 1).items).toHaveLength(400);
});

test("reading again keeps typed values and worked-on rows, and leaves confirmed documents alone", async () => {
  const library = tempLibrary();
  const plain = textReader();
  const better = {
    ...plain,
    readFile: () => plain.readFile(file("total: 7.10\ndate: 2026-05-05\nitem: Tea 7.10\ftotal: 9.99")),
  };
  await add(library, "total: 71.00\ndate: 2020-05-05\nitem: Tee 71.00\ftotal: 2.00");
  const queue = start(library);
  await queue.drain();
  queue.stop();
  editDocument(library, 1, [
    { op: "field", name: "total", value: "7.00" },
    { op: "cell", row: 1, name: "name", value: "Green tea" },
  ]);
  confirmDocuments(library, [2]);
  expect(queueRereads(library, [1, 2], true)).toEqual([1]);
  await start(library, better).drain();
  expect(getDocument(library, 1)).toMatchObject({
    fields: { total: { value: "7.00" }, date: { value: "2026-05-05" } },
    items: [{ cells: { name: { value: "Green tea" } } }],
  });
  expect(totalOf(library, 2)).toBe("2.00");
});

describe("pages", () => {
  async function twoDocuments() {
    const library = tempLibrary();
    await add(library, "date: 2026-01-02\nitem: Toner 80.00");
    await add(library, "item: Paper 20.00\ntotal: 100.00");
    await start(library).drain();
    return library;
  }
  const names = (library: Library, id: number) => getDocument(library, id).items.map(({ cells }) => cells.name?.value);

  test("merging keeps what was typed on either, and can be undone", async () => {
    const library = await twoDocuments();
    editDocument(library, 2, [
      { op: "field", name: "number", value: "007" },
      { op: "cell", row: 2, name: "name", value: "A4 paper" },
    ]);
    changeBookings(library, [2], { note: "for the office" });
    const before = [getDocument(library, 1), getDocument(library, 2)];
    await mergeDocuments(library, textReader(), [1, 2]);
    expect(listDocumentIds(library)).toEqual([1]);
    expect(getDocument(library, 1)).toMatchObject({
      note: "for the office",
      fields: { number: { value: "007" }, total: { value: "100.00" } },
    });
    expect(names(library, 1)).toEqual(["Toner", "A4 paper"]);
    step(library, "undo");
    expect([getDocument(library, 1), getDocument(library, 2)]).toEqual(before);
  });

  test("sheets are reordered and split, and none can be dropped", async () => {
    const library = await twoDocuments();
    const reader = textReader();
    await mergeDocuments(library, reader, [1, 2]);
    await regroupSheets(library, reader, 1, [[2, 1]]);
    expect(names(library, 1)).toEqual(["Paper", "Toner"]);
    await expect(regroupSheets(library, reader, 1, [[2]])).rejects.toThrow("exactly once");
    const ids = await regroupSheets(library, reader, 1, [[1], [2]]);
    expect(ids.map((id) => names(library, id))).toEqual([["Toner"], ["Paper"]]);
    step(library, "undo");
    expect(listDocumentIds(library)).toEqual([1]);
    step(library, "redo");
    expect(ids.map((id) => totalOf(library, id))).toEqual([undefined, "100.00"]);
  });
});
