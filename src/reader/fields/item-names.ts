// The name of an item on a till roll: what is left of a row once its figures are taken out.
import { maxBy } from "../../domain/statistics.ts";
import { GAP, hasRole, letterCount, phrasesIn, type Span, textOf, trim } from "../text/print.ts";

import { coverage, wordLetters } from "./labelled.ts";
import { CURRENCY_MARK } from "./locale.ts";

const TAIL = new RegExp(
  String.raw`(?:[\s(]+(?:[xX×*@=]|${CURRENCY_MARK}|[SZ]RL?|\*S)\.?|\t(?:[A-Z]{1,2}|\P{L}+?)|[\s:@$€£(=]+)$`,
  "u",
);
const HEAD = /^(?:[xX×]\s|[\s*.:)、]|\d{4,}-\d{3,}\s|0\d\*\s|\d\d[./-]\d\d[./-]\d{2,4}\s|[^\t]{1,2}\t(?=[^\t]{4}))+/;
const SYLLABIC = /[\p{Script=Han}\p{Script=Hangul}]/u;

const isArticleCode = (text: string): boolean =>
  /^[A-Z]{0,2}-?\d{4,}[A-Z]?$|^[A-Z]\d{3}-\d+$|^[A-Z]{3,4}\d{4,}$/.test(text);

/** The run with the most letters, of those between the figures that are `taken`. */
export function nameIn(span: Span, taken: Span[], leastLetters = 2): Span | undefined {
  const { row } = span;
  const cuts = taken
    .filter((one) => one.row === row && one.start < span.end && one.end > span.start)
    .sort((a, b) => a.start - b.start);
  const runs = [...cuts, { start: span.end }].map((cut, index) => {
    const run = { row, start: cuts[index - 1]?.end ?? span.start, end: cut.start };
    const unit =
      run.start > 0 &&
      row.phrases.find(
        (phrase) =>
          hasRole(phrase, "unit") && phrase.letters > 1 && phrase.start >= run.start && phrase.start <= run.start + 1,
      );
    if (unit && row.text.charAt(unit.end) === GAP && unit.end < run.end) run.start = unit.end;
    if (!SYLLABIC.test(row.text.charAt(run.start))) run.start += HEAD.exec(textOf(run))?.[0].length ?? 0;
    for (let tail = TAIL.exec(textOf(run)); tail; tail = TAIL.exec(textOf(run))) run.end -= tail[0].length;
    return trim(run);
  });
  const name = maxBy(runs, wordLetters);
  if (!name) return undefined;
  const text = textOf(name);
  const isUnit = phrasesIn(name).some(
    (phrase) => hasRole(phrase, "unit", "itemQuantity") && phrase.letters >= letterCount(text),
  );
  return wordLetters(name) >= (SYLLABIC.test(text) ? 1 : leastLetters) && !isUnit && !isArticleCode(text)
    ? name
    : undefined;
}

/** Headings, greetings and labelled details are not the names of items. */
export function mayName(span: Span): boolean {
  const labels = phrasesIn(span).filter(
    (phrase) => !hasRole(phrase, "trade", "unit", "street", "legalForm") && phrase.letters > 2,
  );
  return (
    letterCount(textOf(span)) > (SYLLABIC.test(textOf(span)) ? 0 : 2) &&
    coverage(span, labels) <= 0.7 &&
    !/:\s|\d:\d\d|:$|^[-=*]{2}.*[-=*]{2}$/.test(textOf(span))
  );
}
