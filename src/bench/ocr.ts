import type { Command } from "commander";
import { Failure } from "../domain/failure.ts";
import { sum } from "../domain/statistics.ts";
import type { Figures } from "./bench.ts";
import { ratio } from "./metrics/bootstrap.ts";
import { textErrors } from "./metrics/edits.ts";
import { addOcrRunOptions, type OcrRunOptions, runOcr } from "./ocr-run.ts";
import type { TrueLine } from "./sets/pages.ts";

export function describe(command: Command): void {
  addOcrRunOptions(command)
    .description("Character and word error rates, on the true boxes and on the boxes that the engine finds.")
    .addHelpText("after", "\nExample:\n  counterfoil bench ocr SROIE/val --ocr built-in");
}

function errorRates(
  prefix: string,
  pages: { truths: TrueLine[]; read: (string | undefined)[] }[],
  hasWords: boolean,
): Figures {
  const errors = pages.map(({ truths, read }) =>
    truths.flatMap(({ text }, i) => (text === "" ? [] : [textErrors(read[i] ?? "", text)])),
  );
  const count = (key: keyof ReturnType<typeof textErrors>) => (page: (typeof errors)[number]) =>
    sum(page.map((line) => line[key]));
  return {
    [`${prefix}Cer`]: ratio(errors, count("characterErrors"), count("characters")),
    ...(hasWords && { [`${prefix}Wer`]: ratio(errors, count("wordErrors"), count("words")) }),
  };
}

export async function run(folder: string, options: OcrRunOptions): Promise<Figures> {
  const pages = await runOcr(folder, options);
  if (!pages.some(({ truths }) => truths.some(({ text }) => text !== ""))) {
    throw new Failure("noDataSet", `The data set in ${folder} has boxes but no text. Use: counterfoil bench detection`);
  }
  const given = pages.flatMap(({ truths, inTrueBoxes }) => (inTrueBoxes ? [{ truths, read: inTrueBoxes }] : []));
  const detected = pages.map(({ truths, units }) => ({
    truths,
    read: truths.map((_, i) => units.find(({ owner }) => owner === i)?.text),
  }));
  // Its labels have no spaces.
  const hasWords = pages[0]?.format !== "wildreceipt";
  return {
    pages: pages.length,
    ...(given.length > 0 && errorRates("trueBox", given, hasWords)),
    ...errorRates("detected", detected, hasWords),
  };
}
