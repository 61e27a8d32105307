// The protocol of "From Pixels to Pairs". It is not how the product asks: there is no grammar, and no key is given.
import type { Command } from "commander";
import { z } from "zod";
import { Failure } from "../domain/failure.ts";
import { sum } from "../domain/statistics.ts";
import type { Reader } from "../reader/types.ts";
import type { Figures } from "./bench.ts";
import { addLlmRunOptions, type LlmRunOptions, timed, withTools } from "./llm-run.ts";
import { ratio } from "./metrics/bootstrap.ts";
import { FAILURE_KINDS, recoverPairs, scorePairs } from "./metrics/pairs.ts";
import { predictAll } from "./predictions.ts";
import { type PairedPage, plainText, readPairedSet, readTrainingSplit } from "./sets/pairs.ts";

const PREDICTION = z.object({
  /** The model's answer as it wrote it. */
  output: z.string(),
  /** What it was given, if that was not the true text. */
  input: z.string().optional(),
  isCutOff: z.boolean().optional(),
  seconds: z.number().optional(),
});

const MOST_TOKENS = 256;
const SYSTEM = "You extract information from documents.";
const QUESTION = "Extract all key-value pairs from the document above. Answer with one JSON object and nothing else.";

export function describe(command: Command): void {
  addLlmRunOptions(command.argument("<folder>", "SROIE, FUNSD or CORD"), "give this engine's text, not the true text")
    .description("Key recall, exact match and value F1 of a language model that names the keys itself.")
    .addHelpText("after", "\nExample:\n  counterfoil bench pairs SROIE --llm qwen3.5-2b --examples 2 --ocr built-in");
}

async function readText(reader: Reader, { image, name }: PairedPage): Promise<string> {
  if (!image) throw new Failure("noDataSet", `The page ${name} is without its picture.`);
  const { documents } = await reader.readFile({ path: image });
  return plainText(documents.flatMap(({ reading }) => reading.lines));
}

export async function run(folder: string, options: LlmRunOptions): Promise<Figures> {
  const count = Number(options.examples);
  const shown = (count > 0 ? await readTrainingSplit(folder) : []).slice(0, count);
  const examples = shown.map(({ lines, pairs }) => ({
    user: `${plainText(lines)}\n\n${QUESTION}`,
    model: JSON.stringify(pairs),
  }));
  // Where the training split itself is measured, an example would be asked with its answer in the prompt.
  const pages = (await readPairedSet(folder)).filter(
    (page) => !shown.some((one) => one.annotation === page.annotation),
  );
  return withTools(options, async (tools) => {
    const predict = async (page: PairedPage): Promise<z.infer<typeof PREDICTION>> => {
      const [model, input] = [await tools.model(), options.ocr && (await readText(tools.reader, page))];
      const prompt = { system: SYSTEM, examples, page: input ?? plainText(page.lines), question: QUESTION };
      const [answer, seconds] = await timed(() => model.complete({ ...prompt, lead: "", maxTokens: MOST_TOKENS }));
      return { output: answer.text, input, isCutOff: answer.writtenTokens >= MOST_TOKENS, seconds };
    };
    const results = await predictAll(pages, options, { predict, shape: PREDICTION, nothing: { output: "" } });
    const scores = results.map(({ page, prediction: { output, input, seconds = 0 } }) => {
      const { pairs, isValid } = recoverPairs(output);
      return { ...scorePairs(pairs, page.pairs, input ?? plainText(page.lines)), isValid, seconds };
    });
    const failures = scores.flatMap(({ failures }) => failures);
    return {
      pages: scores.length,
      keyRecall: ratio(scores, ({ keyRecall }) => keyRecall),
      exactMatch: ratio(scores, ({ exactMatch }) => exactMatch),
      valueF1: ratio(scores, ({ valueF1 }) => valueF1),
      cutOff: results.filter(({ prediction }) => prediction.isCutOff).length,
      badJson: scores.filter(({ isValid }) => !isValid).length,
      ...Object.fromEntries(FAILURE_KINDS.map((kind) => [kind, failures.filter((failure) => failure === kind).length])),
      secondsPerPage: sum(scores.map(({ seconds }) => seconds)) / scores.length,
    };
  });
}
