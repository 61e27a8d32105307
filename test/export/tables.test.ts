import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { saveFiles } from "../../src/export/save.ts";
import { tableFile } from "../../src/tables/write.ts";
import { scratchFolder } from "../support/scratch.ts";

const STYLE = { separator: ",", decimalMark: ".", dateForm: "YYYY-MM-DD" } as const;
const tableOf = (types, rows) => ({ name: "A & B", columns: types.map((type) => ({ title: type, type })), rows });

test("a workbook of several batches and many columns is read back whole", async () => {
  const types = ["date", "number", ...Array(28).fill("text")];
  const row = (index: number) => ["2026-03-04", `-${index}.50`, ...Array(27).fill(null), `합계 ${index}`];
  const rows = Array.from({ length: 2000 }, (_, index) => row(index));
  const read = await readSheet(await tableFile(tableOf(types, rows), "xlsx", STYLE), "A & B");
  expect(read.slice(1)).toEqual(rows.map(([date, amount, ...rest]) => [new Date(date!), Number(amount), ...rest]));
});

test("any printable text is the same after a workbook", async () => {
  const texts = fc.sample(fc.string({ unit: "grapheme", minLength: 1 }), { seed: 1, numRuns: 300 });
  const rows = [...texts, "<c>&amp;", "_x000D_", "a\nb"].map((text) => [`.${text}.`]);
  expect((await readSheet(await tableFile(tableOf(["text"], rows), "xlsx", STYLE))).slice(1)).toEqual(rows);
});

test("in CSV, only an identifier that a spreadsheet would alter gets a tab", async () => {
  const altered = ["003170", "2603E12", "81234567890123456789", "26-03", "1.10", "MAR26", "12/3/26"];
  const kept = ["K401", "2603118", "H20051234", "A-12"];
  const rows = [...altered, ...kept].map((lot) => [lot]);
  const cells = parse(await tableFile(tableOf(["identifier"], rows), "csv", STYLE), { from: 2 }).flat();
  expect(cells).toEqual([...altered.map((lot) => `${lot}\t`), ...kept]);
});

test("a file is saved in new folders, and a place that takes none is refused at once", async () => {
  const path = join(scratchFolder(), "a", "b", "c.csv");
  await saveFiles([{ path, content: [] }]);
  await expect(saveFiles([{ path: join(path, "d", "e.csv"), content: [] }])).rejects.toThrow("not a folder");
  if (process.platform === "linux")
    await expect(saveFiles([{ path: "/proc/x/y.csv", content: [] }])).rejects.toThrow("cannot be written");
});
