// Plain pages drawn for the reader's tests.
import { createCanvas } from "@napi-rs/canvas";
import { mapQuad } from "../../src/domain/geometry.ts";
import { faceFor, shippedFaces } from "../../src/synth/fonts.ts";

export const ROWS = [
  ["Harbour Hardware Ltd"],
  ["14 Quay Street, Leeds"],
  ["Date 17/03/2026 10:42"],
  ["Wood glue", "4.20"],
  ["Brass hinges", "13.80"],
  ["Sandpaper", "2.35"],
  ["TOTAL", "20.35"],
  ["Thank you for shopping"],
];

export const wordsOf = (rows) => rows.flat().join(" ").split(" ").sort();

export function drawRows(rows = ROWS, { ink = "black", paper = "white", width = 520 } = {}) {
  const canvas = createCanvas(width, 80 + 40 * rows.length);
  const context = canvas.getContext("2d");
  context.fillStyle = paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = ink;
  for (const [i, [label, figure]] of rows.entries()) {
    context.font = `26px "${faceFor(label[0], shippedFaces()).family}"`;
    context.fillText(label, 40, 65 + 40 * i);
    if (figure) context.fillText(figure, width - 40 - context.measureText(figure).width, 65 + 40 * i);
  }
  return canvas;
}

export const pngOf = (rows, look) => drawRows(rows, look).toBuffer("image/png");

export function linesOf(reading) {
  return reading.documents.flatMap(({ sheets }) =>
    sheets.flatMap(({ lines, toPage }) => lines.map((line) => ({ ...line, quad: mapQuad(toPage, line.quad) }))),
  );
}

export const wordsRead = (reading) => wordsOf(linesOf(reading).map(({ text }) => text));
