// One document put to the model: for a second opinion on the pipeline's reading, or in its place.
import type { Business, Reading } from "../../domain/document.ts";
import type { Sheet } from "../../domain/sheet.ts";
import { printOf } from "../text/phrases.ts";
import type { Row } from "../text/print.ts";
import type { FoundDocument, Reader } from "../types.ts";
import { askFields, extractByModel } from "./extract.ts";
import { Interview, type InterviewOptions } from "./interview.ts";
import type { Completer } from "./model.ts";
import type { AskedField } from "./questions.ts";
import { fieldsInDoubt, weighAnswers } from "./second-opinion.ts";

/** A field is looked for at the start and at the end of a document only. */
const SHEETS_AT_EACH_END = 3;

export function rowsToShow(sheets: Sheet[]): Row[] {
  return printOf([...new Set([...sheets.slice(0, SHEETS_AT_EACH_END), ...sheets.slice(-SHEETS_AT_EACH_END)])]).rows;
}

export async function secondOpinion(
  model: Completer,
  reader: Pick<Reader, "understand">,
  document: FoundDocument,
  { business, only, ...options }: InterviewOptions & { business?: Business; only?: AskedField[] } = {},
): Promise<Reading> {
  const { reading, sheets, invoiceXml } = document;
  const doubts = fieldsInDoubt(reading).filter((name) => only?.includes(name) ?? true);
  if (doubts.length === 0) return reading;
  const answers = await askFields(new Interview(model, rowsToShow(sheets), options), doubts);
  return weighAnswers(reading, answers, (favoured) => reader.understand(sheets, { business, invoiceXml, favoured }));
}

export function modelAlone(model: Completer, document: FoundDocument): Promise<Reading> {
  return extractByModel(new Interview(model, printOf(document.sheets).rows), document.reading);
}
