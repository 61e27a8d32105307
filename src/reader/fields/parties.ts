// Who sold and who bought, with their addresses.
import type { Field, Fields } from "../../domain/document.ts";
import {
  hasRole,
  letterCount,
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
import { addressAmong, addressLikeness, linesUnder } from "./addresses.ts";
import { isTillRoll } from "./kind.ts";
import { coverage, segmentBelow, standsAsLabel, valueBeside } from "./labelled.ts";
import { doubted, fieldOf, maxBy, type Paper, withRunnersUp } from "./paper.ts";

interface Candidate {
  spans: Span[];
  score: number;
}

const TITLES = ["receiptTitle", "invoiceTitle", "refundTitle", "shippingNoteTitle", "otherTitle", "formTitle"] as const;
const NAME_LABEL = /(?:名\s*称|\bName|\bFirma)\s*:/g;
const REGISTRATION =
  /\s*[([]?\s*(?:co\.? ?(?:no|reg)[\s.:no]*)?[A-Z]{0,3}\d{5,}\s?-?\s?[A-Z]?\s*[)\]]?\.?$|\s*#\s?\d+$|\s+-\s+\d+$|\/\d{3}-\d\d-\d{5}.*$/i;
const EDGE = /[\s*=~_<>|:,#«»《》-]/;
const HEAD_ROWS = 12;
const isChinese = (span: Span) => /\p{Script=Han}/u.test(textOf(span));
const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Cuts a name free of a greeting before it, and of a title, registration number or address after it. */
function nameIn(span: Span): Span {
  let { start, end } = span;
  const { row } = span;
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
    (/^\.?\s?[-,·•|]\s.*\d/.test(row.text.slice(form.end, end)) ||
      (isChinese(form) && end - form.end <= 4 && !/[店部]/.test(row.text.slice(form.end, end))))
  ) {
    end = form.end + Number(row.text.charAt(form.end) === ".");
  }
  const comma = /,\s[^,]*\d/.exec(row.text.slice(start, end));
  if (comma) end = start + comma.index;
  const name = trim({ row, start, end }, EDGE);
  return trim({ ...name, end: name.end - (REGISTRATION.exec(textOf(name))?.[0].length ?? 0) }, EDGE);
}

const hasLegalForm = (span: Span) =>
  phrasesIn(span).some(
    (phrase) =>
      hasRole(phrase, "legalForm") &&
      !/^\W{0,2}(?:no|reg)/i.test(span.row.text.slice(phrase.end)) &&
      (phrase.letters > 2 || /^[^a-z]+$|eG|[가-힣]/.test(textOf(phrase)) || phrase.end >= span.end - 1),
  );

function nameAfter(label: Phrase, paper: Paper): Span | undefined {
  const places = [valueBeside(label), segmentBelow(label, paper, 2.2)].flatMap((place) => place ?? []);
  const isNear = (place: Span) =>
    place.row !== label.row || segmentAt(place).rect.left - segmentAt(label).rect.right < 8 * paper.height;
  const isLabel = (place: Span) =>
    /:\s*$/.test(textOf(segmentAt(place))) ||
    coverage(
      place,
      phrasesIn(place).filter((phrase) => !hasRole(phrase, "legalForm", "trade", "street")),
    ) > 0.7;
  const place = places.find((one) => isNear(one) && !isLabel(one) && letterCount(textOf(one)) >= 2);
  if (!place) return undefined;
  const lead =
    /^(?:\d{3,}\s+|(?:attn|name|firma|herrn?|frau|mrs?|ms)\b[.:]?\s*|名\s*称\s*:)/i.exec(textOf(place))?.[0].length ??
    0;
  const name = nameIn({ ...place, start: place.start + lead });
  return letterCount(textOf(name)) >= 2 ? name : undefined;
}

function labelled(paper: Paper, ...roles: ("merchant" | "buyer" | "buyerAddress")[]): Span[] {
  return phrasesWith(paper, ...roles)
    .filter(
      (label) =>
        standsAsLabel(label) &&
        label.errors === 0 &&
        !/^ ?[\p{Ll}\p{Lu}]{2}/u.test(label.row.text.slice(label.end).replace(/^ \d.*/, "")),
    )
    .flatMap((label) => nameAfter(label, paper) ?? []);
}

/** Chinese VAT invoices label both parties "name", the buyer first, and print their roles in upright writing. */
function namedInTurn(paper: Paper): Span[] {
  if (!paper.languages.includes("zh") || phrasesWith(paper, "invoiceTitle", "taxId").length < 2) return [];
  const labels = paper.rows.flatMap((row) => matchesIn(wholeRow(row), NAME_LABEL));
  return labels.length === 2 ? labels.flatMap((label) => valueBeside(label) ?? []) : [];
}

function scoreAsHeading(paper: Paper, line: Span, name: Span, rank: number, below: Span[]): number {
  const text = textOf(name);
  const letters = letterCount(text) * (/[\p{Script=Han}\p{Script=Hangul}]/u.test(text) ? 2 : 1);
  const phrases = phrasesIn(name);
  const labels = phrases.filter((phrase) => !hasRole(phrase, "legalForm", "trade", "street", "unit", "including"));
  const size = Math.log2(segmentAt(name).height / paper.height);
  const isRepeated = letters >= 4 && paper.rows.some((row) => row !== name.row && bare(row.text).includes(bare(text)));
  const isLegal = hasLegalForm(name);
  const address = below.slice(0, 3).findIndex((span) => addressLikeness(span) >= 0.9);
  return (
    (isLegal ? 2.6 : 0) +
    (phrases.some((phrase) => hasRole(phrase, "trade")) ? 0.7 : 0) +
    Math.max(-0.6, Math.min(1, 1.2 * size)) +
    (isRepeated ? 0.8 : 0) +
    (address < 0 ? 0 : 0.8 - 0.1 * address) +
    (name.start > line.start + 5 ? 0.7 : 0) -
    0.4 * Math.min(rank, 7) -
    (letters < 3 ? 3 : letters < 4 ? 0.5 : 0) -
    4 * coverage(name, labels) ** 2 -
    (isLegal ? 0.6 : 2.2) * addressLikeness(name) -
    (3 * (text.match(/\d/g)?.length ?? 0)) / text.length -
    (/:|@|www\.|\.com\b|\d[.,]\d\d/i.test(textOf(line)) ? 1.8 : 0) -
    (text.split(" ").length > 7 || /[!?]$/.test(text) ? 1.5 : 0) -
    2 * (1 - segmentAt(name).line.confidence) +
    2.5 * paper.belief(name, "merchant")
  );
}

/** A long name runs over two lines, the second of which may be little more than its legal form. */
function withFirstHalf(name: Span, above: Span | undefined): Span[] {
  if (
    !above ||
    /\d{3}|:/.test(textOf(above)) ||
    coverage(
      above,
      phrasesIn(above).filter((phrase) => hasRole(phrase, "greeting", ...TITLES)),
    ) > 0.5
  )
    return [name];
  const forms = phrasesIn(name).filter((phrase) => hasRole(phrase, "legalForm", "trade"));
  const own = letterCount(textOf(name).replace(/\(.*\)/, "")) - forms.reduce((total, form) => total + form.letters, 0);
  return (forms.length > 0 && own <= 1) || /&$/.test(textOf(above)) || /^[&(]\s?[A-Z]/.test(textOf(name))
    ? [trim(above, EDGE), name]
    : [name];
}

function headings(paper: Paper, isRoll: boolean, excluded: Span[]): Candidate[] {
  const own = bare(paper.business.name ?? "");
  const lines = paper.rows.flatMap((row): Span[] =>
    isRoll && row.index < HEAD_ROWS && !/\d/.test(row.text) ? [wholeRow(row)] : row.segments,
  );
  let rank = 0;
  return lines.flatMap((line, index) => {
    if (line.row.index >= HEAD_ROWS && !hasLegalForm(line)) return [];
    const name = nameIn(line);
    if (
      letterCount(textOf(name)) < 2 ||
      excluded.some((span) => overlaps(span, name)) ||
      (own && bare(textOf(name)).includes(own))
    )
      return [];
    const score = scoreAsHeading(paper, line, name, rank, linesUnder(segmentAt(name), paper, isRoll, 3));
    if (letterCount(textOf(name)) > 3 && score > -1.5) rank++;
    const above = lines[index - 1];
    return [
      {
        spans: withFirstHalf(name, above?.row.index === line.row.index - 1 ? above : undefined),
        score: score - (line.row.index >= HEAD_ROWS ? 1 : 0),
      },
    ];
  });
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
    stated && !isRoll ? [stated] : [],
    addressAmong(under, paper),
  ];
  if (isRoll && role === "address") runs.push(addressAmong(paper.rows.slice(0, HEAD_ROWS).map(wholeRow), paper));
  const spans = runs.find((run) => run.length > 0 && run.every(isFree));
  return spans && fieldOf(spans);
}

export function partyFields(
  paper: Paper,
): Pick<Fields, "merchant" | "address" | "buyer" | "buyerAddress"> & { sellerRow: number } {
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
  const buyer =
    first ?? maxBy(buyers, (span) => paper.belief(span, "buyer") + Number(hasLegalForm(span)) / 4) ?? ownName;
  const stated = second ? [second] : labelled(paper, "merchant");
  const candidates = [
    ...stated.map((span) => ({
      spans: [span],
      score: (isRoll && !/[가-힣]/.test(textOf(span)) ? 1 : 4) + 2 * Number(hasLegalForm(span) || span === second),
    })),
    ...headings(paper, isRoll, first ? [first] : buyers),
  ].sort((a, b) => b.score - a.score);
  const [best] = candidates;
  const seller = best && best.score > -2 ? best.spans : undefined;
  const name =
    seller &&
    withRunnersUp(
      fieldOf(seller),
      candidates.slice(1, 4).map(({ spans }) => fieldOf(spans)),
    );
  const buyerLines = buyer ? linesUnder(segmentAt(buyer), paper, false, 3) : [];
  return {
    merchant: name && (best?.score ?? 0) < 0 ? doubted(name, "unclearLabel") : name,
    address: addressOf(paper, seller?.at(-1), isRoll, "address", isRoll ? [] : buyerLines),
    buyer: buyer && fieldOf([buyer]),
    buyerAddress: buyer && !isRoll ? addressOf(paper, buyer, false, "buyerAddress", []) : undefined,
    sellerRow: second?.row.index ?? 0,
  };
}
