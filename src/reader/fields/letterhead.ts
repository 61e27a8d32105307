// The seller's name where no label points to it: at the top, large, over an address, perhaps with a legal form.

import { sum } from "../../domain/statistics.ts";
import {
  hasRole,
  letterCount,
  matchesIn,
  meanConfidence,
  overlaps,
  phrasesIn,
  phrasesWith,
  type Row,
  type Span,
  segmentAt,
  sharedWidth,
  textOf,
  wholeRow,
} from "../text/print.ts";
import { addressLikeness, linesUnder } from "./addresses.ts";
import { coverage, standsAsLabel, wordLetters } from "./labelled.ts";
import { bare, hasLegalForm, labelShare, nameIn } from "./names.ts";
import { CLEAR_PRINT, type Paper } from "./paper.ts";

export interface Candidate {
  spans: Span[];
  score: number;
}

export const HEAD_ROWS = 12;
/** A logo is read as unsure letters, and the name is printed plainly somewhere else. */
const NOISE_WEIGHT = 6;
/** Below this confidence the letters are not even near the name. */
const GARBLED = 0.75;
/** Where the name is only a logo, the web address is the best guess, and is marked as one. */
const SITE_SCORE = -0.5;
const KOREAN_BRANCH = /[가-힣].* [가-힣\d]{2,}점$/;

/** One garbled word spoils a name more than its share of the letters. */
function sureness(span: Span): number {
  const words = matchesIn(span, /\S{3,}/g).map(meanConfidence);
  return (meanConfidence(span) + Math.min(meanConfidence(span), ...words)) / 2;
}

/** Whether a logo is the web address with some letters lost from its middle. */
function hasLostLetters(name: Span, site: string): boolean {
  const key = bare(textOf(name));
  const mostLost = meanConfidence(name) < CLEAR_PRINT ? site.length / 2 : 2;
  return (
    !site.includes(key) && site.length - key.length <= mostLost && new RegExp(`^${[...key].join(".*")}$`).test(site)
  );
}

function scoreAsName(paper: Paper, line: Span, name: Span, below: Span[], sites: string[]): number {
  const text = textOf(name);
  const letters = letterCount(text) * (/[\p{Script=Han}\p{Script=Hangul}]/u.test(text) ? 2 : 1);
  const phrases = phrasesIn(name);
  const size = Math.log2(segmentAt(name).height / paper.height);
  const key = bare(text);
  const isRepeated =
    letters >= 4 && paper.rows.some((row) => Math.abs(row.index - name.row.index) > 2 && bare(row.text).includes(key));
  const sure = sureness(name);
  const isLegal = hasLegalForm(name) && meanConfidence(name) > GARBLED;
  const address = below.slice(0, 3).findIndex((span) => addressLikeness(span) >= 0.9);
  const isNoise =
    /[*=_~]{2}|\/kg\b/.test(text) ||
    wordLetters(name) < 2 ||
    coverage(
      name,
      phrases.filter((phrase) => hasRole(phrase, "legalForm")),
    ) > 0.9 ||
    /^\(.*\)$/.test(text);
  return (
    (isLegal ? 2.8 : 0) +
    (phrases.some((phrase) => hasRole(phrase, "trade")) ? 0.7 : 0) +
    (KOREAN_BRANCH.test(text) ? 2.6 : 0) +
    Math.max(-0.6, Math.min(0.8, size)) +
    (isRepeated ? 0.7 : 0) +
    (sites.some(
      (site) => key.length > 3 && (site.includes(key.slice(0, 7)) || (site.length > 3 && key.startsWith(site))),
    )
      ? 1
      : 0) +
    (address < 0 ? 0 : 0.8 - 0.1 * address) +
    (phrasesIn(line).some((phrase) => hasRole(phrase, "greeting") && phrase.end < name.start) ? 0.7 : 0) -
    (sure < CLEAR_PRINT && /^\p{Ll}/u.test(text) && !isRepeated ? 1.5 : 0) -
    (letters < 3 || isNoise ? 3 : letters < 4 ? 0.3 : 0) -
    4 * labelShare(name) ** 2 -
    (isLegal ? 0.6 * addressLikeness(name) : 2.2 * Math.max(addressLikeness(name), addressLikeness(line) / 2)) -
    (3 * (text.match(/\d/g)?.length ?? 0)) / text.length -
    (/:|@|www\.|\.com$|\d[.,]\d\d/i.test(text) || /\d[.,]\d\d\b/.test(line.row.text) ? 1.8 : 0) -
    (text.split(" ").length > 8 || /[!?]$|\p{Ll}{3}\.$/u.test(text) ? 1.5 : 0) -
    NOISE_WEIGHT * (1 - sure + 2 * Math.max(0, GARBLED - sure)) +
    2.5 * paper.belief(name, "merchant")
  );
}

/** A long name runs over two lines, the second of which may be little more than its legal form. */
function isOneName(upper: Span, lower: Span, paper: Paper): boolean {
  const [first, second] = [textOf(upper), textOf(lower)];
  const isPlain = (span: Span) =>
    !/\d{3}|[:@!?]|www|\.com/i.test(textOf(span)) &&
    labelShare(span) < 0.5 &&
    addressLikeness(span) < 0.5 &&
    letterCount(textOf(span)) > 2;
  const [top, bottom] = [segmentAt(upper), segmentAt(lower)];
  if (
    !isPlain(upper) ||
    !isPlain(lower) ||
    bottom.rect.top - top.rect.bottom > 1.2 * top.height ||
    sharedWidth(top.rect, bottom.rect) < 0
  )
    return false;
  const common = phrasesIn(lower).filter((phrase) => hasRole(phrase, "legalForm", "trade"));
  // A branch may be named after the legal form.
  const form = common.length > 1 ? common.findLast((phrase) => hasRole(phrase, "legalForm")) : undefined;
  const words = textOf({ ...lower, end: form === common.at(-1) ? (form?.end ?? lower.end) : lower.end });
  const own = letterCount(words.replace(/\(.*?(?:\)|$)/, "")) - sum(common.map(({ letters }) => letters));
  if (/&$|\([^)]*$/.test(first) || /^&|^[가-힣]{2,}점$/.test(second)) return true;
  if (
    phrasesIn(upper).some((phrase) => hasRole(phrase, "legalForm") && phrase.end >= upper.end - 1) ||
    [bare(first).slice(0, 5), bare(first).slice(-5)].some((part) => bare(second).includes(part)) ||
    (meanConfidence(upper) < GARBLED && meanConfidence(lower) > 0.95 && second.includes(" "))
  )
    return false;
  if (common.length > 0 && own <= 1) return true;
  if (hasLegalForm(lower) || hasLegalForm(upper)) return false;
  const isLarge = Math.min(top.height, bottom.height) > 1.25 * paper.height && first.length + second.length < 24;
  const describes =
    common.some((phrase) => phrase.end >= lower.end - 1) &&
    second.split(" ").length <= 3 &&
    first.length + second.length < 40;
  return isLarge || describes || (paper.belief(upper, "merchant") > 0.8 && paper.belief(lower, "merchant") > 0.8);
}

export function namesAtHead(paper: Paper, isRoll: boolean, excluded: Span[]): Candidate[] {
  const own = bare(paper.business.name ?? "");
  const isWhole = (row: Row) =>
    isRoll && row.index < HEAD_ROWS && !/\d.*\d|:/.test(row.text.replace(/\/\d{3}-\d\d-\d{5}.*|\b\d(?= \p{L} )/gu, ""));
  const lines = paper.rows.flatMap((row): Span[] => (isWhole(row) ? [wholeRow(row)] : row.segments));
  const names = lines
    .filter((line) => line.row.index < HEAD_ROWS || hasLegalForm(line))
    .map((line) => ({ line, name: nameIn(line) }));
  const next = (span: Span, step: number) =>
    names.find(
      ({ name }) =>
        name.row.index === span.row.index + step &&
        (step < 0 ? isOneName(name, span, paper) : isOneName(span, name, paper)),
    )?.name;
  // The seller's name comes before the details of the sale; a company named after them is the buyer, or an advertiser.
  const details =
    phrasesWith(paper, "date", "staff", "buyer", "itemName", "itemQuantity").find(standsAsLabel)?.row.index ?? Infinity;
  const sites = paper.rows.flatMap((row) => matchesIn(wholeRow(row), /(?<=www\.|@)[a-z\d-]{3,}(?=\.)/gi));
  let rank = 0;
  const printed = names.flatMap(({ line, name }) => {
    const key = bare(textOf(name));
    if (letterCount(key) < 2 || excluded.some((span) => overlaps(span, name)) || (own && key.includes(own))) return [];
    const spans = [name];
    for (let above = next(name, -1); above && spans.length < 3; above = next(above, -1)) spans.unshift(above);
    for (let below = next(name, 1); below && spans.length < 3; below = next(below, 1)) spans.push(below);
    const under = linesUnder(segmentAt(name), paper, isRoll, 5);
    // On a page, the seller is the one who gives a way to get in touch.
    const isReachable =
      !isRoll &&
      under.some((span) => /@|www\./.test(textOf(span)) || phrasesIn(span).some((phrase) => hasRole(phrase, "phone")));
    const merit = scoreAsName(paper, line, name, under, sites.map(textOf).map(bare)) + (isReachable ? 1.2 : 0);
    const score =
      merit - 0.4 * Math.min(rank, 7) - (line.row.index >= HEAD_ROWS || (isRoll && line.row.index > details) ? 1.6 : 0);
    if (letterCount(key) > 3 && (merit > -0.5 || addressLikeness(line) >= 0.9)) rank++;
    return [{ spans, score }];
  });
  const siteScore = (site: Span) =>
    Math.max(
      SITE_SCORE,
      ...printed.flatMap(({ spans: [name], score }) =>
        name && hasLostLetters(name, bare(textOf(site))) ? score + 0.1 : [],
      ),
    );
  return [...printed, ...(isRoll ? sites.slice(0, 1).map((site) => ({ spans: [site], score: siteScore(site) })) : [])];
}
