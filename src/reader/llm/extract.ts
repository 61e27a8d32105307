// `read --extractor llm`: the model alone on the page's text, as the baseline that the pipeline is compared with.
import { type Fields, KINDS, type Reading } from "../../domain/document.ts";
import type { Interview } from "./interview.ts";
import { askItems, askPairs } from "./lists.ts";
import { ASKED_FIELDS, type AskedField, FIELD_QUESTIONS } from "./questions.ts";

export async function askFields(interview: Interview, names: readonly AskedField[]): Promise<Fields> {
  const fields: Fields = {};
  for (const name of names) {
    const field = await interview.field(FIELD_QUESTIONS[name]);
    if (field) fields[name] = field;
  }
  return fields;
}

/** Of the pipeline's reading it keeps only the pages and their text. Nothing is proven, so all needs review. */
export async function extractByModel(interview: Interview, { pages, lines }: Reading): Promise<Reading> {
  const kind = (await interview.choose("kind", "the kind of document", KINDS)) ?? "other";
  const fields = await askFields(interview, ASKED_FIELDS);
  const [items, pairs] = kind === "form" ? [[], await askPairs(interview)] : [await askItems(interview), []];
  return { pages, kind, status: "review", fields, taxes: [], items, pairs, checks: [], lines };
}
