import { textErrors } from "../bench/metrics/edits.ts";
import { openOcr } from "../reader/ocr/ocr.ts";
import type { LineMaker } from "../synth/lines/line.ts";
import type { LineScript } from "../synth/lines/text.ts";
import { Random } from "../synth/random.ts";

/** The built-in engine's character error rate on worn lines, each read alone. */
export async function errorRate(maker: LineMaker, script: LineScript, count: number, seed: number): Promise<number> {
  const ocr = await openOcr({ engine: "built-in", threads: 1 });
  let [errors, total] = [0, 0];
  for (let index = 0; index < count; index++) {
    const { picture, quad, text } = maker.make(script, new Random(seed, index));
    const [line] = await ocr.readLines(picture, [quad]);
    const { characters, characterErrors } = textErrors(line?.text ?? "", text);
    errors += characterErrors;
    total += characters;
  }
  await ocr.close();
  return errors / total;
}
