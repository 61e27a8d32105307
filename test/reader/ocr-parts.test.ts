import { expect, test } from "vitest";
import { boundsOf, quadOf } from "../../src/domain/geometry.ts";
import { decodeSteps, makeLine, topSteps } from "../../src/reader/ocr/ctc.ts";
import { cutAtRules } from "../../src/reader/ocr/page/rules.ts";
import { explainMissingRuntime } from "../../src/reader/ocr/runtime.ts";
import { mergeReadings } from "../../src/reader/ocr/second-reading.ts";

const quad = quadOf({ left: 0, top: 0, right: 100, bottom: 20 });
const lineOf = (text, confidence) =>
  makeLine(
    quad,
    [...text].map((letter, i) => ({ text: letter, from: i / text.length, to: (i + 1) / text.length, confidence })),
  );

test("a blank parts doubled letters, and runners-up are kept", () => {
  const scores = Float32Array.from([0, 1, 0, 0, 0.9, 0.1, 1, 0, 0, 0, 0.75, 0.25]);
  expect(decodeSteps(topSteps(scores, 3, 2), ["", "8", "B"], 4)).toMatchObject([
    { text: "8", confidence: expect.closeTo(0.95), runnersUp: [{ text: "B" }] },
    { text: "8", confidence: 0.75, runnersUp: [{ text: "B", confidence: 0.25 }] },
  ]);
});

test("a point that is spread over two steps is not lost", () => {
  const scores = Float32Array.from([0, 1, 0, 0.6, 0, 0.4, 0.6, 0, 0.4, 0, 1, 0]);
  const characters = decodeSteps(topSteps(scores, 3, 2), ["", "5", "."], 4);
  expect(characters.map(({ text }) => text).join("")).toBe("5.5");
  expect(characters[1].confidence).toBeCloseTo(1 - 0.6 * 0.6);
});

test("two readings that disagree leave doubt on that character alone", () => {
  const { text, characters } = mergeReadings(lineOf("K4O1", 0.9), lineOf("K401", 1), 0.5);
  expect(text).toBe("K401");
  expect(characters[2]).toMatchObject({ confidence: 0.5, runnersUp: [{ text: "O", confidence: 0.45 }] });
  expect(characters[1].confidence).toBeCloseTo(0.95);
});

test("a digit that only one reading saw is never dropped silently", () => {
  const { characters } = mergeReadings(lineOf("26011", 0.8), lineOf("2601", 1), 0.5);
  expect(Math.min(...characters.map(({ confidence }) => confidence))).toBeLessThan(0.65);
});

test("lines are cut at a table's rule, and not at a tall letter", () => {
  const image = { width: 200, height: 120, channels: 1, data: new Uint8Array(200 * 120).fill(255) };
  for (let y = 0; y < 120; y++) image.data[y * 200 + 100] = 0;
  for (let y = 22; y < 38; y++) image.data[y * 200 + 50] = 0;
  const rows = [20, 70].map((top) => quadOf({ left: 10, top, right: 190, bottom: top + 20 }));
  const ends = cutAtRules(image, rows).map((piece) => Math.round(boundsOf(piece).right / 10));
  expect(ends).toEqual([10, 19, 10, 19]);
});

test("an Intel Mac is told why it cannot read", () => {
  expect(explainMissingRuntime("darwin", "x64")).toMatch(/Intel/);
});
