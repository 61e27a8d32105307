// Making and parting matches, and saying which lines need none.
import type { Difference } from "../domain/bank.ts";
import { Failure } from "../domain/failure.ts";
import {
  absolute,
  allocate,
  compare,
  divide,
  isNegative,
  isZero,
  minorUnits,
  multiply,
  negate,
  subtract,
  sum,
} from "../domain/money.ts";
import { change } from "../library/changes.ts";
import { notFound } from "../library/errors.ts";
import { appendHistory } from "../library/history.ts";
import type { Library } from "../library/library.ts";
import type { Pair } from "./matcher.ts";
import { matchOpen } from "./open.ts";

interface Side {
  id: number;
  amount: string;
  currency: string | null;
  isMatched: number;
}

const LINE = "SELECT id, amount, currency, match_id IS NOT NULL AS isMatched FROM bank_lines WHERE id = ?";
const DOCUMENT = `SELECT id, total AS amount, currency, id IN (SELECT document_id FROM bank_match_documents) AS isMatched
  FROM current_documents WHERE id = ? AND is_bookable = 1 AND total IS NOT NULL`;
/** Beyond this share of the documents' total, a difference is a missing receipt and no tip or fee. */
const LARGEST_DIFFERENCE = 0.5;

function sidesOf(library: Library, query: string, ids: number[], what: string): Side[] {
  return [...new Set(ids)].map((id) => {
    const side = library.sql<Side>(query).get(id);
    if (!side) throw notFound(what);
    if (side.isMatched) throw new Failure("alreadyMatched", `That ${what} is already matched. Unmatch it first.`);
    return side;
  });
}

/** The bank's money, shared out: each home document gets its total, and foreign ones share what is left. */
function sharesOf(
  cost: string,
  currency: string | null,
  documents: Side[],
  difference?: Difference,
): { paid: string[]; isExact: boolean } {
  const foreign = documents.filter((document) => currency && document.currency && document.currency !== currency);
  const rest = subtract(
    cost,
    sum(documents.filter((document) => !foreign.includes(document)).map(({ amount }) => amount)),
  );
  if (foreign.length > 0) {
    const weights = foreign.map(({ amount }) => amount);
    if (new Set(foreign.map((document) => document.currency)).size > 1) {
      throw new Failure("mixedCurrencies", "One payment cannot be shared among several foreign currencies.");
    }
    if (isZero(rest) || isZero(sum(weights)) || isNegative(rest) !== isNegative(sum(weights))) {
      throw new Failure("sumsDiffer", "The bank's amount leaves nothing for the foreign documents.");
    }
    const parts = allocate(rest, weights, minorUnits(currency ?? undefined));
    return { paid: documents.map((document) => parts[foreign.indexOf(document)] ?? document.amount), isExact: true };
  }
  const total = subtract(cost, rest);
  if (!isZero(rest) && Math.abs(Number(rest)) > Math.abs(Number(total)) * LARGEST_DIFFERENCE) {
    throw new Failure(
      "sumsDiffer",
      `The bank paid ${cost} and the documents come to ${total}, which is too far apart for a tip or fee.`,
    );
  }
  if (!isZero(rest) && !difference)
    throw new Failure("askDifference", `The sums differ by ${rest}. Record that as a tip or a fee.`);
  const largest = documents.reduce((a, b) => (compare(absolute(b.amount), absolute(a.amount)) > 0 ? b : a));
  return {
    paid: documents.map((document) => (document === largest ? sum([document.amount, rest]) : document.amount)),
    isExact: isZero(rest),
  };
}

/** An employee is not paid back for a private share. */
function dueOf(library: Library, { id, amount }: Side): string {
  const own = library.sql<{ gross: string }>(
    `SELECT gross FROM current_shares JOIN current_documents c ON c.id = document_id JOIN paid_from p ON p.id = paid_from_id
     WHERE document_id = ? AND is_private = 1 AND p.kind = 'employee'`,
  );
  return own.all(id).reduce((due, { gross }) => subtract(due, gross), amount);
}

function insertMatch(
  library: Library,
  lineIds: number[],
  documentIds: number[],
  isAutomatic: boolean,
  difference?: Difference,
): void {
  const lines = sidesOf(library, LINE, lineIds, "bank line");
  const documents = sidesOf(library, DOCUMENT, documentIds, "receipt or invoice");
  if (lines.length > 1 && documents.length > 1)
    throw new Failure("invalid", "Match one line with several documents, or one document with several lines.");
  const currency = lines[0]?.currency ?? null;
  if (lines.some((line) => line.currency !== currency))
    throw new Failure("mixedCurrencies", "These bank lines are in different currencies.");
  const dues = documents.map((document) => ({ ...document, amount: dueOf(library, document) }));
  const shares = sharesOf(negate(sum(lines.map(({ amount }) => amount))), currency, dues, difference);
  const { isExact } = shares;
  // What is stored is the cost of the whole document, of which an employee may have borne a private share.
  const paid = documents.map((document, index) => {
    const [share = "0", due = "0"] = [shares.paid[index], dues[index]?.amount];
    if (due === document.amount) return share;
    const isForeign = currency && document.currency && currency !== document.currency && !isZero(due);
    return isForeign
      ? divide(multiply(share, document.amount), due, minorUnits(currency))
      : sum([share, document.amount, negate(due)]);
  });
  const id = library
    .sql("INSERT INTO bank_matches VALUES (NULL, ?, ?)")
    .run(Number(isAutomatic), isExact ? null : difference).lastInsertRowid;
  for (const line of lines) library.sql("UPDATE bank_lines SET match_id = ? WHERE id = ?").run(id, line.id);
  for (const [index, document] of documents.entries()) {
    library
      .sql("INSERT INTO bank_match_documents VALUES (?, ?, ?, ?, ?, ?)")
      .run(document.id, id, paid[index], currency, document.amount, document.currency);
  }
}

/** A match holds only while each of its documents is still booked, for the total that was matched. */
export function dropLapsedMatches(library: Library): void {
  const lapsed = library.ids(
    `SELECT m.id FROM bank_matches m LEFT JOIN bank_match_documents b ON b.match_id = m.id
     LEFT JOIN current_documents c ON c.id = b.document_id
     WHERE c.is_bookable IS NOT 1 OR c.total + 0 IS NOT b.total + 0 OR c.currency IS NOT b.currency`,
  );
  if (lapsed.length === 0) return;
  library.write(() => {
    for (const id of lapsed) library.sql("DELETE FROM bank_matches WHERE id = ?").run(id);
  });
}

/** Makes every match that is beyond doubt, and says how many. */
export function matchAutomatically(library: Library): number {
  return library.write(() => {
    dropLapsedMatches(library);
    const { matches } = matchOpen(library);
    for (const { lineId, documentId } of matches) insertMatch(library, [lineId], [documentId], true);
    if (matches.length > 0)
      appendHistory(library, "match", null, [{ subject: "matches", before: null, after: String(matches.length) }]);
    return matches.length;
  });
}

export function match(library: Library, lineIds: number[], documentIds: number[], difference?: Difference): void {
  change(library, "match", documentIds, () => insertMatch(library, lineIds, documentIds, false, difference));
}

function reject(library: Library, { lineId, documentId }: Pair): void {
  library
    .sql("INSERT OR IGNORE INTO bank_rejections SELECT id, ? FROM bank_lines WHERE id = ?")
    .run(documentId, lineId);
}

export function rejectSuggestion(library: Library, pair: Pair): void {
  change(library, "unmatch", [pair.documentId], () => reject(library, pair));
}

/** Parts the whole match that this line is in. Its pairs are never made automatically again. */
export function unmatch(library: Library, lineId: number): void {
  const [id] = library.ids("SELECT match_id FROM bank_lines WHERE id = ? AND match_id IS NOT NULL", lineId);
  if (id === undefined) throw notFound("match");
  const documentIds = library.ids("SELECT document_id FROM bank_match_documents WHERE match_id = ?", id);
  change(library, "unmatch", documentIds, () => {
    for (const line of library.ids("SELECT id FROM bank_lines WHERE match_id = ?", id)) {
      for (const documentId of documentIds) reject(library, { lineId: line, documentId });
    }
    library.sql("DELETE FROM bank_matches WHERE id = ?").run(id);
  });
}

/** With `byPayee`, it holds for this payee's other lines too, past and future. */
export function setNeedsReceipt(library: Library, lineId: number, needsReceipt: boolean, byPayee: boolean): void {
  const line = library
    .sql<{ key: string; payee: string }>("SELECT payee_key AS key, payee FROM bank_lines WHERE id = ?")
    .get(lineId);
  if (!line) throw notFound("bank line");
  const isRule = byPayee && line.key !== "";
  change(library, "noReceipt", [], () => {
    if (isRule && needsReceipt) library.sql("DELETE FROM payees_without_receipts WHERE payee_key = ?").run(line.key);
    else if (isRule)
      library.sql("INSERT OR IGNORE INTO payees_without_receipts VALUES (?, ?)").run(line.key, line.payee);
    const own = isRule && !needsReceipt ? null : Number(needsReceipt);
    library.sql("UPDATE bank_lines SET needs_receipt = ? WHERE id = ?").run(own, lineId);
  });
}

/** For outlays that were paid back in cash or with wages, which no bank line shows. */
export function markRepaid(library: Library, documentIds: number[]): void {
  change(library, "repay", documentIds, () => {
    for (const id of documentIds) library.sql("INSERT OR IGNORE INTO repayments VALUES (?)").run(id);
  });
}
