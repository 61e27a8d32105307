// Cuts a stack of sheets into documents: a two-page invoice stays one, and a slip after it is another.

import type { Sheet } from "../domain/sheet.ts";
import { datesIn } from "./fields/dates.ts";
import { titleOf } from "./fields/kind.ts";
import { localeOf } from "./fields/locale.ts";
import { referenceFields } from "./fields/references.ts";
import { printOf } from "./text/phrases.ts";
import { hasRole, letterCount, phrasesWith, wholeRow } from "./text/print.ts";
import { isTillRoll } from "./text/shape.ts";

/** What one sheet shows of its place in a document. */
export interface Clues {
  /** The page of the file that it lies on. `page` is the number that it prints. */
  filePage: number;
  isBlank: boolean;
  isRoll: boolean;
  page?: number;
  pages?: number;
  number?: string;
  hasTitle: boolean;
  hasDate: boolean;
  hasTotal: boolean;
  carriesIn: boolean;
  carriesOn: boolean;
}

const PAGE_NUMBER =
  /(?:\b(?:page|seite|blatt|p[aá]g(?:ina)?|strona|strana|sida)\.?:?|第)\s*(\d{1,3})\s*页?(?:\W{0,3}(?:of|von|sur|de|di|van|av|z|共|\/)\s*(\d{1,3}))?|^(\d\d?) ?(?:\/|of) ?(\d\d?)$/im;
const CONTINUED = /\bcontinued\b|\bfortsetzung\b|接下页/i;
const TITLES = ["receiptTitle", "invoiceTitle", "refundTitle", "shippingNoteTitle", "formTitle", "otherTitle"] as const;
const BLANK_LETTERS = 12;

export function cluesOf(sheet: Sheet): Clues {
  const print = printOf([sheet]);
  const { rows } = print;
  const text = rows.map((row) => row.text).join("\n");
  const dates = rows.flatMap((row) => datesIn(wholeRow(row)));
  const [, page, pages, barePage, barePages] = PAGE_NUMBER.exec(text) ?? [];
  const paper = { ...print, business: {}, locale: localeOf(print, {}), belief: () => 0 };
  const carried = phrasesWith(print, "carriedForward").map(({ row }) => row.index);
  const lastSum = rows.findLast(
    (row) =>
      /\d[.,]\d\d|\d{3}\s*$/.test(row.text) &&
      row.phrases.some((phrase) => hasRole(phrase, "total", "totalDue", "balance")),
  );
  return {
    filePage: sheet.page,
    isBlank: letterCount(text) < BLANK_LETTERS,
    isRoll: isTillRoll(print),
    page: Number(page ?? barePage) || undefined,
    pages: Number(pages ?? barePages) || undefined,
    number: referenceFields(paper, dates, []).number?.value,
    hasTitle: TITLES.some((role) => titleOf(print, role)),
    hasDate: dates.length > 0,
    hasTotal: lastSum !== undefined,
    carriesIn: carried.some((index) => index < (lastSum?.index ?? 0) - 1),
    carriesOn: CONTINUED.test(text) || carried.some((index) => index > (lastSum?.index ?? -1)),
  };
}

function continues(document: Clues[], next: Clues): boolean {
  const last = document.findLast(({ isBlank }) => !isBlank) ?? (document[0] as Clues);
  if (next.filePage === last.filePage) return false;
  // The back of a sheet stays with its front.
  if (next.isBlank) return true;
  if (next.page === 1) return false;
  const number = document.find((clues) => clues.number)?.number;
  const isNextPage = next.page !== undefined && next.page === (last.page ?? document.length) + 1;
  if (isNextPage || (number && number === next.number && (number.length > 3 || !next.isRoll))) return true;
  if (number && next.number && next.hasTitle) return false;
  if (next.page || (last.page ?? 0) < (last.pages ?? 0) || last.carriesOn) return !next.isRoll || last.isRoll;
  const isClosed = document.some(({ hasTotal }) => hasTotal);
  const opens = next.hasDate && (next.hasTotal || next.hasTitle);
  if (isClosed) return !opens && !(next.hasTotal && (next.isRoll || next.hasTitle));
  return next.carriesIn || !(next.hasTitle || (opens && (next.isRoll !== last.isRoll || !last.hasDate)));
}

/** How many sheets each document has, in order. */
export function documentLengths(stack: Clues[]): number[] {
  const documents: Clues[][] = [];
  for (const clues of stack) {
    const current = documents.at(-1);
    if (current && continues(current, clues)) current.push(clues);
    else documents.push([clues]);
  }
  return documents.map(({ length }) => length);
}

export function splitIntoDocuments(sheets: Sheet[]): Sheet[][] {
  if (sheets.length <= 1) return sheets.length === 0 ? [] : [sheets];
  const left = [...sheets];
  return documentLengths(sheets.map(cluesOf)).map((length) => left.splice(0, length));
}
