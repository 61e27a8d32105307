import type { Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { aspectOf, heightOf, lengthOf } from "../quads.ts";
import { greyRaster } from "./grey.ts";
import { resizeGrey } from "./resize.ts";

/** Beyond this reduction, bilinear samples begin to step over thin strokes. */
const MOST_PLAIN_REDUCTION = 1.75;

/** Positions are fixed-point numbers with this many bits of fraction, which leaves room for 131,000 pixels a side. */
const FRACTION_BITS = 14;
const ONE = 1 << FRACTION_BITS;

/** `count` bilinear samples along a straight path, from (x, y) on. Outside the image its edge is repeated. */
function sampleRow(
  image: Raster,
  x: number,
  y: number,
  stepX: number,
  stepY: number,
  row: Uint8Array,
  at: number,
  count: number,
): void {
  const { width, height, data } = image;
  const lastX = Math.max(0, (width - 1) * ONE - 1) | 0;
  const lastY = Math.max(0, (height - 1) * ONE - 1) | 0;
  for (
    let i = at, nextX = x | 0, nextY = y | 0;
    i < at + count;
    i++, nextX = (nextX + stepX) | 0, nextY = (nextY + stepY) | 0
  ) {
    const heldX = Math.max(0, Math.min(lastX, nextX));
    const heldY = Math.max(0, Math.min(lastY, nextY));
    const from = (Math.imul(heldY >> FRACTION_BITS, width) + (heldX >> FRACTION_BITS)) | 0;
    const across = (heldX >> (FRACTION_BITS - 8)) & 255;
    const down = (heldY >> (FRACTION_BITS - 8)) & 255;
    const a = data[from] as number;
    const c = data[from + width] as number;
    const upper = (a << 8) + Math.imul((data[from + 1] as number) - a, across);
    const lower = (c << 8) + Math.imul((data[from + width + 1] as number) - c, across);
    row[i] = ((upper << 8) + Math.imul(lower - upper, down) + 32768) >> 16;
  }
}

function sampleQuad(image: Raster, [a, b, c, d]: Quad, width: number, height: number): Raster {
  const crop = greyRaster(width, height);
  for (let row = 0; row < height; row++) {
    const t = (row + 0.5) / height;
    const x = a[0] + (d[0] - a[0]) * t;
    const y = a[1] + (d[1] - a[1]) * t;
    const stepX = Math.round(((b[0] + (c[0] - b[0]) * t - x) / width) * ONE) | 0;
    const stepY = Math.round(((b[1] + (c[1] - b[1]) * t - y) / width) * ONE) | 0;
    sampleRow(
      image,
      ((x - 0.5) * ONE + stepX / 2) | 0,
      ((y - 0.5) * ONE + stepY / 2) | 0,
      stepX,
      stepY,
      crop.data,
      row * width,
      width,
    );
  }
  return crop;
}

/** The width that keeps a quad's proportions at the given height. */
export function cropWidth(quad: Quad, height: number): number {
  return Math.max(1, Math.round(aspectOf(quad) * height));
}

/** The inside of a quad of a grey raster, stood upright at the given size. */
export function cropQuad(image: Raster, quad: Quad, height: number, width = cropWidth(quad, height)): Raster {
  const samples = (reduction: number) => Math.max(1, Math.ceil(reduction / MOST_PLAIN_REDUCTION));
  const [across, down] = [samples(lengthOf(quad) / width), samples(heightOf(quad) / height)];
  const sampled = sampleQuad(image, quad, width * across, height * down);
  return across * down === 1 ? sampled : resizeGrey(sampled, width, height);
}
