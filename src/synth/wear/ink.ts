// What printers, time and lenses do to print. Each effect changes a plane of ink in place, on a line or a page alike.
import type { Random } from "../random.ts";

/** Row by row; 0 is bare paper and 1 is full ink. */
export interface Ink {
  width: number;
  height: number;
  data: Float32Array;
}

export function blankInk(width: number, height: number): Ink {
  return { width, height, data: new Float32Array(width * height) };
}

/** Smooth random values from 0 to 1 that change over about `wavelength` samples. */
export function undulation(random: Random, length: number, wavelength: number): Float32Array {
  const curve = new Float32Array(length);
  let [from, to, phase] = [random.next(), random.next(), random.next()];
  for (let i = 0; i < length; i++) {
    curve[i] = from + (to - from) * phase * phase * (3 - 2 * phase);
    phase += 1 / wavelength;
    if (phase >= 1) [from, to, phase] = [to, random.next(), phase % 1];
  }
  return curve;
}

function scaleBy({ width, height, data }: Ink, columns: Float32Array, rows: Float32Array): void {
  for (let y = 0, i = 0; y < height; y++) {
    const row = rows[y] as number;
    for (let x = 0; x < width; x++, i++) data[i] = (data[i] as number) * row * (columns[x] as number);
  }
}

/** Thermal print that has faded in patches about `patchSize` pixels across, by up to `depth` (0 to 1). */
export function fade(ink: Ink, random: Random, depth: number, patchSize: number): void {
  const profile = (length: number, share: number) =>
    undulation(random, length, patchSize).map((value) => 1 - share * depth * value);
  scaleBy(ink, profile(ink.width, 1), profile(ink.height, 0.5));
}

/** Pale streaks: down the paper from dead spots in the print head, and across it from an uneven feed. */
export function band(ink: Ink, random: Random, options: { down: number; across: number; thickness: number }): void {
  const streaks = (length: number, share: number) => {
    const profile = new Float32Array(length).fill(1);
    for (let at = 0; at < length; at++) {
      if (!random.chance(share / options.thickness)) continue;
      profile.fill(random.between(0, 0.6), at, at + Math.ceil(random.between(0.4, 1.2) * options.thickness));
    }
    return profile;
  };
  scaleBy(ink, streaks(ink.width, options.down), streaks(ink.height, options.across));
}

/** The grey ground of a table's heading, between two rows, as a copier or a till leaves it: dots, in patches. */
export function stipple({ width, height, data }: Ink, random: Random, top = 0, bottom = height): void {
  const [cover, strength] = [random.between(0.03, 0.25), random.between(0.4, 1)];
  const patches = undulation(random, width, random.between(20, 300));
  for (let y = Math.max(0, Math.round(top)); y < Math.min(height, bottom) - 1; y++) {
    for (let x = 0, i = y * width; x < width - 1; x++, i++) {
      if (!random.chance((cover * (patches[x] as number)) / 2)) continue;
      for (const at of [i, i + 1, i + width, i + width + 1]) data[at] = Math.max(data[at] as number, strength);
    }
  }
}

/** Prints the ink again as the round dots of a needle printer, `pitch` pixels apart. */
export function dotMatrix({ width, height, data }: Ink, random: Random, pitch: number): void {
  const source = data.slice();
  data.fill(0);
  const radius = pitch * random.between(0.4, 0.65);
  const threshold = random.between(0.2, 0.4);
  const across = random.chance(0.5) ? pitch : pitch / 2;
  for (let cy = random.next() * pitch; cy < height; cy += pitch) {
    const force = random.between(0.75, 1);
    const [top, bottom] = [Math.max(0, Math.floor(cy - radius)), Math.min(height - 1, Math.floor(cy + radius))];
    // A needle fires where a stroke passes near it, or thin strokes between two needles would vanish.
    const above = Math.max(0, Math.floor(cy - pitch / 3)) * width;
    const below = Math.min(height - 1, Math.floor(cy + pitch / 3)) * width;
    for (let cx = 0; cx < width; cx += across) {
      const column = Math.floor(cx);
      if (Math.max(source[above + column] as number, source[below + column] as number) < threshold) continue;
      const right = Math.min(width - 1, Math.floor(cx + radius));
      for (let y = top; y <= bottom; y++) {
        for (let x = Math.max(0, Math.floor(cx - radius)); x <= right; x++) {
          const cover = radius + 0.5 - Math.sqrt((x + 0.5 - cx) ** 2 + (y + 0.5 - cy) ** 2);
          data[y * width + x] = Math.max(data[y * width + x] as number, force * Math.min(1, cover));
        }
      }
    }
  }
}

/** Close to a Gaussian blur of `sigma` pixels, by repeated three-tap passes. A second sigma smears one way more. */
export function blur({ width, height, data }: Ink, sigma: number, sigmaDown = sigma): void {
  const passes = (variance: number) => {
    const count = Math.ceil(variance / 0.6);
    return { count, side: variance / count / 2 };
  };
  const across = passes(sigma * sigma);
  for (let pass = 0; pass < across.count; pass++) {
    for (let start = 0; start < data.length; start += width) {
      let before = data[start] as number;
      for (let i = start; i < start + width - 1; i++) {
        const here = data[i] as number;
        data[i] = here + across.side * (before + (data[i + 1] as number) - 2 * here);
        before = here;
      }
    }
  }
  const down = passes(sigmaDown * sigmaDown);
  for (let pass = 0; pass < down.count; pass++) {
    const before = data.slice(0, width);
    for (let y = 0, i = 0; y < height - 1; y++) {
      for (let x = 0; x < width; x++, i++) {
        const here = data[i] as number;
        data[i] = here + down.side * ((before[x] as number) + (data[i + width] as number) - 2 * here);
        before[x] = here;
      }
    }
  }
}

/** Steepens edges round `level`: a low level spreads the ink, a high one starves it, as a copier or a fax does. */
export function harden({ data }: Ink, level: number, steepness: number): void {
  for (let i = 0; i < data.length; i++) {
    data[i] = Math.min(1, Math.max(0, 0.5 + ((data[i] as number) - level) * steepness));
  }
}

/** Noise with a standard deviation of `onPaper` everywhere, and `onInk` more where there is ink. */
export function grain({ data }: Ink, random: Random, onPaper: number, onInk = 0): void {
  // The difference of two bytes is near enough to a bell, at a fraction of the cost.
  const TO_UNIT_DEVIATION = 1 / 104.5;
  let state = random.uint32() | 1;
  for (let i = 0; i < data.length; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const value = data[i] as number;
    data[i] = value + ((state & 255) - ((state >>> 8) & 255)) * TO_UNIT_DEVIATION * (onPaper + onInk * value);
  }
}
