// The document's number, and the seller's telephone number and tax id.

import type { Field, Fields } from "../../domain/document.ts";
import { compactIdentifier, isValidTaxId } from "../../domain/identifiers.ts";
import { maxBy } from "../../domain/statistics.ts";
import {
  hasRole,
  matchesIn,
  overlaps,
  type Phrase,
  phrasesIn,
  phrasesWith,
  type Span,
  segmentAt,
  textOf,
  trim,
  wholeRow,
} from "../text/print.ts";
import { segmentBelow, valueBeside } from "./labelled.ts";
import { doubted, fieldOf, type Paper, proven, withRunnersUp } from "./paper.ts";

const REFERENCE =
  /^[\s.#:°º-]*(?:(?:no|nr|n)\b[.:°º\s]*)?((?:[A-Z]{1,4} (?=\d{3}))?[A-Za-z\d](?:[\w/$-]|\.(?!\d{6}))*)/i;
const TAX_ID = /^[\s.#:]*(?:(?:no|nr|id|reg)\b[.:\s]*)*((?:[A-Z]{1,3}[ -]?)?\d(?:[\dA-Z./-]| (?=\d)){6,22})/i;
const PHONE = /\+?\(?\d[\d ()./-]{5,18}\d/g;
const BARE_PHONE =
  /(?<![\d-])(?:\(\d{2,4}\) ?\d{3,4}[- ]\d{4}|\d{2,4}[-.]\d{3,4}[-.]\d{4}|0\d{1,3}-\d{7,8}|\+\d\d[\d ()-]{7,14}\d)(?![\d-])/g;
const BARE_TAX_ID = /(?<![\w-])(?:[A-Z]{2,3} ?\d[\dA-Z]{7,11}|\d{3}-\d\d-\d{5}|9[\dA-Z]{17})(?![\w-])/g;

/** The first group of `pattern`, which must match right after the label or right under it. */
function after(label: Phrase, paper: Paper, pattern: RegExp): (Span & { isBelow: boolean }) | undefined {
  const places = [valueBeside(label), segmentBelow(label, paper)];
  for (const [index, place] of places.entries()) {
    const [whole, value] = (place && pattern.exec(textOf(place))) ?? [];
    if (!place || !whole || !value || !/\d/.test(value)) continue;
    const end = place.start + whole.length;
    return { ...trim({ row: place.row, start: end - value.length, end }, /[\s./-]/), isBelow: index === 1 };
  }
  return undefined;
}

function numberOf(paper: Paper, dates: readonly Span[]): Field | undefined {
  const candidates = phrasesWith(
    paper,
    "number",
    "invoiceTitle",
    "refundTitle",
    "receiptTitle",
    "shippingNoteTitle",
  ).flatMap((label) => {
    const span = after(label, paper, REFERENCE);
    if (
      !span ||
      dates.some((date) => overlaps(date, span) && span.end <= date.end + 2) ||
      /^\d+[.,]\d\d$/.test(textOf(span))
    )
      return [];
    const { row } = label;
    const before = row.text.slice(segmentAt(label).start, label.start);
    const isVague = label.letters <= 2 && !/\p{Script=Han}/u.test(textOf(label));
    const isTitle = hasRole(label, "invoiceTitle", "receiptTitle", "refundTitle", "shippingNoteTitle");
    const followsTitle = row.phrases.some(
      (other) =>
        other.end <= label.start &&
        (hasRole(other, "invoiceTitle", "shippingNoteTitle") ||
          (hasRole(other, "number") && label.start - other.end <= 1)),
    );
    const isQualified = /\p{L}\W{0,2}$/u.test(before) && !followsTitle;
    const isAddress = phrasesIn(segmentAt(label)).some((other) => hasRole(other, "street")) && isVague;
    const digits = textOf(span).replace(/\D/g, "").length;
    if (
      isAddress ||
      (isVague && isQualified) ||
      (span.isBelow && (isTitle || isVague) && segmentAt(span).end - segmentAt(span).start > span.end - span.start + 4)
    )
      return [];
    const score =
      (isVague && !followsTitle ? 1 : isTitle ? 1.7 : 2 + Math.min(1, label.letters / 9)) -
      (isQualified ? 1.2 : 0) -
      (span.isBelow ? 0.7 : 0) +
      Math.min(digits, 5) * 0.25 -
      (0.8 * row.index) / paper.rows.length +
      2 * paper.belief(span, "number");
    return [
      {
        field: fieldOf(
          [span],
          textOf(span)
            .replaceAll("$", "S")
            .replace(/(?<=^[A-Z])0(?=-)/, "O"),
        ),
        score,
      },
    ];
  });
  const ranked = candidates.sort((a, b) => b.score - a.score);
  const [best] = ranked;
  return best && best.score > 1
    ? withRunnersUp(
        best.field,
        ranked.map(({ field }) => field),
      )
    : undefined;
}

function phoneOf(paper: Paper): Field | undefined {
  const labelled = phrasesWith(paper, "phone").flatMap((label) => {
    const value = valueBeside(label);
    return value ? matchesIn(value, PHONE).filter(({ start }) => start - value.start < 6) : [];
  });
  const isOther = (span: Span) =>
    span.row.phrases.some((phrase) => phrase.end <= span.start && hasRole(phrase, "otherNumber", "number", "taxId"));
  const span =
    labelled[0] ??
    paper.rows
      .slice(0, 12)
      .flatMap((row) => matchesIn(wholeRow(row), BARE_PHONE))
      .find((one) => !isOther(one));
  return span && fieldOf([span]);
}

function taxIdOf(paper: Paper, buyerLines: Span[]): Field | undefined {
  const own = compactIdentifier(paper.business.taxId ?? "");
  const isBuyers = (span: Span) =>
    buyerLines.some((line) => line.row === span.row && span.start >= line.start && span.start <= line.end + 2);
  const isValid = (span: Span) => isValidTaxId(textOf(span), paper.locale.country);
  const labelled = phrasesWith(paper, "taxId", "tax").flatMap((label) => after(label, paper, TAX_ID) ?? []);
  const bare = paper.rows.flatMap((row) => matchesIn(wholeRow(row), BARE_TAX_ID)).filter(isValid);
  const spans = [...labelled.filter((span) => !/[.,]\d\d\b(?!\.)/.test(textOf(span))), ...bare].filter(
    (span) => compactIdentifier(textOf(span)) !== own,
  );
  const span = maxBy(spans, (one) => Number(isValid(one)) / 2 - Number(isBuyers(one)) - one.row.index / 1000);
  if (!span) return undefined;
  const field = fieldOf([span]);
  if (isValid(span)) return proven(field, "checkDigit");
  return /^(?:DE|ATU|NL|FR|IT|BE|GB) ?\d/.test(field.value) ? doubted(field, "evidenceDisagrees") : field;
}

/** A tax id in `buyerLines` is the buyer's. */
export function referenceFields(
  paper: Paper,
  dates: readonly Span[],
  buyerLines: Span[],
): Pick<Fields, "number" | "phone" | "taxId"> {
  return { number: numberOf(paper, dates), phone: phoneOf(paper), taxId: taxIdOf(paper, buyerLines) };
}
