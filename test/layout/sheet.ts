import { IDENTITY, quadOf } from "../../src/domain/geometry.ts";

/** Rows of fixed-width print. Two spaces or more part its lines. */
export function sheetOf(rows: string[], scale = 1) {
  const [pitch, height, step] = [8 * scale, 16 * scale, 20 * scale];
  const lines = rows.flatMap((row, y) =>
    [...row.matchAll(/\S+(?: \S+)*/g)].map(({ 0: text, index }) => ({
      text,
      confidence: 1,
      quad: quadOf({
        left: index * pitch,
        right: (index + text.length) * pitch,
        top: y * step,
        bottom: y * step + height,
      }),
      characters: [...text].map((one, i) => ({
        text: one,
        from: i / text.length,
        to: (i + 1) / text.length,
        confidence: 1,
      })),
    })),
  );
  return {
    page: 1,
    width: 32 * pitch,
    height: rows.length * step,
    toPage: IDENTITY,
    source: "ocr",
    lines,
    barcodes: [],
  };
}
