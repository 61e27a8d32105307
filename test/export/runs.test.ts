import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import { parsePeriod } from "../../src/domain/periods.ts";
import { previewExport, runExport } from "../../src/export/export.ts";
import { setHomeAmount, setMonthlyRate } from "../../src/export/rates.ts";
import { listRuns, withdrawRun } from "../../src/export/runs.ts";
import { saveFiles } from "../../src/export/save.ts";
import { standingOf } from "../../src/export/standing.ts";
import { trashDocuments } from "../../src/library/confirm.ts";
import { changeBookings, editDocument } from "../../src/library/edits.ts";
import { eraseDocuments } from "../../src/library/erase.ts";
import { tempFolder, textReader } from "../support/library.ts";
import { findProgram } from "../support/programs.ts";
import { AT_19, booksIn, buy, exported, filesOf, records, setSettings } from "./books.ts";

const Q1 = { from: "2026-01-01", to: "2026-03-31" };

test("periods are read as months, quarters, years and presets", () => {
  expect(parsePeriod("2026-q1", "2030-01-01")).toEqual(Q1);
  expect(parsePeriod("2028-02", "2030-01-01")).toEqual({ from: "2028-02-01", to: "2028-02-29" });
  expect(parsePeriod("last-quarter", "2027-01-04")).toEqual({ from: "2026-10-01", to: "2026-12-31" });
  expect(parsePeriod("03/04/2026", "2027-01-04")).toBeUndefined();
});

test("every document that is left out is counted under its reason", async () => {
  const library = booksIn("DE", "EUR");
  const taken = buy(library, { total: "1.00", date: "2026-03-31" });
  buy(library, { total: "2.00", date: "2026-04-01" });
  trashDocuments(library, [buy(library, { total: "3.00" })]);
  const expected = {
    doubtful: [buy(library, { total: "4.00" }, { status: "review" })],
    undated: [buy(library, { total: "5.00", date: undefined }, { status: "review" })],
    duplicate: [buy(library, { total: "6.00" }), buy(library, { total: "6.00" })],
    notBooked: [buy(library, { total: "7.00" }, { kind: "shippingNote" })],
    noTotal: [buy(library, { total: undefined })],
  };
  const { bytes, omitted } = await exported(library, { format: "json", ...Q1 });
  expect(JSON.parse(bytes.toString()).map(({ id }: any) => id)).toEqual([taken]);
  expect(omitted).toEqual(expected);
  expect(
    (await previewExport(library, { format: "json", ...Q1, includeDoubtful: true, includeDuplicates: true })).count,
  ).toBe(4);
});

test("the library remembers exports, flags what changed or came late, and writes one again unchanged", async () => {
  const library = booksIn("DE", "EUR");
  const [edited, trashed] = [buy(library, { total: "1.00" }), buy(library, { total: "2.00" })];
  const first = await exported(library, { format: "datev", ...Q1 });
  expect((await standingOf(library, edited)).exports).toMatchObject([{ format: "datev", isChanged: false }]);
  editDocument(library, edited, [{ op: "field", name: "total", value: "1.50" }]);
  trashDocuments(library, [trashed]);
  const late = buy(library, { total: "3.00" });
  expect((await standingOf(library, edited)).exports).toMatchObject([{ isChanged: true }]);
  expect((await exported(library, { format: "datev", from: "2026-04-01", to: "2026-06-30" })).remarks).toEqual({
    late: [late],
    changed: [edited],
    removed: [trashed],
  });
  const second = await exported(library, { format: "datev", ...Q1, onlyNew: true });
  expect([second.preview.count, second.omitted]).toEqual([1, { exported: [edited] }]);
  expect((await filesOf(library, first.run))[0]!.bytes).toEqual(first.bytes);
  expect((await previewExport(library, { format: "xero", onlyNew: true, includeDoubtful: true })).count).toBe(2);
  withdrawRun(library, second.run.id);
  expect((await previewExport(library, { format: "datev", onlyNew: true })).count).toBe(1);
  await eraseDocuments(library, [trashed]);
  await expect(filesOf(library, first.run)).rejects.toMatchObject({ code: "exportErased" });
});

test("an export that cannot be saved changes no file and does not count", async () => {
  const library = booksIn("DE", "EUR");
  buy(library, {});
  const folder = tempFolder();
  writeFileSync(join(folder, "a.csv"), "old");
  const content = [Buffer.from("new")];
  const deliver = () =>
    saveFiles([
      { path: join(folder, "a.csv"), content },
      { path: join(folder, "a.csv", "b.csv"), content },
    ]);
  await expect(runExport(library, { format: "csv" }, { deliver })).rejects.toMatchObject({ code: "cannotSave" });
  expect([readdirSync(folder), readFileSync(join(folder, "a.csv"), "utf8"), listRuns(library)]).toEqual([
    ["a.csv"],
    "old",
    [],
  ]);
});

test("a foreign amount comes home once, from a typed amount before a monthly rate", async () => {
  const library = booksIn("CA", "CAD");
  const id = buy(library, { currency: "USD", total: "40.00", tax: "3.00" });
  const booked = async () =>
    JSON.parse((await exported(library, { format: "json", includeDoubtful: true })).bytes.toString())[0];
  expect(await booked()).toMatchObject({
    home: null,
    booked: { currency: "USD", lines: [{ tax: "0", gross: "40.00" }] },
  });
  setMonthlyRate(library, "USD", "2026-03", "1.35");
  expect((await booked()).home).toEqual({ currency: "CAD", total: "54.00", source: "rate" });
  setHomeAmount(library, id, "55.1");
  expect(await booked()).toMatchObject({
    total: "40.00",
    home: { total: "55.10", source: "typed" },
    booked: { currency: "CAD", total: "55.10" },
  });
  editDocument(library, id, [
    { op: "field", name: "currency", value: "CAD" },
    { op: "field", name: "total", value: "55.10" },
  ]);
  expect(await booked()).toMatchObject({ home: null, booked: { currency: "CAD", total: "55.10" } });
});

test("tax from another country is a cost even in the home currency, unless it is claimed", async () => {
  const library = booksIn("DE", "EUR");
  buy(library, { taxId: "ATU13585627" }, { ...AT_19, kind: "invoice" });
  const taxOf = async () => records((await exported(library, { format: "xero" })).bytes)[0]!.TaxAmount;
  expect(await taxOf()).toBe("0");
  setSettings(library, { inputTax: "all" });
  expect(await taxOf()).toBe("19.00");
});

test.skipIf(!findProgram("pdftotext") || !findProgram("unzip"))(
  "the pack holds the table, originals, and PDFs that pdftotext can search",
  async () => {
    const library = booksIn("DE", "EUR");
    const id = buy(library, { merchant: "../Müller & Söhne" }, { text: "Müller & Söhne\n康宁药房 한빛\nSumme 119,00" });
    changeBookings(library, [buy(library, { total: "9.00" }, { text: "Kartenbeleg" })], { supportsId: id });
    const jpeg = await sharp({ create: { width: 60, height: 90, channels: 3, background: "white" } })
      .jpeg()
      .toBuffer();
    const reader = { ...textReader(), renderPage: async () => jpeg };
    const { bytes, run } = await exported(library, { format: "pack" }, reader);
    const stem = "2026-03-04_Müller-Söhne_119.00EUR_CF-1";
    const members = unzipSync(bytes);
    expect(Object.keys(members)).toEqual([
      "documents.xlsx",
      `documents/${stem}.pdf`,
      `originals/${stem}.jpg`,
      `originals/${stem}_2.jpg`,
    ]);
    const text = execFileSync("pdftotext", ["-", "-"], { input: members[`documents/${stem}.pdf`], encoding: "utf8" });
    for (const words of ["Müller & Söhne", "康宁药房 한빛", "Kartenbeleg"]) expect(text).toContain(words);
    const path = join(tempFolder(), "pack.zip");
    writeFileSync(path, bytes);
    expect(execFileSync("unzip", ["-tq", path], { encoding: "utf8" })).toContain("No errors");
    expect((await filesOf(library, run, reader))[0]!.bytes.equals(bytes)).toBe(true);
  },
);
