// JPEG's loss without its file: an encoder costs more to start than a whole line costs to make.
import type { Ink } from "./ink.ts";

const SIDE = 8;
const BASIS = Float32Array.from({ length: SIDE * SIDE }, (_, i) => {
  const [frequency, x] = [Math.floor(i / SIDE), i % SIDE];
  return Math.cos(((2 * x + 1) * frequency * Math.PI) / (2 * SIDE)) * Math.sqrt((frequency === 0 ? 1 : 2) / SIDE);
});
const INVERSE = BASIS.map((_, i) => BASIS[(i % SIDE) * SIDE + Math.floor(i / SIDE)] as number);

/** Transforms the rows and transposes, so that two calls make the two-dimensional transform. */
function transformRows(from: Float32Array, to: Float32Array, basis: Float32Array): void {
  for (let row = 0; row < SIDE; row++) {
    for (let k = 0; k < SIDE; k++) {
      let sum = 0;
      for (let x = 0; x < SIDE; x++) sum += (from[row * SIDE + x] as number) * (basis[k * SIDE + x] as number);
      to[k * SIDE + row] = sum;
    }
  }
}

/** Rounds each block's frequencies. A `coarseness` of 1 is about JPEG quality 50 on black and white print. */
export function compress({ width, height, data }: Ink, coarseness: number): void {
  const [block, spare] = [new Float32Array(SIDE * SIDE), new Float32Array(SIDE * SIDE)];
  const steps = block.map((_, i) => (coarseness * (10 + 8 * ((i % SIDE) + Math.floor(i / SIDE)))) / 255);
  for (let top = 0; top + SIDE <= height; top += SIDE) {
    for (let left = 0; left + SIDE <= width; left += SIDE) {
      const start = top * width + left;
      for (let i = 0; i < block.length; i++) block[i] = data[start + (i >> 3) * width + (i & 7)] as number;
      transformRows(block, spare, BASIS);
      transformRows(spare, block, BASIS);
      for (let i = 0; i < block.length; i++) {
        block[i] = Math.round((block[i] as number) / (steps[i] as number)) * (steps[i] as number);
      }
      transformRows(block, spare, INVERSE);
      transformRows(spare, block, INVERSE);
      for (let i = 0; i < block.length; i++) data[start + (i >> 3) * width + (i & 7)] = block[i] as number;
    }
  }
}
