// What the two benchmarks of the language model share.

import { type Command, Option } from "commander";
import { Failure } from "../domain/failure.ts";
import { findLanguageModel, installedLanguageModels, languageModelName } from "../models/language.ts";
import { LanguageModel } from "../reader/llm/model.ts";
import { createReader } from "../reader/reader.ts";
import type { EngineName, Reader } from "../reader/types.ts";
import type { Figures } from "./bench.ts";
import { addRunOptions, engineOption } from "./options.ts";
import type { RunOptions } from "./predictions.ts";

export interface LlmRunOptions extends RunOptions {
  llm?: string;
  ocr?: EngineName;
  examples: string;
}

export interface Tools {
  /** Only asked for by a page that has no saved prediction. */
  model(): Promise<LanguageModel>;
  reader: Reader;
}

export function addLlmRunOptions(command: Command, aboutOcr: string): Command {
  return addRunOptions(command)
    .option("--llm <file-or-name>", "the GGUF language model (default: the one that is installed)")
    .addOption(engineOption(aboutOcr))
    .addOption(new Option("--examples <n>", "from the training split").choices(["0", "1", "2", "3"]).default("0"));
}

export async function withTools(options: LlmRunOptions, measure: (tools: Tools) => Promise<Figures>): Promise<Figures> {
  const name = options.llm ?? installedLanguageModels()[0];
  const reader = createReader({ engine: options.ocr });
  const used: Figures = {};
  let opened: LanguageModel | undefined;
  const model = async () => {
    if (!name) throw new Failure("not-found", "No language model is installed. Name a GGUF file with --llm.");
    opened ??= new LanguageModel(findLanguageModel(name));
    Object.assign(used, { model: languageModelName(name), processor: await opened.load() });
    return opened;
  };
  try {
    const figures = await measure({ model, reader });
    return { ...used, ...figures };
  } finally {
    opened?.close();
    await reader.close();
  }
}

export async function timed<Result>(work: () => Promise<Result>): Promise<[Result, seconds: number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}
