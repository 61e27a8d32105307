import type { Command } from "commander";
import { sum } from "../domain/statistics.ts";
import type { Figures } from "./bench.ts";
import { ratio, withInterval } from "./metrics/bootstrap.ts";
import { averagePrecision, type BoxMatches, matchBoxes } from "./metrics/boxes.ts";
import { addOcrRunOptions, type OcrRunOptions, runOcr } from "./ocr-run.ts";

const OVERLAPS = Array.from({ length: 10 }, (_, i) => 0.5 + 0.05 * i);

export function describe(command: Command): void {
  addOcrRunOptions(command)
    .description("Precision, recall and mAP of text boxes, with our lines cut or joined to the set's own unit.")
    .addHelpText("after", "\nExample:\n  counterfoil bench detection KORIE/test --predictions boxes.jsonl");
}

export async function run(folder: string, options: OcrRunOptions): Promise<Figures> {
  const pages = (await runOcr(folder, options)).map(({ units, boxes }) =>
    OVERLAPS.map((least) => matchBoxes(units, boxes, least)),
  );
  const at = (sample: readonly BoxMatches[][], level: number) => sample.map((page) => page[level] as BoxMatches);
  const loose = at(pages, 0);
  const hits = ({ found }: BoxMatches) => found.filter(({ isHit }) => isHit).length;
  return {
    pages: pages.length,
    precision: ratio(loose, hits, ({ found }) => found.length),
    recall: ratio(loose, hits, ({ wanted }) => wanted),
    mAP50: withInterval(loose, averagePrecision),
    mAP50to95: withInterval(
      pages,
      (sample) => sum(OVERLAPS.map((_, level) => averagePrecision(at(sample, level)))) / OVERLAPS.length,
    ),
  };
}
