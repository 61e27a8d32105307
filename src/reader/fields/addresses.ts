// Postal addresses: the lines under a name that look like one.

import {
  hasRole,
  letterCount,
  phrasesIn,
  type Segment,
  type Span,
  segmentAt,
  sharedWidth,
  textOf,
  trim,
  wholeRow,
} from "../text/print.ts";
import { standsAsLabel } from "./labelled.ts";
import { namesPlace } from "./locale.ts";
import type { Paper } from "./paper.ts";

const POSTCODE =
  /(?<![\d(-])\d{4,6}(?:,? ?\p{Lu}\p{L}{2}|(?:-\d{4})?\s*[.,]?$)|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|\b\d{4} ?[A-Z]{2}\b|\b\d\d-\d{3} \p{Lu}/u;
const TOWN =
  /^(?:[A-Z]{1,2}[- ])?(?:\d{4,5}|\d\d-\d{3}|\d{3} \d\d) \p{Lu}|^[\p{L} .]+,? [A-Z]{2}(?: \d{5}(?:-\d{4})?)?$/u;
const HOUSE =
  /^(?:no|lot|unit|level|blk|block)\b[.:, ]*\w?-?\d|^no\.?\d|^\w{0,2}-?\d+[A-Z]?(?:[-/&,] ?\w{1,4})*,? +\p{L}{1,}/iu;
const STREET_AND_NUMBER = /(?:stra(?:ß|ss|b)e|str\.|weg|platz|allee|gasse|straat|laan|gatan|vägen)\.? ?\d/i;
const EASTERN_ADDRESS = /[省市区县].*[路街道].*号|[시도구군] .*(?:[로길동]) ?\d/;
const NOT_ADDRESS =
  /@|www\.|https?:|\.com\b|\d{3}[-. ]\d{3,4}[-. ]\d{4}|\d\d-\d{7}|\d\d[/.]\d\d[/.]\d\d|\d{4} \d{4}$|\d:\d\d|\d[.,]\d\d$|^\W*(?:\p{L}+\W+){0,3}[A-Z]{0,3}\d{5,} ?-? ?[A-Z]\W*$|\d{9}/iu;
const CONTACT_ROLES = [
  "phone",
  "taxId",
  "otherNumber",
  "number",
  "date",
  "staff",
  "greeting",
  "receiptTitle",
  "invoiceTitle",
  "buyer",
] as const;
const MAX_LINES = 6;

/** From 0 to about 2. */
export function addressLikeness(span: Span): number {
  const text = textOf(span);
  const hasStreet = phrasesIn(span).some((phrase) => hasRole(phrase, "street") && phrase.letters > 1);
  const hasWords = letterCount(text) >= 3;
  return (
    (hasStreet ? (/\d|,/.test(text) ? 1 : 0.5) : 0) +
    (STREET_AND_NUMBER.test(text) || EASTERN_ADDRESS.test(text) ? 1 : 0) +
    (hasWords && POSTCODE.test(text) ? 0.9 : 0) +
    (hasWords && HOUSE.test(text) ? 0.6 : 0) +
    (/,\s*$/.test(text) ? 0.4 : 0) +
    (/[a-z], ?[A-Z]{2}\b/.test(text) ? 0.6 : 0)
  );
}

/** The line without a telephone number or other labelled detail at its end, unless that leaves nothing. */
function addressPart(span: Span): Span | undefined {
  const phrases = phrasesIn(span);
  const label = phrases.find((phrase) => hasRole(phrase, "address") && standsAsLabel(phrase));
  const isDetail = (phrase: (typeof phrases)[number]) =>
    hasRole(phrase, "phone", "taxId", "shippingNoteTitle") ||
    (hasRole(phrase, ...CONTACT_ROLES) &&
      phrase.letters > 2 &&
      standsAsLabel(phrase) &&
      (addressLikeness(span) < 0.9 || /^\W*\d{5}/.test(span.row.text.slice(phrase.end))));
  const part = trim(
    { row: span.row, start: label?.end ?? span.start, end: phrases.find(isDetail)?.start ?? span.end },
    /[\s:|[\]]/,
  );
  const text = textOf(part);
  return (letterCount(text) >= 3 || /^\d{5}$/.test(text)) &&
    !NOT_ADDRESS.test(text) &&
    !/^\(?(?:gst|co\.? ?(?:no|reg)|reg|roc)\b/i.test(text)
    ? part
    : undefined;
}

/** The lines stacked under a segment, as far as the first wide gap. */
export function linesUnder(top: Segment, paper: Paper, isRoll: boolean, count = MAX_LINES + 4): Span[] {
  const lines: Span[] = [];
  let last = top.rect;
  for (const row of paper.rows.slice(top.row.index + 1, top.row.index + 2 * count)) {
    const segment = row.segments.find(({ rect }) => sharedWidth(rect, top.rect) > 0 || isRoll);
    if (!segment) continue;
    if (segment.rect.top - last.bottom > (lines.length === 0 ? 4 : 2.2) * paper.height || lines.length === count) break;
    lines.push(isRoll ? wholeRow(row) : segment);
    last = segment.rect;
  }
  return lines;
}

/** The line under a street, where that is its town. */
export function townUnder(street: Span, paper: Paper): Span[] {
  return linesUnder(segmentAt(street), paper, false, 1).filter((line) => TOWN.test(textOf(line)));
}

/** The first run of these lines that reads as an address. */
export function addressAmong(lines: Span[], paper: Paper): Span[] {
  const parts = lines.map(addressPart);
  const likeness = parts.map((part) => (part ? addressLikeness(part) + paper.belief(part, "address") : 0));
  for (const [index, part] of parts.entries()) {
    const [text, next] = [part ? textOf(part) : "", parts[index + 1]];
    if (/\p{L}.* \d{1,4}\w?(?:\/\d+)?$|s\/n/u.test(text) && next && TOWN.test(textOf(next))) likeness[index] = 1;
  }
  const first = likeness.findIndex(
    (value, index) => value >= 0.9 || (value >= 0.4 && (likeness[index + 1] ?? 0) >= 0.5),
  );
  if (first < 0) return [];
  const run: Span[] = [];
  let hasPostcode = false;
  for (let index = first; index < first + MAX_LINES; index++) {
    const [part, last] = [parts[index], run.at(-1)];
    if (!part) break;
    const text = textOf(part);
    const isPlain = !phrasesIn(part).some((phrase) => phrase.letters > 3 && !hasRole(phrase, "street", "unit"));
    const isOpen = last !== undefined && /[,\d]\s*$/.test(textOf(last));
    const isNear = last === undefined || segmentAt(part).rect.top - segmentAt(last).rect.bottom < 0.9 * paper.height;
    const isRegion =
      /^[\p{L} .,]{4,40}$/u.test(text) &&
      isPlain &&
      (isOpen || namesPlace(text) || paper.belief(part, "address") > 0.5);
    // Some shops end their address with the number and name of the branch.
    const isBranch = /^\d{4}[- ]\p{L}/u.test(text) && isNear;
    const leadsOn = likeness.slice(index, index + 3).some((value) => value >= 0.9) || (likeness[index] ?? 0) >= 0.4;
    if (!(isRegion || (index === first + 1 && TOWN.test(text)) || (hasPostcode ? isBranch : leadsOn))) break;
    run.push(part);
    hasPostcode ||= POSTCODE.test(
      text.replace(/^\d+(?= )|\b(?:lot|pt|ptd|no|box)\b[\s.:pt]*[\d &,-]+/gi, (house) =>
        index > first && /^\d/.test(house) ? house : "",
      ),
    );
    if (part.end < (lines[index] as Span).end - 2) break;
  }
  return run;
}
