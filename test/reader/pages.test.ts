import { createCanvas } from "@napi-rs/canvas";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { boundsOf } from "../../src/domain/geometry.ts";
import { UNREADABLE } from "../../src/domain/sheet.ts";
import { createReader } from "../../src/reader/reader.ts";
import { drawRows, linesOf, pngOf, ROWS, wordsOf, wordsRead } from "./paper.ts";

const reader = createReader({ engine: "built-in", workers: 1 });
afterAll(() => reader.close());
const read = async (bytes) => reader.readFile({ bytes: await bytes });
const textsOf = async (bytes) => linesOf(await read(bytes)).map(({ text }) => text);

function glass(width, height, draw) {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  draw(context);
  return canvas.toBuffer("image/png");
}

test.each([90, 180, 270, 14, -9])("a page turned by %i degrees", async (angle) => {
  expect(wordsRead(await read(sharp(pngOf()).rotate(angle, { background: "white" }).toBuffer()))).toEqual(
    wordsOf(ROWS),
  );
});

test.each([
  ["white on black", { ink: "white", paper: "black" }],
  ["faded", { ink: "#d0d0d0", paper: "#f4f4f4" }],
])("%s print", async (_, look) => {
  expect(wordsRead(await read(pngOf(ROWS, look)))).toEqual(wordsOf(ROWS));
});

test("boxes are on the page as the user sees it", async () => {
  const lines = linesOf(await read(sharp(pngOf()).rotate(180).toBuffer()));
  const { left, right, top, bottom } = boundsOf(lines.find(({ text }) => text === "20.35").quad);
  expect([left < 45, right > 100, right < 125, top < 97, bottom > 110, bottom < 130]).not.toContain(false);
});

test("a small slip on A4", async () => {
  const page = glass(2480, 3508, (context) => context.drawImage(drawRows(), 1500, 2700));
  expect(wordsRead(await read(page))).toEqual(wordsOf(ROWS));
});

test("a till roll loses and doubles nothing", async () => {
  const rows = Array.from({ length: 250 }, (_, i) => ["Brass hinges", `${100 + i}.75`]);
  expect(wordsRead(await read(pngOf(rows)))).toEqual(wordsOf(rows));
});

test("two slips on the glass are two documents", async () => {
  const page = glass(1500, 1100, (context) => {
    context.drawImage(drawRows(), 40, 60);
    context.rotate(0.06);
    context.drawImage(drawRows(), 850, 200);
  });
  expect((await read(page)).documents).toHaveLength(2);
});

test("print under a red seal", async () => {
  const canvas = drawRows();
  const context = canvas.getContext("2d");
  Object.assign(context, { globalCompositeOperation: "multiply", strokeStyle: "#e0303a", lineWidth: 7 });
  context.arc(390, 245, 66, 0, 7);
  context.stroke();
  expect(wordsRead(await read(canvas.toBuffer("image/png")))).toEqual(wordsOf(ROWS));
});

test("Korean and Chinese need no setting", async () => {
  expect(await textsOf(pngOf([["합계금액"], ["부가세", "1,200"], ["신용카드"]]))).toEqual(
    expect.arrayContaining(["합계금액", "부가세", "1,200"]),
  );
  expect(await textsOf(pngOf([["药品名称"], ["批号", "A26031"], ["壹佰贰拾元整"]]))).toEqual(
    expect.arrayContaining(["药品名称", "A26031", "壹佰贰拾元整"]),
  );
});

test("another script is not passed off as Latin", async () => {
  const texts = await textsOf(pngOf([["Итого для щедрых людей"], ["Благодарим ждем ещё"]]));
  expect(texts.map((text) => text.includes(UNREADABLE))).toEqual([true, true]);
});

test("a blank page is a document with no lines", async () => {
  const { documents } = await read(glass(800, 1100, () => {}));
  expect(documents).toMatchObject([{ reading: { kind: "other", lines: [] } }]);
});

test("Tesseract reads with nothing downloaded", async () => {
  const baseline = createReader({ engine: "tesseract", workers: 1 });
  const words = wordsRead(await baseline.readFile({ bytes: pngOf() }).finally(() => baseline.close()));
  expect(words).toEqual(expect.arrayContaining(["TOTAL", "20.35", "Hardware"]));
});
