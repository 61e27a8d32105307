import type { Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { aspectOf, heightOf, lengthOf } from "../quads.ts";
import { greyRaster } from "./grey.ts";
import { resizeGrey } from "./resize.ts";

/** Beyond this reduction, bilinear samples begin to step over thin strokes. */
const MOST_PLAIN_REDUCTION = 1.4;
/** Sampling at every other source pixel, bilinear, still touches them all, at a quarter of the cost. */
const MOST_OVERSAMPLING_STEP = 1.75;

/** Positions are fixed-point numbers with this many bits of fraction, which leaves room for 131,000 pixels a side. */
const FRACTION_BITS = 14;
const ONE = 1 << FRACTION_BITS;

/** Bilinear samples along a straight path. Outside the image its edge is repeated. */
function sampleRow(image: Raster, x0: number, y0: number, x1: number, y1: number, row: Uint8Array): void {
  const { width, height, data } = image;
  const [stepX, stepY] = [((x1 - x0) / row.length) * ONE, ((y1 - y0) / row.length) * ONE];
  const [startX, startY] = [(x0 - 0.5) * ONE + stepX / 2, (y0 - 0.5) * ONE + stepY / 2];
  const [lastX, lastY] = [Math.max(0, (width - 1) * ONE - 1), Math.max(0, (height - 1) * ONE - 1)];
  for (let i = 0; i < row.length; i++) {
    const x = Math.min(lastX, Math.max(0, (startX + i * stepX) | 0));
    const y = Math.min(lastY, Math.max(0, (startY + i * stepY) | 0));
    const at = (y >> FRACTION_BITS) * width + (x >> FRACTION_BITS);
    const across = (x >> (FRACTION_BITS - 8)) & 255;
    const down = (y >> (FRACTION_BITS - 8)) & 255;
    const upper = (data[at] ?? 0) * (256 - across) + (data[at + 1] ?? 0) * across;
    const lower = (data[at + width] ?? 0) * (256 - across) + (data[at + width + 1] ?? 0) * across;
    row[i] = (upper * (256 - down) + lower * down + 32768) >> 16;
  }
}

function sampleQuad(image: Raster, [a, b, c, d]: Quad, width: number, height: number): Raster {
  const crop = greyRaster(width, height);
  for (let y = 0; y < height; y++) {
    const t = (y + 0.5) / height;
    const row = crop.data.subarray(y * width, (y + 1) * width);
    const [x0, y0] = [a[0] + (d[0] - a[0]) * t, a[1] + (d[1] - a[1]) * t];
    sampleRow(image, x0, y0, b[0] + (c[0] - b[0]) * t, b[1] + (c[1] - b[1]) * t, row);
  }
  return crop;
}

/** The width that keeps a quad's proportions at the given height. */
export function cropWidth(quad: Quad, height: number): number {
  return Math.max(1, Math.round(aspectOf(quad) * height));
}

/** The inside of a quad of a grey raster, stood upright at the given size. */
export function cropQuad(image: Raster, quad: Quad, height: number, width = cropWidth(quad, height)): Raster {
  const samples = (reduction: number) =>
    reduction <= MOST_PLAIN_REDUCTION ? 1 : Math.max(2, Math.ceil(reduction / MOST_OVERSAMPLING_STEP));
  const [across, down] = [samples(lengthOf(quad) / width), samples(heightOf(quad) / height)];
  const sampled = sampleQuad(image, quad, width * across, height * down);
  return across * down === 1 ? sampled : resizeGrey(sampled, width, height);
}
