import { describe, expect, it } from "vitest";
import { featuresOf } from "../../src/reader/layout/features.ts";
import { layoutOf, withoutCycles } from "../../src/reader/layout/layout.ts";
import { drawLayout } from "../../src/reader/layout/picture.ts";
import { tokensOf } from "../../src/reader/layout/tokens.ts";
import { bestLabel, LABELS } from "../../src/reader/layout/types.ts";
import { windowsOf } from "../../src/reader/layout/windows.ts";
import { printOf } from "../../src/reader/text/phrases.ts";
import { sheetOf } from "./sheet.ts";

const RECEIPT = [
  "     Marlow Garden Supplies",
  "        14 Weir Street",
  "       Dayton, OH 45402",
  "Receipt No: 20417",
  "Date: 03/14/2026",
  "2 Tomato Cage             9.00",
  "1 Potting Mix            12.49",
  "1 Twine                   3.10",
  "Subtotal                 24.59",
  "Tax                       1.78",
  "TOTAL                    26.37",
  "Cash                     30.00",
  "Change                    3.63",
  "     Thank you, come again",
];
const read = (...sheets) => layoutOf(printOf(sheets));
const textsOf = ({ tokens, labels }, label) =>
  tokens
    .filter((_, i) => bestLabel(labels[i]) === label)
    .map(({ text }) => text)
    .join(" ");
const linked = ({ tokens }, links) => links.map(({ from, to }) => `${tokens[from].text} > ${tokens[to].text}`);

describe("the layout model", () => {
  it("labels a receipt that it has never seen", async () => {
    const layout = await read(sheetOf(RECEIPT));
    expect(
      Object.fromEntries(
        ["merchant", "number", "item.name", "item.total", "total", "change"].map((label) => [
          label,
          textsOf(layout, label),
        ]),
      ),
    ).toEqual({
      merchant: "Marlow Garden Supplies",
      number: "20417",
      "item.name": "Tomato Cage Potting Mix Twine",
      "item.total": "9.00 12.49 3.10",
      total: "26.37",
      change: "3.63",
    });
  });

  it("links labels to values and cells to items, and reads across before down", async () => {
    const layout = await read(sheetOf(RECEIPT));
    expect(linked(layout, layout.answers)).toEqual(expect.arrayContaining(["Receipt > 20417", "TOTAL > 26.37"]));
    expect(linked(layout, layout.cells)).toEqual(expect.arrayContaining(["12.49 > Potting", "2 > Tomato"]));
    expect(linked(layout, layout.order)).toEqual(expect.arrayContaining(["Subtotal > 24.59", "24.59 > Tax"]));
  });

  it("gives every token of a sheet longer than its window a label", async () => {
    const rows = Array.from({ length: 540 }, (_, i) => `1 Spare part              ${i + 1}.25`);
    const layout = await read(sheetOf(rows));
    expect(layout.tokens.length).toBeGreaterThan(2048);
    expect(layout.labels.map((odds) => odds.length)).toEqual(layout.tokens.map(() => LABELS.length));
    expect(textsOf(layout, "item.total")).toContain("530.25");
  });

  it.each([[[]], [["7"]], [["a  b"]]])("takes a sheet with next to nothing on it: %j", async (rows) => {
    const { tokens, labels } = await read(sheetOf(rows));
    expect(labels).toHaveLength(tokens.length);
    for (const odds of labels) expect(odds.reduce((sum, one) => sum + one)).toBeCloseTo(1);
  });

  it("draws entities, links and order for each sheet", async () => {
    const drawn = [];
    await drawLayout(await read(sheetOf(RECEIPT)), {
      draw: async (stage, _, marks) => void drawn.push([stage, marks]),
    });
    expect(drawn.map(([stage]) => stage)).toEqual(["entities", "links", "order"]);
    expect(drawn[0][1].map(({ label }) => label)).toContain("total");
  });
});

describe("features", () => {
  it("do not depend on the picture's scale", () => {
    const [small, large] = [1, 4].map((scale) => featuresOf(tokensOf(printOf([sheetOf(RECEIPT, scale)])), ["total"]));
    expect(large).toEqual(small);
  });
});

describe("windows", () => {
  it("keep each token once, and never span two sheets", () => {
    const tokens = tokensOf(printOf([sheetOf(RECEIPT), sheetOf(RECEIPT.slice(0, 3))]));
    const windows = windowsOf(tokens, 16);
    expect(windows.flatMap(({ keptStart, keptEnd }) => [...tokens.keys()].slice(keptStart, keptEnd))).toEqual([
      ...tokens.keys(),
    ]);
    for (const { start, end } of windows) {
      expect(end - start).toBeLessThanOrEqual(16);
      expect(tokens[start].row.sheet).toBe(tokens[end - 1].row.sheet);
    }
  });
});

describe("reading order", () => {
  it("drops the least sure edge of a cycle, and keeps two successors", () => {
    const edges = [
      [0, 1, 0.9],
      [1, 2, 0.8],
      [2, 0, 0.6],
      [0, 2, 0.7],
    ].map(([from, to, probability]) => ({ from, to, probability }));
    expect(withoutCycles(edges, (token) => token).map(({ from, to }) => [from, to])).toEqual([
      [0, 1],
      [0, 2],
      [1, 2],
    ]);
  });
});
