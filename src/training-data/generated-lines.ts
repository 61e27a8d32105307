import { setImmediate } from "node:timers/promises";
import { linePicture } from "../reader/ocr/built-in/line-picture.ts";
import type { LineMaker } from "../synth/lines/line.ts";
import type { LineScript } from "../synth/lines/text.ts";
import { Random } from "../synth/random.ts";
import type { LabelledLine } from "./line-set.ts";

/** Latin sets take in a few lines of other scripts, so that the recogniser learns to say that it cannot read them. */
const FOREIGN_SHARE = 0.03;

export async function* generatedLines(maker: LineMaker, script: LineScript, count: number, seed: number) {
  for (let index = 0; index < count; index++) {
    const random = new Random(seed, index);
    const isForeign = script === "latin" && random.chance(FOREIGN_SHARE);
    const { picture, quad, text, centres } = maker.make(isForeign ? "foreign" : script, random);
    yield { picture: linePicture(picture, quad), text, centres } satisfies LabelledLine;
    // The canvas frees its pixel buffers only when the event loop turns.
    if (index % 200 === 0) await setImmediate();
  }
}
