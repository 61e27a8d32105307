// Whether a language model helps: the pipeline alone, the model alone and both, on SROIE's labelled fields.
import type { Command } from "commander";
import { z } from "zod";
import { parseAmount } from "../domain/amounts.ts";
import { dateReadings } from "../domain/dates.ts";
import type { Fields, Reading } from "../domain/document.ts";
import { Failure } from "../domain/failure.ts";
import { equal } from "../domain/money.ts";
import { sum } from "../domain/statistics.ts";
import { rowsToShow, secondOpinion } from "../reader/llm/consult.ts";
import { askFields } from "../reader/llm/extract.ts";
import { type Example, framed, Interview, type InterviewOptions, SYSTEM } from "../reader/llm/interview.ts";
import type { Prompt } from "../reader/llm/messages.ts";
import type { Completer } from "../reader/llm/model.ts";
import { pageText } from "../reader/llm/page.ts";
import { ASKED_FIELDS, FIELD_QUESTIONS } from "../reader/llm/questions.ts";
import { fieldsInDoubt } from "../reader/llm/second-opinion.ts";
import { printOf } from "../reader/text/phrases.ts";
import type { FoundDocument, Reader } from "../reader/types.ts";
import type { Figures } from "./bench.ts";
import { addLlmRunOptions, type LlmRunOptions, type Tools, timed, withTools } from "./llm-run.ts";
import { ratio } from "./metrics/bootstrap.ts";
import { predictAll } from "./predictions.ts";
import { type PairedPage, readPairedSet, readTrainingSplit } from "./sets/pairs.ts";

const SROIE_KEYS = { merchant: "company", date: "date", total: "total" } as const;
type Name = keyof typeof SROIE_KEYS;
const NAMES = Object.keys(SROIE_KEYS) as Name[];
const WAYS = ["pipeline", "model", "both"] as const;

const EMPTY: Prompt = { system: SYSTEM, examples: [], page: "", question: "", lead: "", maxTokens: 1 };

const ANSWER = z.object({ values: z.record(z.string(), z.string().optional()), seconds: z.number() });
const PREDICTION = z.object({
  pipeline: ANSWER,
  model: ANSWER,
  both: ANSWER,
  cost: z.record(z.enum(["firstSeconds", "furtherSeconds", "wholeSeconds", "wholeTokens"]), z.number()),
  doubts: z.number(),
});

type Options = LlmRunOptions & { coordinates?: boolean };

export function describe(command: Command): void {
  addLlmRunOptions(command.argument("<folder>", "SROIE, with its pictures"), "this engine alone")
    .option("--coordinates", "show the model where each line stands")
    .description("Accuracy and seconds of the pipeline alone, a language model alone, and both.")
    .addHelpText("after", "\nExample:\n  counterfoil bench llm SROIE --llm qwen3.5-2b --first 20");
}

function isRight(name: Name, value: string | undefined, page: PairedPage): boolean {
  const truth = page.pairs[SROIE_KEYS[name]];
  if (!value || !truth) return value === truth;
  if (name === "date") return Object.values(dateReadings(truth)).slice(0, 1).includes(value);
  if (name === "total") return equal(value, parseAmount(truth) ?? "0");
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return letters(value) === letters(truth);
}

async function documentOn(reader: Reader, { image, name }: PairedPage): Promise<FoundDocument> {
  const [document] = image ? (await reader.readFile({ path: image })).documents : [];
  if (!document) throw new Failure("noDataSet", `The page ${name} is without its picture.`);
  return document;
}

/** How long the pipeline's own reading is as JSON. A small model loops, and must not be timed on more than this. */
async function tokensOfWholeJson(model: Completer, { fields, items }: Reading): Promise<number> {
  const head = ASKED_FIELDS.map((name) => [FIELD_QUESTIONS[name].key, fields[name]?.text ?? null]);
  const rows = items.map(({ name, quantity, total }) => ({
    name: name?.text,
    quantity: quantity?.text,
    total: total?.text,
  }));
  await model.complete(EMPTY);
  const lead = JSON.stringify({ ...Object.fromEntries(head), items: rows }, null, 2);
  return (await model.complete({ ...EMPTY, lead })).evaluatedTokens;
}

/** What people usually do: one prompt for everything, with no grammar. */
function askForWholeJson(model: Completer, { sheets }: FoundDocument, maxTokens: number) {
  const keys = ASKED_FIELDS.map((name) => `"${FIELD_QUESTIONS[name].key}"`);
  const question = `Give ${keys.join(", ")}, and "items", each with "name", "quantity" and "total".`;
  const page = framed(pageText(printOf(sheets).rows));
  // It ends where its JSON does, so that talk after it is not counted against it.
  return model.complete({ ...EMPTY, page, question, lead: "{", stop: /\]\s*\}|^\}|```/m, maxTokens });
}

async function predict(page: PairedPage, tools: Tools, options: InterviewOptions) {
  const { reader } = tools;
  const model = await tools.model();
  /** No run may profit from the page that the last one left in the cache. */
  const afresh = async <Result>(work: () => Promise<Result>) => {
    await model.complete(EMPTY);
    return timed(work);
  };
  const values = (fields: Fields) => Object.fromEntries(NAMES.map((name) => [name, fields[name]?.value]));
  const [document, pipelineSeconds] = await timed(() => documentOn(reader, page));
  const interview = new Interview(model, rowsToShow(document.sheets), options);
  const [first, firstSeconds] = await afresh(() => askFields(interview, ["total"]));
  const [others, othersSeconds] = await timed(() => askFields(interview, ["merchant", "date"]));
  const [both, opinionSeconds] = await afresh(() => secondOpinion(model, reader, document, options));
  const mostTokens = await tokensOfWholeJson(model, document.reading);
  const [whole, wholeSeconds] = await afresh(() => askForWholeJson(model, document, mostTokens));
  return {
    pipeline: { values: values(document.reading.fields), seconds: pipelineSeconds },
    model: { values: values({ ...first, ...others }), seconds: pipelineSeconds + firstSeconds + othersSeconds },
    both: { values: values(both.fields), seconds: pipelineSeconds + opinionSeconds },
    cost: { firstSeconds, furtherSeconds: othersSeconds / 2, wholeSeconds, wholeTokens: whole.writtenTokens },
    doubts: fieldsInDoubt(document.reading).length,
  };
}

async function examplesFrom(folder: string, count: number, reader: Reader): Promise<Example[]> {
  const pages = count > 0 ? (await readTrainingSplit(folder)).filter(({ image }) => image).slice(0, count) : [];
  const valuesOf = ({ pairs }: PairedPage) =>
    NAMES.map((name) => [FIELD_QUESTIONS[name].key, pairs[SROIE_KEYS[name]] ?? ""]);
  const exampleOf = async (page: PairedPage) => ({
    rows: printOf((await documentOn(reader, page)).sheets).rows,
    values: Object.fromEntries(valuesOf(page)),
  });
  return Promise.all(pages.map(exampleOf));
}

export async function run(folder: string, options: Options): Promise<Figures> {
  const pages = (await readPairedSet(folder)).filter(({ format }) => format === "sroie");
  if (pages.length === 0) throw new Failure("noDataSet", `${folder} is not SROIE.`);
  return withTools(options, async (tools) => {
    const examples = await examplesFrom(folder, Number(options.examples), tools.reader);
    const asking = { examples, withCoordinates: options.coordinates };
    const results = await predictAll(pages, options, {
      predict: (page) => predict(page, tools, asking),
      shape: PREDICTION,
    });
    type Result = (typeof results)[number];
    const mean = (figure: (prediction: Result["prediction"]) => number) =>
      sum(results.map(({ prediction }) => figure(prediction))) / results.length;
    const rightBy = (way: (typeof WAYS)[number]) => (result: Result) =>
      NAMES.filter((name) => isRight(name, result.prediction[way].values[name], result.page)).length;
    const wholeJsonSeconds = mean(({ cost }) => cost.wholeSeconds);
    return {
      pages: results.length,
      ...Object.fromEntries(WAYS.map((way) => [`${way}Accuracy`, ratio(results, rightBy(way), () => NAMES.length)])),
      ...Object.fromEntries(WAYS.map((way) => [`${way}Seconds`, mean((prediction) => prediction[way].seconds)])),
      doubtfulFieldsPerPage: mean(({ doubts }) => doubts),
      wholeJsonSeconds,
      wholeJsonTokens: mean(({ cost }) => cost.wholeTokens),
      firstFieldShare: mean(({ cost }) => cost.firstSeconds) / wholeJsonSeconds,
      furtherFieldShare: mean(({ cost }) => cost.furtherSeconds) / wholeJsonSeconds,
    };
  });
}
