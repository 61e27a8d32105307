// The way from a printed label to its value, and back: to the right along the row, or straight below.

import type { Role } from "../../domain/wordings.ts";
import {
  hasRole,
  letterCount,
  type Phrase,
  type Print,
  phrasesIn,
  rectOf,
  type Segment,
  type Span,
  segmentAt,
  sharedWidth,
  textOf,
  trim,
} from "../text/print.ts";
import { CURRENCY_MARK } from "./locale.ts";

const LABEL_EDGE = /[\s:：\]】|=]/;
/** How many letters of other words may stand between a label and its value. */
const MAX_LETTERS_BETWEEN = 6;

const CURRENCY_MARKS = new RegExp(CURRENCY_MARK, "g");

/** How many letters it has, apart from the names of currencies. */
export const wordLetters = (span: Span): number => letterCount(textOf(span).replace(CURRENCY_MARKS, ""));

const endsInColon = ({ row, end }: Span) => /^[.)\]]?\s?:/.test(row.text.slice(end));

/** What share of a stretch's letters are in known wordings. */
export function coverage(span: Span, phrases = phrasesIn(span)): number {
  const known = phrases.reduce((total, phrase) => total + letterCount(textOf(phrase)), 0);
  return Math.min(1, known / (wordLetters(span) || 1));
}

/** True when the wording is used as a label, and is not a word in a sentence or a name. */
export function standsAsLabel(phrase: Phrase): boolean {
  const before = phrase.row.text.slice(segmentAt(phrase).start, phrase.start);
  return endsInColon(phrase) || letterCount(before) === 0;
}

/** The nearest segment that starts or lies under this stretch, within `reach` line heights. */
export function segmentBelow(span: Span, print: Print, reach = 1.6): Segment | undefined {
  const rect = rectOf(span);
  for (const row of print.rows.slice(span.row.index + 1, span.row.index + 5)) {
    const found = row.segments.find((segment) => sharedWidth(segment.rect, rect) > 0);
    if (found) return found.rect.top - rect.bottom < reach * Math.max(print.height, found.height) ? found : undefined;
  }
  return undefined;
}

/** Up to the end of its segment, or to the next label in it. */
function runFrom({ row, start }: Span, isLabel: (phrase: Phrase) => boolean): Span | undefined {
  const rest = trim({ row, start, end: row.text.length }, LABEL_EDGE);
  if (rest.start === rest.end) return undefined;
  const next = row.phrases.find((phrase) => phrase.start >= rest.start && isLabel(phrase));
  const value = trim({ ...rest, end: Math.min(segmentAt(rest).end, next?.start ?? Infinity) }, /[\s:|[【]/);
  return value.start < value.end ? value : undefined;
}

export function valueBeside(label: Span, isLabel: (phrase: Phrase) => boolean = endsInColon): Span | undefined {
  const closing = /^[.)]*/.exec(label.row.text.slice(label.end))?.[0].length ?? 0;
  return runFrom({ ...label, start: label.end + closing }, isLabel);
}

/** The nearest wording with one of these roles before the value in its row, or else over it. */
export function labelOf(value: Span, print: Print, ...roles: Role[]): Phrase | undefined {
  const { row } = value;
  const before = row.phrases.filter((phrase) => phrase.end <= value.start && hasRole(phrase, ...roles));
  const [last, previous] = [before.at(-1), before.at(-2)];
  const between = row.text.slice(last?.end, value.start);
  if (last && letterCount(between) <= MAX_LETTERS_BETWEEN && !/\d{4}/.test(between)) {
    // In "Expiry date" and "Order date" the first word decides.
    return previous && last.start - previous.end <= 1 ? previous : last;
  }
  const rect = rectOf(value);
  const above = print.rows[row.index - 1];
  if (!above || rect.top - above.rect.bottom > 1.5 * print.height) return undefined;
  return above.phrases.find(
    (phrase) =>
      hasRole(phrase, ...roles) && sharedWidth(rectOf(phrase), rect) > 0 && !/\d\d/.test(above.text.slice(phrase.end)),
  );
}
