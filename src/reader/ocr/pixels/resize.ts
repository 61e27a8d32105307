import type { Rect } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { clamp } from "../statistics.ts";
import { greyRaster } from "./grey.ts";

/** Weights are whole numbers that add up to two to this power, so that both passes stay in 32-bit integers. */
const WEIGHT_BITS = 11;

/** For each target pixel along one axis, `taps` weights for the source pixels from `first` on. */
interface Kernel {
  taps: number;
  first: Int32Array;
  weights: Int32Array;
}

/** Averages over the area that a target pixel covers. When enlarging, that comes to bilinear interpolation. */
function areaKernel(from: number, to: number, count: number, limit: number): Kernel {
  const step = (to - from) / count;
  const reach = Math.min(limit, Math.max(1, step));
  const taps = Math.min(limit, Math.ceil(reach) + 1);
  const kernel = { taps, first: new Int32Array(count), weights: new Int32Array(count * taps) };
  for (let i = 0; i < count; i++) {
    const start = clamp(from + (i + 0.5) * step - reach / 2, 0, limit - reach);
    const first = Math.min(Math.floor(start), limit - taps);
    kernel.first[i] = first;
    for (let tap = 0, given = 0; tap < taps; tap++) {
      const covered = Math.round(clamp((first + tap + 1 - start) / reach, 0, 1) * (1 << WEIGHT_BITS));
      kernel.weights[i * taps + tap] = covered - given;
      given = covered;
    }
  }
  return kernel;
}

function addRow(sums: Int32Array, source: Uint8Array, offset: number, weight: number): void {
  for (let x = 0; x < sums.length; x++) sums[x] = ((sums[x] ?? 0) + Math.imul(source[offset + x] ?? 0, weight)) | 0;
}

function narrowRow(sums: Int32Array, left: number, { taps, first, weights }: Kernel, target: Uint8Array, at: number) {
  for (let x = 0, w = 0; x < first.length; x++) {
    const start = (first[x] ?? 0) - left;
    let total = 1 << (2 * WEIGHT_BITS - 1);
    for (let tap = 0; tap < taps; tap++, w++) total = (total + Math.imul(sums[start + tap] ?? 0, weights[w] ?? 0)) | 0;
    target[at + x] = total >> (2 * WEIGHT_BITS);
  }
}

/** Scales a grey raster, or the `part` of it, to the given size. */
export function resizeGrey(image: Raster, width: number, height: number, part?: Rect): Raster {
  const { left, top, right, bottom } = part ?? { left: 0, top: 0, right: image.width, bottom: image.height };
  const across = areaKernel(left, right, width, image.width);
  const down = areaKernel(top, bottom, height, image.height);
  const firstColumn = across.first[0] ?? 0;
  const sums = new Int32Array((across.first[width - 1] ?? 0) + across.taps - firstColumn);
  const resized = greyRaster(width, height);
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let tap = 0; tap < down.taps; tap++) {
      const weight = down.weights[y * down.taps + tap] ?? 0;
      if (weight > 0) addRow(sums, image.data, ((down.first[y] ?? 0) + tap) * image.width + firstColumn, weight);
    }
    narrowRow(sums, firstColumn, across, resized.data, y * width);
  }
  return resized;
}
