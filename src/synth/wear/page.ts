// Prints a document's plates on paper, ages it, and takes its picture.
import type { Raster } from "../../domain/image.ts";
import type { GeneratedDocument } from "../document.ts";
import type { Plates } from "../draw.ts";
import type { Random } from "../random.ts";
import { band, blankInk, blur, dotMatrix, fade, harden, undulation } from "./ink.ts";
import type { Scene } from "./scene.ts";

type Colour = [number, number, number];

export interface Materials {
  paper: Colour;
  /** Of the three plates. */
  inks: [Colour, Colour, Colour];
  ground: Colour;
  /** How strongly the ground is patterned, and the sensor's noise, in levels of 255. */
  pattern: number;
  noise: number;
}

const COPY_PAPERS = ["#f9d3e3", "#fbf3b5", "#cfe6f5", "#d8f0d2", "#fafafa", "#fafafa"];
/** The scene is worked out this many pixels apart, and taken as straight in between. */
const SPAN = 8;

const colourOf = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Colour;

export function cleanMaterials({ colour }: GeneratedDocument): Materials {
  const white: Colour = [255, 255, 255];
  return {
    paper: white,
    inks: [[0, 0, 0], colourOf(colour), colourOf("#d8262c")],
    ground: white,
    pattern: 0,
    noise: 0,
  };
}

export function sampleMaterials(
  { paper, colour, seal }: GeneratedDocument,
  { isPhoto }: Scene,
  random: Random,
): Materials {
  const warmth = random.between(-0.3, 1) * (isPhoto ? 28 : 5);
  const white = colourOf(paper === "copy" || paper === "card" ? random.pick(COPY_PAPERS) : "#fafafa");
  const grey = random.next() ** 2 * (paper === "office" ? 50 : 95);
  const print: Colour =
    paper === "copy" && random.chance(0.5)
      ? colourOf(random.pick(["#3f6fd0", "#3b3f9c", "#4a4a72"]))
      : [grey, grey, grey + 6];
  const level = isPhoto ? random.between(15, 200) : random.pick([250, 250, 235, 40]);
  return {
    paper: [white[0], white[1] - Math.abs(warmth) / 3, white[2] - warmth],
    inks: [
      print,
      paper === "thermal" || random.chance(0.4) ? print : colourOf(colour),
      colourOf(seal ? "#e0353b" : "#27348b"),
    ],
    ground: isPhoto
      ? [level * random.between(1, 1.25), level, level * random.between(0.6, 1.05)]
      : [level, level, level],
    pattern: isPhoto ? random.next() ** 2 * 110 : 0,
    noise: random.next() * (isPhoto ? 10 : 5),
  };
}

export function agePrint(
  { width, height, data }: Plates,
  { paper, fontSize }: GeneratedDocument,
  random: Random,
): void {
  if (paper !== "thermal" && paper !== "copy" && random.chance(0.6)) return;
  const ink = blankInk(width, height);
  for (let i = 0; i < ink.data.length; i++) ink.data[i] = (data[4 * i] as number) / 255;
  if (random.chance({ thermal: 0.12, copy: 0.6, office: 0, card: 0 }[paper]))
    dotMatrix(ink, random, Math.max(1.3, fontSize / random.between(11, 16)));
  else if (random.chance(0.5)) {
    blur(ink, 0.6);
    harden(ink, random.between(0.25, 0.48), random.between(1.5, 4));
  }
  if (paper === "thermal" && random.chance(0.3))
    band(ink, random, { down: random.between(0, 0.05), across: random.between(0, 0.06), thickness: 1.3 });
  if (random.chance(0.5)) fade(ink, random, random.between(0.15, 0.55), fontSize * random.between(2, 14));
  for (let i = 0; i < ink.data.length; i++) data[4 * i] = 255 * (ink.data[i] as number);
}

/** Two bytes of each pixel are blended in one multiplication. `t` runs from 0 to 256. */
function blend(a: number, b: number, t: number): number {
  const even = (((a & 0xff00ff) * (256 - t) + (b & 0xff00ff) * t) >>> 8) & 0xff00ff;
  return even | ((((a & 0xff00) * (256 - t) + (b & 0xff00) * t) >>> 8) & 0xff00);
}

export function photograph(
  plates: Plates,
  scene: Scene,
  { paper, inks, ground, pattern, noise }: Materials,
  random: Random,
): Raster {
  const { width, height } = scene;
  const source = new Int32Array(plates.data.buffer, plates.data.byteOffset, plates.width * plates.height);
  const out = new Uint8ClampedArray(width * height * 3);
  const absorbed = Float32Array.from(inks.flat(), (level) => (1 - level / 255) / 255);
  const grainAcross = undulation(random, width + height, random.between(3, 80));
  const grainDown = undulation(random, height, random.between(3, 80));
  const [stride, lastX, lastY] = [plates.width, plates.width - 1, plates.height - 1];
  let state = random.uint32() | 1;
  for (let y = 0, o = 0; y < height; y++) {
    let from = scene.toPaper([0.5, y + 0.5]);
    let light = scene.light(from);
    for (let x = 0; x < width; ) {
      const to = scene.toPaper([x + SPAN + 0.5, y + 0.5]);
      const [du, dv, dLight] = [(to[0] - from[0]) / SPAN, (to[1] - from[1]) / SPAN, (scene.light(to) - light) / SPAN];
      let [u, v] = [from[0] - 0.5, from[1] - 0.5];
      for (const end = Math.min(width, x + SPAN); x < end; x++, u += du, v += dv, light += dLight) {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        const speck = (((state & 255) - ((state >>> 8) & 255)) * noise) / 104.5;
        if (u < 0 || v < 0 || u >= lastX || v >= lastY) {
          const weave = pattern * ((grainAcross[x + (y >> 2)] as number) * (grainDown[y] as number) - 0.25);
          for (let c = 0; c < 3; c++) out[o++] = (ground[c] as number) * light + weave + speck;
          continue;
        }
        const at = (v | 0) * stride + (u | 0);
        const t = ((u * 256) | 0) & 255;
        const upper = blend(source[at] as number, source[at + 1] as number, t);
        const plate = blend(
          upper,
          blend(source[at + stride] as number, source[at + stride + 1] as number, t),
          ((v * 256) | 0) & 255,
        );
        for (let c = 0; c < 3; c++) {
          let level = (paper[c] as number) * light;
          if (plate !== 0) {
            level *=
              (1 - (plate & 255) * (absorbed[c] as number)) *
              (1 - ((plate >> 8) & 255) * (absorbed[3 + c] as number)) *
              (1 - (plate >> 16) * (absorbed[6 + c] as number));
          }
          out[o++] = level + speck;
        }
      }
      from = to;
    }
  }
  return { width, height, channels: 3, data: new Uint8Array(out.buffer) };
}
