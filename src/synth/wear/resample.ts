import { blankInk, type Ink } from "./ink.ts";

/** Averages rows by area, and writes the result transposed so that a second call does the columns. */
function resampleRows({ width, height, data }: Ink, newWidth: number): Ink {
  const result = blankInk(height, newWidth);
  const step = width / newWidth;
  const sums = new Float32Array(width + 2);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) sums[x + 1] = (sums[x] as number) + (data[y * width + x] as number);
    sums[width + 1] = sums[width] as number;
    for (let x = 0, before = 0; x < newWidth; x++) {
      const edge = (x + 1) * step;
      const whole = Math.min(width, edge | 0);
      const below = sums[whole] as number;
      const sum = below + ((sums[whole + 1] as number) - below) * (edge - whole);
      result.data[x * height + y] = (sum - before) / step;
      before = sum;
    }
  }
  return result;
}

/** As a sensor or a print head does: each new pixel is the mean of the area that it covers. */
export function resample(ink: Ink, width: number, height: number): Ink {
  return resampleRows(resampleRows(ink, Math.max(1, Math.round(width))), Math.max(1, Math.round(height)));
}
