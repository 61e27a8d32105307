// Our own detector and recogniser, which ship in models/.
import { packagePath } from "../../../paths.ts";
import { detectLines } from "../built-in/detector.ts";
import { ALPHABET, recogniseLines } from "../built-in/recogniser.ts";
import { Respeller } from "../built-in/respell.ts";
import { settleScripts } from "../built-in/script.ts";
import { loadSpelling } from "../built-in/spelling.ts";
import type { Engine, Sight } from "../engine.ts";
import { openNetwork } from "../runtime.ts";

const SIGHT: Sight = { firstLookPixels: 280_000, leastLineHeight: 11.5, goodLineHeight: 16, tilePixels: 1_200_000 };

export async function openBuiltIn(threads: number): Promise<Engine> {
  const detector = await openNetwork(packagePath("models", "detector.onnx"), threads);
  const respeller = new Respeller(ALPHABET, loadSpelling(packagePath("models", "spelling.bin")));
  const recogniser = { network: await openNetwork(packagePath("models", "recogniser.onnx"), threads), respeller };
  return {
    sight: SIGHT,
    detect: (image) => detectLines(detector, image),
    recognise: async (image, quads, stretch) => settleScripts(await recogniseLines(recogniser, image, quads, stretch)),
    async close() {
      await detector.close();
      await recogniser.network.close();
    },
  };
}
