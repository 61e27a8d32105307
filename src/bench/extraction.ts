import { type Command, Option } from "commander";
import { z } from "zod";
import type { Field, Reading } from "../domain/document.ts";
import { Failure } from "../domain/failure.ts";
import { createReader } from "../reader/reader.ts";
import type { EngineName } from "../reader/types.ts";
import { type UnderstandOptions, understand } from "../reader/understand.ts";
import type { Figures } from "./bench.ts";
import { ratio } from "./metrics/bootstrap.ts";
import { addMatches, HEADER_FIELDS, ITEM_ATTRIBUTES, isSameValue, scoreDocument } from "./metrics/extraction.ts";
import { f1Of, type Matches } from "./metrics/matches.ts";
import { addRunOptions, engineOption } from "./options.ts";
import { predictAll, type RunOptions } from "./predictions.ts";
import { type LabelledReceipt, readReceiptSet } from "./sets/receipts.ts";
import { sheetOfTrueLines } from "./sets/true-sheet.ts";

interface Options extends RunOptions, Pick<UnderstandOptions, "without"> {
  ocr?: EngineName;
  trueText?: boolean;
}

const VALUES = z.record(
  z.string(),
  z.union([z.string(), z.number().transform(String), z.null().transform(() => "")]).optional(),
);
const PREDICTION = z.object({
  fields: VALUES,
  items: z.array(VALUES).optional(),
  isReady: z.boolean().optional(),
  isTotalProven: z.boolean().optional(),
});
type Prediction = z.infer<typeof PREDICTION>;

const BOOKED = ["date", "tax", "total"];

export function describe(command: Command): void {
  addRunOptions(command.argument("<folder>", "SROIE, CORD or WildReceipt as published, or a folder with a truth.jsonl"))
    .description("Accuracy and F1 for each header field and item attribute, by KORIE's protocol.")
    .option("--true-text", "start from the labelled text, not from the picture")
    .addOption(engineOption().conflicts("trueText"))
    .addOption(new Option("--without <evidence>", "leave this out, to see what it adds").choices(["layout", "proof"]))
    .addHelpText("after", "\nExample:\n  counterfoil bench extraction CORD/test --true-text");
}

const valuesOf = (fields: Partial<Record<string, Field>>) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field?.value]));

const predictionOf = ({ fields, items, status }: Reading): Prediction => ({
  fields: valuesOf(fields),
  items: items.map(valuesOf),
  isReady: status === "ready",
  isTotalProven: fields.total?.state === "proven",
});

function figuresOf(results: { page: LabelledReceipt; prediction: Prediction }[]): Figures {
  const scores = results.map(({ page, prediction }) => scoreDocument(prediction, page));
  const matches = (names: string[]) => scores.map((score) => addMatches(names.map((name) => score[name] as Matches)));
  const figures: Figures = { documents: results.length };
  for (const [group, all] of Object.entries({
    header: HEADER_FIELDS,
    items: ITEM_ATTRIBUTES.map((name) => `item.${name}`),
  })) {
    // What a set never labels cannot be counted against a reader.
    const names = all.filter((name) => addMatches(matches([name])).wanted > 0);
    for (const name of names) {
      figures[`${name}Accuracy`] = ratio(
        matches([name]),
        ({ hits }) => hits,
        ({ wanted }) => wanted,
      );
      figures[`${name}F1`] = f1Of(matches([name]));
    }
    if (names.length > 0) figures[`${group}F1`] = f1Of(matches(names));
  }
  const wrongIn = (names: string[]) =>
    results.filter(({ page, prediction }) =>
      names.some((name) => page.fields[name] && !isSameValue(name, prediction.fields[name], page.fields[name])),
    );
  return {
    ...figures,
    ready: ratio(results, ({ prediction }) => Number(prediction.isReady ?? false)),
    readyButWrong: wrongIn(BOOKED).filter(({ prediction }) => prediction.isReady).length,
    totalProven: ratio(results, ({ prediction }) => Number(prediction.isTotalProven ?? false)),
    provenButWrong: wrongIn(["total"]).filter(({ prediction }) => prediction.isTotalProven).length,
  };
}

export async function run(folder: string, options: Options): Promise<Figures> {
  const { trueText, without, ocr } = options;
  const pages = (await readReceiptSet(folder)).filter(({ image, lines }) => (trueText ? lines.length > 0 : image));
  if (pages.length === 0)
    throw new Failure("noDataSet", `The data set in ${folder} is without its ${trueText ? "text" : "pictures"}.`);
  const reader = createReader({ engine: ocr });
  try {
    const predict = async ({ image = "", lines }: LabelledReceipt): Promise<Prediction> => {
      if (trueText) return predictionOf(await understand([sheetOfTrueLines(lines)], { without }));
      const [found] = (await reader.readFile({ path: image })).documents;
      if (!found) return { fields: {} };
      return predictionOf(
        without ? await understand(found.sheets, { invoiceXml: found.invoiceXml, without }) : found.reading,
      );
    };
    return figuresOf(await predictAll(pages, options, { predict, shape: PREDICTION, nothing: { fields: {} } }));
  } finally {
    await reader.close();
  }
}
