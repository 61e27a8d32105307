import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import { encode as encodeBmp } from "bmp-ts";
import { zipSync } from "fflate";
import sharp from "sharp";
import { afterAll, describe, expect, test } from "vitest";
import { createReader } from "../../src/reader/reader.ts";
import { drawRows, linesOf, pngOf, ROWS, wordsOf, wordsRead } from "./paper.ts";

const reader = createReader({ engine: "built-in", workers: 1 });
afterAll(() => reader.close());
const read = (bytes, options) => reader.readFile({ bytes }, options);
const png = pngOf();

async function pdfOf(draw, password) {
  const pdf = await PDFDocument.create();
  await draw(pdf, await pdf.embedFont(StandardFonts.Helvetica));
  if (password) pdf.encrypt({ userPassword: password, ownerPassword: "owner" });
  return pdf.save();
}

function typePage(pdf, font) {
  const page = pdf.addPage([300, 300]);
  for (const [i, row] of ROWS.entries()) {
    for (const [column, text] of row.entries())
      page.drawText(text, { x: 20 + 200 * column, y: 270 - 20 * i, size: 11, font });
  }
}

async function bmpOf() {
  const canvas = drawRows();
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  // The encoder takes the bytes of a pixel in the opposite order.
  for (let at = 0; at < data.length; at += 4) data.subarray(at, at + 4).reverse();
  return encodeBmp({ data: Buffer.from(data), width: canvas.width, height: canvas.height, bitPP: 24 }).data;
}

const mailOf = (attachment) =>
  Buffer.from(
    [
      "From: shop@example.com",
      "Subject: Your receipt",
      "MIME-Version: 1.0",
      "Content-Type: multipart/mixed; boundary=part",
      "",
      "--part",
      "Content-Type: image/png",
      "Content-Disposition: attachment; filename=receipt.png",
      "Content-Transfer-Encoding: base64",
      "",
      attachment.toString("base64"),
      "--part--",
    ].join("\r\n"),
  );

describe("every ordinary file gives the same words", () => {
  test.each([
    ["JPEG", () => sharp(png).jpeg().toBuffer()],
    ["CMYK JPEG", () => sharp(png).flatten().toColourspace("cmyk").jpeg().toBuffer()],
    ["JPEG with an orientation tag", () => sharp(png).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer()],
    ["PNG on nothing", () => pngOf(ROWS, { paper: "transparent" })],
    ["WebP", () => sharp(png).webp().toBuffer()],
    ["AVIF", () => sharp(png).avif({ effort: 0 }).toBuffer()],
    [
      "fax TIFF",
      () =>
        sharp(png)
          .flatten()
          .threshold()
          .toColourspace("b-w")
          .tiff({ compression: "ccittfax4", bitdepth: 1 })
          .toBuffer(),
    ],
    ["BMP", bmpOf],
    ["born-digital PDF", () => pdfOf(typePage)],
    ["mail", () => mailOf(png)],
    ["mail in a zip", () => zipSync({ "march/order.eml": mailOf(png), "notes.txt": Buffer.from("no document") })],
  ])("%s", async (_, make) => {
    expect(wordsRead(await read(await make()))).toEqual(wordsOf(ROWS));
  });
});

test("a scan is read by OCR, whatever its text layer says", async () => {
  const bytes = await pdfOf(async (pdf, font) => {
    const page = pdf.addPage([260, 200]);
    page.drawText("7RWDO 99.99", { x: 20, y: 40, size: 11, font });
    page.drawImage(await pdf.embedJpg(await sharp(png).jpeg().toBuffer()), { width: 260, height: 200 });
  });
  expect(wordsRead(await read(bytes))).toEqual(wordsOf(ROWS));
});

test("born-digital text is taken as it is, with its place on the page", async () => {
  const reading = await read(await pdfOf(typePage));
  expect(reading.documents[0].sheets[0].source).toBe("digital");
  const [x] = linesOf(reading).find(({ text }) => text === "20.35").quad[0];
  expect(x / reading.pages[0].width).toBeCloseTo(220 / 300, 1);
});

test("a locked PDF needs its password", async () => {
  const bytes = await pdfOf(typePage, "sesame");
  await expect(read(bytes)).rejects.toMatchObject({ code: "passwordNeeded" });
  await expect(read(bytes, { password: "barley" })).rejects.toMatchObject({ code: "passwordWrong" });
  expect(wordsRead(await read(bytes, { password: "sesame" }))).toEqual(wordsOf(ROWS));
});

test("one bad member costs only itself", async () => {
  const reading = await read(zipSync({ "a.png": png, "b.jpg": Buffer.from("not a picture") }));
  expect(reading.documents).toHaveLength(1);
  expect(reading.failures).toMatchObject([{ member: "b.jpg", code: "unsupported" }]);
});

describe("what cannot be read is refused for its true reason", () => {
  const nested = (depth) => (depth === 0 ? png : zipSync({ "inner.zip": nested(depth - 1) }));
  const hugeBmp = async () => {
    const bytes = await bmpOf();
    bytes.writeInt32LE(20_000, 18);
    bytes.writeInt32LE(20_000, 22);
    return bytes;
  };
  test.each([
    ["empty", () => new Uint8Array()],
    ["unsupported", () => Buffer.from("a shopping list")],
    ["damaged", async () => (await sharp(png).jpeg().toBuffer()).subarray(0, 4000)],
    ["damaged", async () => (await pdfOf(typePage)).subarray(0, 600)],
    ["tooLarge", hugeBmp],
    ["tooLarge", () => nested(6)],
    ["tooLarge", () => pdfOf((pdf) => Array.from({ length: 501 }, () => pdf.addPage()))],
  ])("%s", async (code, make) => {
    await expect(read(await make())).rejects.toMatchObject({ code });
  });
});
