import { confidenceOf, hasRole, phrasesIn, type Span, textOf, trim } from "../text/print.ts";
import { coverage } from "./labelled.ts";

const TITLES = ["receiptTitle", "invoiceTitle", "refundTitle", "shippingNoteTitle", "otherTitle", "formTitle"] as const;
const REGISTRATION =
  /\s*[([]?\s*(?:co\.? ?(?:no|reg)[\s.:no]*)?[A-Z]{0,3}\d{5,}\s?-?\s?[A-Z]?\s*[)\]]?\.?$|\s*#\s?\d+$|\s+-\s+\d+$|\/\d{3}-\d\d-\d{5}.*$/i;
const EDGE = /[\s*=~_<>|:,#«»《》-]/;
const OWNER = /^(?:own(?:ed|er)?|operated|managed|licensed) by:? |^dimiliki oleh ?:? /i;

/** What share of it is labels and titles, which no name is. */
export const labelShare = (span: Span) =>
  coverage(
    span,
    phrasesIn(span).filter((phrase) => !hasRole(phrase, "legalForm", "trade", "street", "unit", "including")),
  );

export const isChinese = (span: Span) => /\p{Script=Han}/u.test(textOf(span));
export const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Cuts a name free of a greeting before it, and of a title, registration number or address after it. */
export function nameIn(span: Span): Span {
  let { start, end } = span;
  const { row } = span;
  start += OWNER.exec(textOf(span))?.[0].length ?? 0;
  for (const phrase of phrasesIn(span)) {
    const label =
      hasRole(phrase, "merchant") && phrase.start <= start + 1
        ? /^(?:[\]:]|(?<=[가-힣])\s)/.exec(row.text.slice(phrase.end))
        : undefined;
    if (label) start = phrase.end + 1;
    if (hasRole(phrase, "greeting") && phrase.start <= start + 2)
      start = phrase.end + (/^ (?:at|to|bei)\b/i.exec(row.text.slice(phrase.end))?.[0].length ?? 0);
    else if (
      phrase.start > start &&
      ((hasRole(phrase, ...TITLES) && phrase.letters > 2 && isChinese(phrase)) || hasRole(phrase, "phone", "taxId"))
    )
      end = Math.min(end, phrase.start);
  }
  const form = phrasesIn({ row, start, end }).findLast(
    (phrase) => hasRole(phrase, "legalForm") && phrase.start > start,
  );
  if (
    form &&
    (/^\.?\s?(?:[-,·•|]\s.*\d|\([^)]*\d{3}|\w{0,3}\d{4}|\d+ \p{L})/u.test(row.text.slice(form.end, end)) ||
      (/^\.? \S{1,2}$/.test(row.text.slice(form.end, end)) && confidenceOf([{ row, start: form.end, end }]) < 0.6) ||
      (isChinese(form) && end - form.end <= 4 && !/[店部]/.test(row.text.slice(form.end, end))))
  ) {
    end = form.end + Number(row.text.charAt(form.end) === ".");
  }
  const comma = /,\s[^,]*\d| [-·•|] .*\d{4} \p{L}/u.exec(row.text.slice(start, end));
  if (comma) end = start + comma.index;
  const name = trim({ row, start, end }, EDGE);
  return trim({ ...name, end: name.end - (REGISTRATION.exec(textOf(name))?.[0].length ?? 0) }, EDGE);
}

export const hasLegalForm = (span: Span) =>
  phrasesIn(span).some(
    (phrase) =>
      hasRole(phrase, "legalForm") &&
      (phrase.start > span.start || !/^co/i.test(textOf(phrase))) &&
      !/^'s/i.test(span.row.text.slice(phrase.end)) &&
      !/^\W{0,2}(?:no|reg)/i.test(span.row.text.slice(phrase.end)) &&
      (!/^[가-힣]$/.test(textOf(phrase)) ||
        span.row.text.charAt(phrase.end) === ")" ||
        span.row.text.charAt(phrase.start - 1) === "(") &&
      (phrase.letters > 2 || /^[^a-z]+$|eG|[가-힣]/.test(textOf(phrase)) || phrase.end >= span.end - 1),
  );
