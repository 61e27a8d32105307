import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { ratio } from "../../src/bench/metrics/bootstrap.ts";
import { averagePrecision, matchBoxes, overlapOf } from "../../src/bench/metrics/boxes.ts";
import { editDistance, textErrors } from "../../src/bench/metrics/edits.ts";
import { readDataSet } from "../../src/bench/sets/pages.ts";
import { intoUnits } from "../../src/bench/units.ts";
import { quadOf } from "../../src/domain/geometry.ts";

const box = (left, top, right, bottom) => ({ left, top, right, bottom });

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

test("edit distance and error counts", () => {
  expect(editDistance([..."kitten"], [..."sitting"])).toBe(3);
  expect(textErrors("批 号 A1", "批号:A1")).toMatchObject({ words: 3, wordErrors: 1 });
  expect(textErrors("Total 9. 80", "TOTAL 9.30")).toEqual({
    characters: 9,
    characterErrors: 1,
    words: 2,
    wordErrors: 2,
  });
});

test("average precision of a hit, a miss and a hit among three true boxes", () => {
  expect(overlapOf(box(0, 0, 10, 10), box(5, 0, 15, 10))).toBeCloseTo(1 / 3);
  const truths = [box(0, 0, 10, 10), box(0, 20, 10, 30), box(0, 40, 10, 50)];
  const found = [truths[0], truths[0], truths[1]].map((each, i) => ({ box: each, confidence: 1 - i / 10 }));
  const matches = matchBoxes(found, truths, 0.5);
  expect(matches.found.map(({ isHit }) => isHit)).toEqual([true, false, true]);
  // Precision is 1 at the 34 recall points up to a third, and two thirds at the next 33.
  expect(averagePrecision([matches])).toBeCloseTo((34 + 22) / 101);
});

test("an interval holds its value, and has no width where every document agrees", () => {
  expect(ratio([1, 1, 1], (hit) => hit)).toEqual({ value: 1, low: 1, high: 1 });
  const { value, low, high } = ratio(
    Array.from({ length: 100 }, (_, i) => i % 2),
    (hit) => hit,
  );
  expect(value).toBe(0.5);
  expect(low).toBeCloseTo(0.4, 1);
  expect(high).toBeCloseTo(0.6, 1);
});

test("a line is cut to the set's boxes", () => {
  const characters = [..."ab cd"].map((text, i) => ({ text, from: i / 5, to: (i + 1) / 5 }));
  const line = { text: "ab cd", quad: quadOf(box(0, 0, 50, 10)), confidence: 1, characters };
  expect(intoUnits([line], [box(28, 0, 50, 10)])).toMatchObject([
    { text: "ab", owner: undefined },
    { text: "cd", owner: 0, box: box(30, 0, 50, 10) },
  ]);
});

const picture = await sharp({ create: { width: 100, height: 200, channels: 3, background: "white" } })
  .png()
  .toBuffer();
const word = { box: [10, 20, 30, 40], text: "A, B" };
test.each([
  ["sroie", { "val/box/1.csv": "10,20,30,20,30,40,10,40,A, B\r\n" }],
  [
    "cord",
    {
      "json/1.json": {
        valid_line: [
          { words: [{ text: "A, B", quad: { x1: 10, y1: 20, x2: 30, y2: 20, x3: 30, y3: 40, x4: 10, y4: 40 } }] },
        ],
      },
    },
  ],
  ["funsd", { "annotations/1.json": { form: [{ words: [word] }] } }],
  ["roor", { "1.json": { document: [word], img: { fname: "1.png" } } }],
  [
    "wildreceipt",
    {
      "class_list.txt": "",
      "test.txt": { file_name: "1.png", annotations: [{ box: [10, 40, 30, 40, 30, 20, 10, 20], text: "A, B" }] },
    },
  ],
  [
    "coco",
    {
      "set.json": {
        images: [{ id: 1, file_name: "1.png" }],
        annotations: [{ image_id: 1, bbox: [10, 20, 20, 20], text: "A, B" }],
      },
    },
  ],
  ["yolo", { "images/val/1.png": picture, "labels/val/1.txt": "0 0.1 0.1 0.3 0.1 0.3 0.2 0.1 0.2" }],
  ["yolo", { "images/1.png": picture, "labels/1.txt": "0 0.2 0.15 0.2 0.1\n" }],
])("the %s format is read", async (format, files) => {
  const lines = [{ quad: quadOf(box(10, 20, 30, 40)), text: format === "yolo" ? "" : "A, B" }];
  expect(await readDataSet(folderOf(files))).toMatchObject([{ format, lines }]);
});
