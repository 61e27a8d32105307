// Pairs bank lines with documents by amount, date and name. Pure: it knows nothing of the library.

import type { Doubt } from "../domain/bank.ts";
import { addTo } from "../domain/groups.ts";
import { type Name, nameOf, namesAgree, quotesNumber, stemOf } from "./names.ts";

export interface OpenLine {
  id: number;
  date: string;
  /** Money out is negative. */
  amount: string;
  currency: string | null;
  text: string;
  /** What was charged abroad, where the statement gives it a field of its own. */
  originalAmount?: string | null;
  originalCurrency?: string | null;
  /** Suppliers that a person has matched this payee with before. */
  knownAs?: string[];
}

export interface OpenDocument {
  id: number;
  kind: string;
  date: string;
  dueDate: string | null;
  total: string;
  currency: string | null;
  merchant: string | null;
  number: string | null;
}

export interface Pair {
  lineId: number;
  documentId: number;
}

export interface Matching {
  matches: Pair[];
  /** For each line, the most probable first. */
  suggestions: (Pair & { doubt: Doubt })[];
}

/** A card payment is posted within a week, or a little longer over holidays. A bank may date it a day or two early. */
const POSTING_DAYS = 10;
const EARLY_DAYS = 3;
/** An invoice with no due date is taken to be due within a month, and any may be paid a month late. */
const USUAL_TERM_DAYS = 30;
const LATE_DAYS = 30;
/** A tip or fee adds no more than this share of the printed total. */
const LARGEST_EXTRA = 0.3;
const SUGGESTIONS_PER_LINE = 3;
const DAY_MS = 86_400_000;

/** How much speaks for a pair whose amounts agree. Each level is settled before the next is looked at. */
const STRENGTH = { number: 3, nameAndDate: 2, name: 1, none: 0 };

interface Line {
  source: OpenLine;
  day: number;
  cost: number;
  name: Name;
}

interface Document {
  source: OpenDocument;
  day: number;
  dueDay: number;
  lastDay: number;
  total: number;
}

interface Candidate {
  line: Line;
  document: Document;
  strength: number;
  doubt: Doubt;
}

const dayOf = (date: string) => Date.parse(date) / DAY_MS;

function prepare(source: OpenDocument): Document {
  const day = dayOf(source.date);
  const dueDay = Math.max(day, source.dueDate ? dayOf(source.dueDate) || day : day);
  const term = Math.max(dueDay, day + USUAL_TERM_DAYS) + LATE_DAYS;
  return {
    source,
    day,
    dueDay,
    lastDay: source.kind === "invoice" ? term : day + POSTING_DAYS,
    total: Number(source.total),
  };
}

/** Figures with decimals in a bank's text, as in "USD 40,00 KURS 1,0832". */
function quotedFigures(text: string): number[] {
  return (text.match(/\d+[.,]\d\d(?!\d|[.,]\d)/g) ?? []).map((figure) => Number(figure.replace(",", ".")));
}

class Shelf {
  readonly #byTotal = new Map<number, Document[]>();
  readonly #byStemAndWeek = new Map<string, Document[]>();
  readonly #names = new Map<string, Name>();

  constructor(documents: Document[]) {
    for (const document of documents) {
      addTo(this.#byTotal, document.total, document);
      const [first] = this.#nameOf(document.source.merchant).words;
      if (first) addTo(this.#byStemAndWeek, `${stemOf(first)} ${Math.floor(document.day / 7)}`, document);
    }
  }

  #nameOf(text: string | null): Name {
    const name = this.#names.get(text ?? "") ?? nameOf(text ?? "");
    this.#names.set(text ?? "", name);
    return name;
  }

  #isNamed(line: Line, { source }: Document): boolean {
    if (source.merchant === null) return false;
    return (
      namesAgree(this.#nameOf(source.merchant), line.name) || Boolean(line.source.knownAs?.includes(source.merchant))
    );
  }

  #strength(line: Line, document: Document): number {
    const { number } = document.source;
    if (number && quotesNumber(this.#nameOf(number), line.name)) return STRENGTH.number;
    if (!this.#isNamed(line, document)) return STRENGTH.none;
    const isNear = line.day - document.day <= POSTING_DAYS || Math.abs(line.day - document.dueDay) <= EARLY_DAYS;
    return isNear ? STRENGTH.nameAndDate : STRENGTH.name;
  }

  /** Documents whose total is the line's amount, or the foreign amount that the line quotes. */
  sameAmount(line: Line): Candidate[] {
    const { currency, originalAmount, originalCurrency, text } = line.source;
    const inWindow = (total: number) =>
      (this.#byTotal.get(total) ?? []).filter(
        ({ day, lastDay }) => line.day >= day - EARLY_DAYS && line.day <= lastDay,
      );
    const atHome = inWindow(line.cost).filter(
      ({ source }) => !currency || !source.currency || source.currency === currency,
    );
    const figures = originalAmount ? [Math.abs(Number(originalAmount))] : quotedFigures(text);
    const abroad = [...new Set(figures)]
      .flatMap((figure) => inWindow(figure * Math.sign(line.cost)))
      .filter(({ source }) => source.currency && (originalCurrency ?? text).includes(source.currency));
    return [...new Set([...atHome, ...abroad])].map((document) => {
      const strength = this.#strength(line, document);
      return { line, document, strength, doubt: strength === STRENGTH.none ? "otherName" : "ambiguous" };
    });
  }

  /** Documents from the same supplier and days that a tip, a fee or an exchange rate could make the line's. */
  sameSupplier(line: Line): Candidate[] {
    const found: Candidate[] = [];
    for (const stem of new Set(line.name.words.map(stemOf))) {
      for (let week = Math.floor((line.day - POSTING_DAYS) / 7); week * 7 <= line.day + EARLY_DAYS; week++) {
        for (const document of this.#byStemAndWeek.get(`${stem} ${week}`) ?? []) {
          const doubt = explainDifference(line, document);
          const isNear = line.day >= document.day - EARLY_DAYS && line.day <= document.day + POSTING_DAYS;
          if (doubt && isNear && this.#isNamed(line, document))
            found.push({ line, document, strength: STRENGTH.none, doubt });
        }
      }
    }
    return found;
  }
}

function explainDifference({ cost, source: { currency } }: Line, { total, source }: Document): Doubt | undefined {
  if (Math.sign(cost) !== Math.sign(total)) return undefined;
  if (currency && source.currency && currency !== source.currency) return "otherCurrency";
  return cost > total && cost - total <= Math.abs(total) * LARGEST_EXTRA ? "otherAmount" : undefined;
}

/** Pairs in which neither side has another candidate among these. */
function unrivalled(candidates: Candidate[]): Candidate[] {
  const counts = new Map<Line | Document, number>();
  for (const { line, document } of candidates) {
    for (const side of [line, document]) counts.set(side, (counts.get(side) ?? 0) + 1);
  }
  return candidates.filter(({ line, document }) => counts.get(line) === 1 && counts.get(document) === 1);
}

const pairOf = ({ line, document }: Candidate): Pair => ({ lineId: line.source.id, documentId: document.source.id });
const daysApart = ({ line, document }: Candidate) => Math.abs(line.day - document.day);

/** One to one. A pair is made only when the amount agrees, the text names it, and it has no rival as strong. */
export function matchLines(
  openLines: OpenLine[],
  openDocuments: OpenDocument[],
  isRejected: (pair: Pair) => boolean = () => false,
): Matching {
  const shelf = new Shelf(openDocuments.map(prepare));
  const lines = openLines.map((source) => ({
    source,
    day: dayOf(source.date),
    cost: -Number(source.amount),
    name: nameOf(source.text),
  }));
  const taken = new Set<Line | Document>();
  const isOpen = (candidate: Candidate) =>
    !taken.has(candidate.line) && !taken.has(candidate.document) && !isRejected(pairOf(candidate));
  const candidates = new Map(lines.map((line) => [line, shelf.sameAmount(line)]));
  const all = [...candidates.values()].flat();

  const matches: Pair[] = [];
  for (const least of [STRENGTH.number, STRENGTH.nameAndDate, STRENGTH.name]) {
    for (const candidate of unrivalled(all.filter((each) => each.strength >= least && isOpen(each)))) {
      matches.push(pairOf(candidate));
      taken.add(candidate.line).add(candidate.document);
    }
  }

  const suggestions = lines
    .filter((line) => !taken.has(line))
    .flatMap((line) =>
      [...(candidates.get(line) ?? []), ...shelf.sameSupplier(line)]
        .filter(isOpen)
        .sort((a, b) => b.strength - a.strength || daysApart(a) - daysApart(b))
        .filter(
          (candidate, index, sorted) => sorted.findIndex((other) => other.document === candidate.document) === index,
        )
        .slice(0, SUGGESTIONS_PER_LINE)
        .map((candidate) => ({ ...pairOf(candidate), doubt: candidate.doubt })),
    );
  return { matches, suggestions };
}
