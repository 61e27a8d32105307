import type { Rect } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { clamp } from "../../../domain/statistics.ts";
import { greyRaster } from "./grey.ts";

/** Weights are whole numbers that add up to two to this power, so that a weighted pixel fits in 16 bits. */
const WEIGHT_BITS = 8;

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

/** Four pixels at a time: the first and third of each four are summed in `even`, and the others in `odd`. */
function addRow(even: Int32Array, odd: Int32Array, source: DataView, offset: number, weight: number): void {
  for (let i = 0; i < even.length; i++) {
    const four = source.getInt32(offset + 4 * i, true);
    even[i] = ((even[i] as number) + Math.imul(four & 0xff00ff, weight)) | 0;
    odd[i] = ((odd[i] as number) + Math.imul((four >>> 8) & 0xff00ff, weight)) | 0;
  }
}

/** Puts the sums back in the pixels' order, two to a word, and clears them for the next row. */
function gather(even: Int32Array, odd: Int32Array, pairs: Int32Array): void {
  for (let i = 0; i < even.length; i++) {
    const a = even[i] as number;
    const b = odd[i] as number;
    pairs[2 * i] = (a & 0xffff) | (b << 16);
    pairs[2 * i + 1] = (a >>> 16) | (b & 0xffff0000);
    even[i] = odd[i] = 0;
  }
}

function narrowRow(sums: Uint16Array, left: number, { taps, first, weights }: Kernel, target: Uint8Array, at: number) {
  for (let x = 0, w = 0; x < first.length; x++) {
    const start = (first[x] as number) - left;
    let total = 1 << (2 * WEIGHT_BITS - 1);
    for (let tap = 0; tap < taps; tap++, w++) total += Math.imul(sums[start + tap] as number, weights[w] as number);
    target[at + x] = total >> (2 * WEIGHT_BITS);
  }
}

/** Scales a grey raster, or the `part` of it, to the given size. */
export function resizeGrey(image: Raster, width: number, height: number, part?: Rect): Raster {
  const { left, top, right, bottom } = part ?? { left: 0, top: 0, right: image.width, bottom: image.height };
  const across = areaKernel(left, right, width, image.width);
  const down = areaKernel(top, bottom, height, image.height);
  const firstColumn = across.first[0] ?? 0;
  const fours = Math.ceil(((across.first[width - 1] ?? 0) + across.taps - firstColumn) / 4);
  const [even, odd, pairs] = [new Int32Array(fours), new Int32Array(fours), new Int32Array(2 * fours)];
  const sums = new Uint16Array(pairs.buffer);
  const source = new DataView(image.data.buffer, image.data.byteOffset, image.data.length);
  const resized = greyRaster(width, height);
  for (let y = 0; y < height; y++) {
    for (let tap = 0; tap < down.taps; tap++) {
      const weight = down.weights[y * down.taps + tap] as number;
      const offset = ((down.first[y] as number) + tap) * image.width + firstColumn;
      if (weight === 0) continue;
      if (offset + 4 * fours <= source.byteLength) addRow(even, odd, source, offset, weight);
      else addRow(even, odd, paddedEnd(image.data, offset, 4 * fours), 0, weight);
    }
    gather(even, odd, pairs);
    narrowRow(sums, firstColumn, across, resized.data, y * width);
  }
  return resized;
}

/** The last four pixels of the last row may reach past the picture's end. */
function paddedEnd(data: Uint8Array, offset: number, length: number): DataView {
  const row = new Uint8Array(length);
  row.set(data.subarray(offset));
  return new DataView(row.buffer);
}
