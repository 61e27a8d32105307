// Who sold and who bought, with their addresses.

import type { Field, Fields } from "../../domain/document.ts";
import { maxBy } from "../../domain/statistics.ts";
import {
  hasRole,
  letterCount,
  matchesIn,
  overlaps,
  type Phrase,
  phrasesIn,
  phrasesWith,
  printedText,
  type Row,
  type Span,
  segmentAt,
  textOf,
  trim,
  wholeRow,
} from "../text/print.ts";
import { isTillRoll } from "../text/shape.ts";
import { addressAmong, addressLikeness, linesUnder, townUnder } from "./addresses.ts";
import { segmentBelow, standsAsLabel, valueBeside } from "./labelled.ts";
import { type Candidate, HEAD_ROWS, namesAtHead } from "./letterhead.ts";
import { bare, hasLegalForm, isChinese, labelShare, nameIn } from "./names.ts";
import { doubted, fieldOf, type Paper, withRunnersUp } from "./paper.ts";
import { wordsField } from "./words.ts";

const NAME_LABEL = /(?<![\p{Script=Han}])(?:名\s*称\s*:?|称\s*:)/gu;
const NAME_LEAD = /^(?:\d{3,}\s+|(?:attn|name|naam|nom|nombre|nome|firma|herrn?|frau|mrs?|ms)\b[.: ]*|名\s*称[\s:]*)/i;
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
        (label.letters > 4 &&
          (hasLegalForm(rest) ||
            phrasesIn(rest).some((phrase) => hasRole(phrase, "trade") && phrase.start > rest.start + 1))) ||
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

/** The best, unless it is a logo's one word and the whole name is printed too. */
function inFull(candidates: Candidate[]): Candidate | undefined {
  const [best] = candidates;
  const text = printedText(best?.spans ?? []).toLowerCase();
  const isWhole = ({ spans, score }: Candidate) =>
    printedText(spans).toLowerCase().startsWith(`${text} `) &&
    !/\d/.test(printedText(spans)) &&
    score > (best?.score ?? 0) - 2;
  return (text.includes(" ") ? undefined : candidates.find(isWhole)) ?? best;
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
  itemRows: ReadonlySet<Row>,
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
    ...namesAtHead(paper, isRoll, [
      ...(first ? [first] : buyers),
      ...(isRoll ? [] : buyers.flatMap((span) => addressAmong(linesUnder(segmentAt(span), paper, false, 3), paper))),
      ...[...itemRows].map(wholeRow),
    ]),
  ].sort((a, b) => b.score - a.score);
  const best = inFull(candidates);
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
