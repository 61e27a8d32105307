// One stored document put to the language model.
import { isDeepStrictEqual } from "node:util";
import { isBookedKind } from "../../domain/document.ts";
import { listCategories } from "../../library/categories.ts";
import type { Library } from "../../library/library.ts";
import { rereadDocument } from "../../library/reread.ts";
import { sheetIdsOf, sheetText } from "../../library/sheets.ts";
import { exampleIds, noSuggestions, storeSuggestions } from "../../library/suggestions.ts";
import { type Values, valuesOf } from "../../library/values.ts";
import { rowsToShow, secondOpinion } from "../../reader/llm/consult.ts";
import { type Example, Interview, type InterviewOptions } from "../../reader/llm/interview.ts";
import { askPairs } from "../../reader/llm/lists.ts";
import type { Completer } from "../../reader/llm/model.ts";
import { ASKED_FIELDS, FIELD_QUESTIONS } from "../../reader/llm/questions.ts";
import { fieldsInDoubt } from "../../reader/llm/second-opinion.ts";
import type { Reader } from "../../reader/types.ts";
import type { AdvisorSettings } from "./settings.ts";

export interface Advising {
  library: Library;
  reader: Reader;
  model: Completer;
  settings: AdvisorSettings;
  signal: AbortSignal;
}

function rowsOf(library: Library, id: number) {
  return rowsToShow(sheetIdsOf(library, id).map((sheet) => sheetText(library, sheet).sheet));
}

function exampleOf(library: Library, id: number): Example {
  const { fields, readFields, own } = valuesOf(library, id);
  const printed = ASKED_FIELDS.map((name) => {
    const [field, read] = [fields[name], readFields[name]];
    return [FIELD_QUESTIONS[name].key, field?.value === read?.value ? read?.text : field?.value];
  });
  const values = [...printed, ...own.map(({ name, value }) => [name, value])].filter(([, text]) => text);
  return { rows: rowsOf(library, id), values: Object.fromEntries(values) };
}

/** Goes by the road of reading again, which keeps typed values and leaves a confirmed document alone. */
async function askAboutDoubts({ library, reader, model }: Advising, values: Values, options: InterviewOptions) {
  if (fieldsInDoubt(values).length === 0) return undefined;
  // What the model supplied before is asked again, since the new reading starts without it.
  const only = [...fieldsInDoubt(values), ...ASKED_FIELDS.filter((name) => values.fields[name]?.source === "llm")];
  let isChanged = false;
  const understand: Reader["understand"] = async (sheets, meaning) => {
    const reading = await reader.understand(sheets, meaning);
    const document = { reading, sheets, invoiceXml: meaning?.invoiceXml };
    const second = await secondOpinion(model, reader, document, { ...options, business: meaning?.business, only });
    isChanged = !isDeepStrictEqual(second, reading);
    return second;
  };
  const store = await rereadDocument(library, { ...reader, understand }, values.id);
  return isChanged ? store : undefined;
}

export async function advise(advising: Advising, id: number): Promise<void> {
  const { library, model, settings, signal } = advising;
  const values = valuesOf(library, id);
  const examples = exampleIds(library, values, settings.examples).map((example) => exampleOf(library, example));
  const options = { examples, withCoordinates: settings.coordinates, signal };
  const interview = new Interview(model, rowsOf(library, id), options);
  const isUncategorised = isBookedKind(values.kind) && values.categoryId === null && !values.split;
  const categories = isUncategorised ? listCategories(library).filter(({ isArchived }) => !isArchived) : [];
  const hasPairs = library.sql("SELECT 1 FROM read_pairs WHERE document_id = ?").get(id) !== undefined;

  const storeReading = settings.doubtfulFields ? await askAboutDoubts(advising, values, options) : undefined;
  const suggestions = noSuggestions();
  for (const { id: fieldId, name, value, isTyped } of settings.ownFields ? values.own : []) {
    const field =
      value || isTyped ? undefined : await interview.field({ key: name, about: `the ${name}`, shape: "text" });
    if (field) suggestions.own[fieldId] = field.value;
  }
  if (settings.categories && categories.length > 0) {
    const names = categories.map(({ name }) => name);
    const chosen = await interview.choose("category", "the kind of expense that this is", names);
    suggestions.categoryId = categories.find(({ name }) => name === chosen)?.id ?? null;
  }
  if (settings.pairs && (!hasPairs || !isBookedKind(values.kind))) suggestions.pairs = await askPairs(interview);
  signal.throwIfAborted();
  storeSuggestions(library, id, suggestions, storeReading);
}
