// `read --llm` and `read --extractor llm`.
import { Failure, failureData } from "../domain/failure.ts";
import { findLanguageModel, installedLanguageModels } from "../models/language.ts";
import { modelAlone, secondOpinion } from "../reader/llm/consult.ts";
import { LanguageModel } from "../reader/llm/model.ts";
import type { FoundDocument, Reader } from "../reader/types.ts";
import { printable } from "./table.ts";

function report(error: unknown, outcome: string): void {
  console.error(printable(`counterfoil: ${failureData(error).message} ${outcome}`));
  process.exitCode = 1;
}

async function loadModel(fileOrName = installedLanguageModels()[0]): Promise<LanguageModel> {
  if (!fileOrName) throw new Failure("not-found", "No language model is installed. Name a GGUF file with --llm.");
  const model = new LanguageModel(findLanguageModel(fileOrName));
  await model.load();
  return model;
}

/** The same reader with the model behind it. If a second opinion cannot be had, the first one stands. */
export async function withModel(reader: Reader, fileOrName: string | undefined, isAlone: boolean): Promise<Reader> {
  const model = await loadModel(fileOrName).catch((error) => {
    if (isAlone) throw error;
    report(error, "Reading goes on without it.");
  });
  if (!model) return reader;
  const consult = (document: FoundDocument) =>
    isAlone
      ? modelAlone(model, document)
      : secondOpinion(model, reader, document).catch((error) => {
          report(error, "One document has had no second opinion.");
          return document.reading;
        });
  // One document at a time, or each question would push another's page out of the model's cache.
  let turn: Promise<unknown> = Promise.resolve();
  return {
    ...reader,
    async readFile(source, options) {
      const file = await reader.readFile(source, options);
      for (const document of file.documents) {
        const reading = turn.then(() => consult(document));
        turn = reading.catch(() => {});
        document.reading = await reading;
      }
      return file;
    },
    close() {
      model.close();
      return reader.close();
    },
  };
}
