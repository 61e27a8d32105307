// What a scanner or a phone makes of a plane of ink. Real print is put through this too, to learn it at low quality.
import type { Raster } from "../../domain/image.ts";
import type { Random } from "../random.ts";
import { compress } from "./blocks.ts";
import { blur, grain, type Ink, undulation } from "./ink.ts";
import { resample } from "./resample.ts";

export function inkOf({ width, height, data }: Raster): Ink {
  const ink = new Float32Array(data.length);
  for (let i = 0; i < ink.length; i++) ink[i] = 1 - (data[i] as number) / 255;
  return { width, height, data: ink };
}

export function rasterOf({ width, height, data }: Ink): Raster {
  const grey = new Uint8ClampedArray(data.length);
  for (let i = 0; i < grey.length; i++) grey[i] = 255 * (1 - (data[i] as number));
  return { width, height, channels: 1, data: new Uint8Array(grey.buffer) };
}

/** Phones and photo sites sharpen, which leaves a pale halo round every stroke. */
function sharpen(ink: Ink, amount: number): void {
  const soft = { ...ink, data: ink.data.slice() };
  blur(soft, 0.75);
  for (let i = 0; i < ink.data.length; i++) {
    ink.data[i] = (ink.data[i] as number) * (1 + amount) - amount * (soft.data[i] as number);
  }
}

function light({ width, height, data }: Ink, random: Random, contrast: number): void {
  const paper = random.between(0, 0.8) * (1 - contrast);
  const depth = random.chance(0.3) ? random.between(0.1, 0.5) : 0.04;
  const shade = undulation(random, width + 4 * height, random.between(1, 8) * height);
  const slant = random.integer(0, 3);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const brightness = 1 - paper - contrast * (data[i] as number);
      data[i] = 1 - brightness * (1 - depth * (shade[x + y * slant] as number));
    }
  }
}

/**
 * Pictures `print` at a new size. `headroom` (0 to 1) is how much more the print can lose and still be read:
 * text that is already tiny takes little blur and noise, or its label would teach guessing.
 */
export function capture(print: Ink, width: number, height: number, headroom: number, random: Random): Raster {
  const ink = resample(print, width, height);
  if (random.chance(0.75)) {
    const sigma = random.between(0.25, 0.6 + 0.9 * headroom);
    blur(ink, sigma * random.between(0.75, 1.25), sigma * random.between(0.75, 1.25));
  }
  const contrast = random.between(0.3, 0.95);
  light(ink, random, contrast);
  grain(ink, random, contrast * random.next() ** 2 * (0.03 + 0.09 * headroom));
  if (random.chance(0.3)) sharpen(ink, random.between(0.4, 2));
  if (random.chance(0.5)) compress(ink, contrast * random.between(0.15, 0.8 + headroom));
  return rasterOf(ink);
}
