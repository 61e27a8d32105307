// Who sold and who bought, with their addresses.

import type { Field, Fields } from "../../domain/document.ts";
import {
  glyphsOf,
  hasRole,
  letterCount,
  matchesIn,
  overlaps,
  type Phrase,
  phrasesIn,
  phrasesWith,
  type Row,
  type Span,
  segmentAt,
  sharedWidth,
  textOf,
  trim,
  wholeRow,
} from "../text/print.ts";
import { isTillRoll } from "../text/shape.ts";
import { addressAmong, addressLikeness, linesUnder, townUnder } from "./addresses.ts";
import { coverage, segmentBelow, standsAsLabel, valueBeside, wordLetters } from "./labelled.ts";
import { doubted, fieldOf, maxBy, type Paper, withRunnersUp } from "./paper.ts";
import { wordsField } from "./words.ts";

interface Candidate {
  spans: Span[];
  score: number;
}

const TITLES = ["receiptTitle", "invoiceTitle", "refundTitle", "shippingNoteTitle", "otherTitle", "formTitle"] as const;
const NAME_LABEL = /(?<![\p{Script=Han}])(?:名\s*称\s*:?|称\s*:)/gu;
const REGISTRATION =
  /\s*[([]?\s*(?:co\.? ?(?:no|reg)[\s.:no]*)?[A-Z]{0,3}\d{5,}\s?-?\s?[A-Z]?\s*[)\]]?\.?$|\s*#\s?\d+$|\s+-\s+\d+$|\/\d{3}-\d\d-\d{5}.*$/i;
const EDGE = /[\s*=~_<>|:,#«»《》-]/;
const NAME_LEAD = /^(?:\d{3,}\s+|(?:attn|name|naam|nom|nombre|nome|firma|herrn?|frau|mrs?|ms)\b[.: ]*|名\s*称[\s:]*)/i;
const HEAD_ROWS = 12;
/** A logo is read as unsure letters, and the name is printed plainly somewhere else. */
const NOISE_WEIGHT = 6;
const KOREAN_BRANCH = /[가-힣].* [가-힣\d]{2,}점$/;
const OWNER = /^(?:own(?:ed|er)?|operated|managed|licensed) by:? |^dimiliki oleh ?:? /i;

/** What share of it is labels and titles, which no name is. */
const labelShare = (span: Span) =>
  coverage(
    span,
    phrasesIn(span).filter((phrase) => !hasRole(phrase, "legalForm", "trade", "street", "unit", "including")),
  );

const meanConfidence = (span: Span) =>
  glyphsOf(span).reduce((total, { character }) => total + character.confidence, 0) / (span.end - span.start);
const isChinese = (span: Span) => /\p{Script=Han}/u.test(textOf(span));
const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Cuts a name free of a greeting before it, and of a title, registration number or address after it. */
function nameIn(span: Span): Span {
  let { start, end } = span;
  const { row } = span;
  start += OWNER.exec(textOf(span))?.[0].length ?? 0;
  for (const phrase of phrasesIn(span)) {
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
    (/^\.?\s?(?:[-,·•|]\s.*\d|\([^)]*\d{3}|\w{0,3}\d{4})/.test(row.text.slice(form.end, end)) ||
      (isChinese(form) && end - form.end <= 4 && !/[店部]/.test(row.text.slice(form.end, end))))
  ) {
    end = form.end + Number(row.text.charAt(form.end) === ".");
  }
  const comma = /,\s[^,]*\d| [-·•|] .*\d{4} \p{L}/u.exec(row.text.slice(start, end));
  if (comma) end = start + comma.index;
  const name = trim({ row, start, end }, EDGE);
  return trim({ ...name, end: name.end - (REGISTRATION.exec(textOf(name))?.[0].length ?? 0) }, EDGE);
}

const hasLegalForm = (span: Span) =>
  phrasesIn(span).some(
    (phrase) =>
      hasRole(phrase, "legalForm") &&
      (phrase.start > span.start || !/^co/i.test(textOf(phrase))) &&
      !/^'s/i.test(span.row.text.slice(phrase.end)) &&
      !/^\W{0,2}(?:no|reg)/i.test(span.row.text.slice(phrase.end)) &&
      (phrase.letters > 2 || /^[^a-z]+$|eG|[가-힣]/.test(textOf(phrase)) || phrase.end >= span.end - 1),
  );

function nameAfter(label: Phrase, paper: Paper): Span | undefined {
  const below = segmentBelow(label, paper, 2.2);
  const hasColon = /^\.?\s?:/.test(label.row.text.slice(label.end));
  const beside = valueBeside(label);
  const isFar =
    beside && segmentAt(beside).rect.left - segmentAt(label).rect.right > (hasColon ? 14 : 6) * paper.height;
  const names = (isFar ? [below, hasColon ? beside : undefined] : [beside, below]).flatMap((place) => {
    const lead = place && NAME_LEAD.exec(textOf(place))?.[0].length;
    if (!place || !lead) return place ?? [];
    const rest = { ...place, start: place.start + lead };
    return rest.start < rest.end ? rest : (valueBeside(place) ?? []);
  });
  const isLabel = (place: Span) =>
    /:\s*$|^\(.*\)$|^信息$/.test(textOf(place)) || place.row.text.charAt(place.end) === ":" || labelShare(place) > 0.7;
  return names
    .filter((place) => !isLabel(place) && (hasLegalForm(place) || addressLikeness(nameIn(place)) < 0.9))
    .map(nameIn)
    .find((name) => letterCount(textOf(name)) >= 2);
}

function labelled(paper: Paper, ...roles: ("merchant" | "buyer" | "buyerAddress")[]): Span[] {
  const isLabel = (label: Phrase) => {
    const rest = { ...label, start: label.end, end: segmentAt(label).end };
    const isWordOfSentence = /^ ?\p{L}{2}/u.test(textOf(rest)) && !/^信息/.test(textOf(rest));
    return (
      standsAsLabel(label) &&
      label.errors === 0 &&
      (!isWordOfSentence ||
        (label.letters > 4 && hasLegalForm(rest)) ||
        (isChinese(label) && (label.letters > 3 || /^ /.test(textOf(rest)))) ||
        label.letters > 9)
    );
  };
  return phrasesWith(paper, ...roles)
    .filter(isLabel)
    .flatMap((label) => nameAfter(label, paper) ?? []);
}

/** Chinese VAT invoices label both parties "name", the buyer first, and print their roles in upright writing. */
function namedInTurn(paper: Paper): [buyer?: Span, seller?: Span] {
  const total = phrasesWith(paper, "totalDue", "amountInWords")[0];
  if (!paper.languages.includes("zh") || !total || phrasesWith(paper, "invoiceTitle", "taxId").length < 2) return [];
  const names = paper.rows
    .flatMap((row) => matchesIn(wholeRow(row), NAME_LABEL))
    .flatMap((label) => valueBeside(label) ?? []);
  if (names.length === 2) return [names[0], names[1]];
  const company = paper.rows
    .slice(total.row.index + 1, total.row.index + 4)
    .flatMap((row) => row.segments)
    .find(hasLegalForm);
  return [
    names.find(({ row }) => row.index < total.row.index),
    names.find(({ row }) => row.index > total.row.index) ?? company,
  ];
}

function scoreAsName(paper: Paper, line: Span, name: Span, below: Span[], sites: string[]): number {
  const text = textOf(name);
  const letters = letterCount(text) * (/[\p{Script=Han}\p{Script=Hangul}]/u.test(text) ? 2 : 1);
  const phrases = phrasesIn(name);
  const size = Math.log2(segmentAt(name).height / paper.height);
  const key = bare(text);
  const isRepeated =
    letters >= 4 && paper.rows.some((row) => Math.abs(row.index - name.row.index) > 2 && bare(row.text).includes(key));
  const isLegal = hasLegalForm(name);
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
    (letters < 3 || isNoise ? 3 : letters < 4 ? 0.3 : 0) -
    4 * labelShare(name) ** 2 -
    (isLegal ? 0.6 : 2.2) * addressLikeness(name) -
    (3 * (text.match(/\d/g)?.length ?? 0)) / text.length -
    (/:|@|www\.|\.com$|\d[.,]\d\d/i.test(text) || /\d[.,]\d\d\b/.test(line.row.text) ? 1.8 : 0) -
    (text.split(" ").length > 8 || /[!?]$|\p{Ll}{3}\.$/u.test(text) ? 1.5 : 0) -
    NOISE_WEIGHT * (1 - meanConfidence(name)) +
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
  const own =
    letterCount(second.replace(/\(.*?(?:\)|$)/, "")) - common.reduce((total, phrase) => total + phrase.letters, 0);
  if (/&$|\([^)]*$/.test(first) || /^&/.test(second)) return true;
  if (
    phrasesIn(upper).some((phrase) => hasRole(phrase, "legalForm") && phrase.end >= upper.end - 1) ||
    bare(second).includes(bare(first).slice(0, 5))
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

function headings(paper: Paper, isRoll: boolean, excluded: Span[]): Candidate[] {
  const own = bare(paper.business.name ?? "");
  const isWhole = (row: Row) => isRoll && row.index < HEAD_ROWS && !/\d|:/.test(row.text);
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
  const sites = paper.rows.flatMap((row) => row.text.match(/(?<=www\.|@)[a-z\d-]{3,}(?=\.)/gi) ?? []).map(bare);
  let rank = 0;
  return names.flatMap(({ line, name }) => {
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
    const merit = scoreAsName(paper, line, name, under, sites) + (isReachable ? 1.2 : 0);
    const score =
      merit - 0.4 * Math.min(rank, 7) - (line.row.index >= HEAD_ROWS || (isRoll && line.row.index > details) ? 1.6 : 0);
    if (letterCount(key) > 3 && (merit > -0.5 || addressLikeness(line) >= 0.9)) rank++;
    return [{ spans, score }];
  });
}

/** A letter's addressee has no label: it is the other name with an address under it. */
function addressee(paper: Paper, candidates: Candidate[], seller: Span[]): Span | undefined {
  const key = bare(seller.map(textOf).join(""));
  const names = candidates
    .filter(({ score }) => score > -3)
    .map(({ spans }) => spans[0] as Span)
    .filter((name) => {
      const own = bare(textOf(name));
      const isOther =
        !own.includes(key.slice(0, 6)) && !key.includes(own) && labelShare(name) < 0.5 && !/\d|@|:/.test(textOf(name));
      return isOther && addressAmong(linesUnder(segmentAt(name), paper, false, 3), paper).length > 0;
    });
  return maxBy(
    names.filter((name) => name.row.index < 2 * HEAD_ROWS),
    (name) => 3 * Number(hasLegalForm(name)) + 3 * paper.belief(name, "buyer") - name.row.index / 10,
  );
}

function addressOf(
  paper: Paper,
  name: Span | undefined,
  isRoll: boolean,
  role: "address" | "buyerAddress",
  others: Span[],
): Field | undefined {
  const isFree = (span: Span) => !others.some((other) => overlaps(other, span));
  const stated = phrasesWith(paper, role)
    .filter((label) => standsAsLabel(label) && label.row.index >= (name?.row.index ?? 0))
    .flatMap((label) => valueBeside(label) ?? [])
    .find((span) => addressLikeness(span) >= 0.9 || isChinese(span));
  const under = name ? linesUnder(segmentAt(name), paper, isRoll) : [];
  const rest = name && trim({ row: name.row, start: name.end, end: segmentAt(name).end }, /[\s,·•|-]/);
  const runs = [
    rest && addressLikeness(rest) >= 1.5 ? [rest] : [],
    stated && !isRoll ? [stated, ...townUnder(stated, paper)] : [],
    addressAmong(under, paper),
  ];
  if (isRoll && role === "address") runs.push(addressAmong(paper.rows.slice(0, HEAD_ROWS).map(wholeRow), paper));
  const spans = runs.find((run) => run.length > 0 && run.every(isFree));
  return spans && wordsField(spans);
}

/** Companies in `itemRows` are makers of the goods. */
export function partyFields(
  paper: Paper,
  itemRows?: ReadonlySet<Row>,
): Pick<Fields, "merchant" | "address" | "buyer" | "buyerAddress"> & { buyerLines: Span[] } {
  const isRoll = isTillRoll(paper);
  const [first, second] = namedInTurn(paper);
  const own = bare(paper.business.name ?? "");
  const buyers = [
    ...labelled(paper, "buyer"),
    ...labelled(paper, "buyerAddress").filter((span) => addressLikeness(span) < 0.9 && !isChinese(span)),
  ];
  const ownName = own
    ? paper.rows.flatMap((row) => row.segments).find((segment) => bare(textOf(segment)).includes(own))
    : undefined;
  const named =
    first ?? maxBy(buyers, (span) => paper.belief(span, "buyer") + Number(hasLegalForm(span)) / 4) ?? ownName;
  const stated = second ? [second] : labelled(paper, "merchant");
  const candidates = [
    ...stated.map((span) => ({
      spans: [span],
      score: (isRoll && !/[가-힣]/.test(textOf(span)) ? 1 : 4.5) + 2 * Number(hasLegalForm(span) || span === second),
    })),
    ...headings(paper, isRoll, [...(first ? [first] : buyers), ...[...(itemRows ?? [])].map(wholeRow)]),
  ].sort((a, b) => b.score - a.score);
  const [best] = candidates;
  const seller = best && best.score > -2 ? best.spans : undefined;
  const name =
    seller &&
    withRunnersUp(
      wordsField(seller),
      candidates.slice(1, 4).map(({ spans }) => fieldOf(spans)),
    );
  const buyer = named ?? (isRoll ? undefined : addressee(paper, candidates, seller ?? []));
  const buyerLines = buyer ? linesUnder(segmentAt(buyer), paper, false, 3) : [];
  return {
    merchant: name && (best?.score ?? 0) < 0 ? doubted(name, "unclearLabel") : name,
    address: addressOf(paper, seller?.at(-1), isRoll, "address", isRoll ? [] : buyerLines),
    buyer: buyer && wordsField([buyer]),
    buyerAddress: buyer && !isRoll ? addressOf(paper, buyer, false, "buyerAddress", []) : undefined,
    buyerLines: buyer && !isRoll ? linesUnder(segmentAt(buyer), paper, false, 5) : [],
  };
}
