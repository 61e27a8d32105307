// What is still to be matched, on either side.
import { addTo } from "../domain/groups.ts";
import type { Library } from "../library/library.ts";
import { type Matching, matchLines, type OpenDocument, type OpenLine } from "./matcher.ts";

/** Of `bank_lines l`. Money coming in needs no receipt unless a person says so, though a refund's may still be matched. */
export const NEEDS_RECEIPT = `coalesce(l.needs_receipt,
  l.amount + 0 < 0 AND l.payee_key NOT IN (SELECT payee_key FROM payees_without_receipts))`;

/** Of `current_documents c`: unmatched, and not paid in cash or out of an employee's pocket. */
export const AWAITS_BANK = `c.is_bookable = 1 AND c.total_units <> 0
  AND c.id NOT IN (SELECT document_id FROM bank_match_documents)
  AND coalesce((SELECT kind FROM paid_from WHERE id = c.paid_from_id), lower(c.payment_method), '') NOT IN ('cash', 'employee')`;

/** No invoice is looked for further back than this from the bank's first open line. */
const LONGEST_TERM = "-1 year";

function namesByPayee(library: Library): Map<string, string[]> {
  const names = new Map<string, string[]>();
  const pairs = library.sql<{ key: string; merchant: string }>(
    `SELECT DISTINCT payee_key AS key, merchant FROM bank_matches m JOIN bank_lines ON bank_lines.match_id = m.id
     JOIN bank_match_documents b ON b.match_id = m.id JOIN current_documents c ON c.id = b.document_id
     WHERE is_automatic = 0 AND payee_key <> '' AND merchant IS NOT NULL`,
  );
  for (const { key, merchant } of pairs.all()) addTo(names, key, merchant);
  return names;
}

export function matchOpen(library: Library): Matching {
  const names = namesByPayee(library);
  const lines = library
    .sql<OpenLine & { key: string }>(
      `SELECT id, date, amount, currency, text, payee_key AS key, original_amount AS originalAmount, original_currency AS originalCurrency
       FROM bank_lines l WHERE match_id IS NULL AND (${NEEDS_RECEIPT} OR (needs_receipt IS NULL AND amount + 0 > 0)) ORDER BY date`,
    )
    .all()
    .map((line) => ({ ...line, knownAs: names.get(line.key) }));
  const documents = library
    .sql<OpenDocument>(
      `SELECT id, kind, date, due_date AS dueDate, total, currency, merchant, number FROM current_documents c
       WHERE date BETWEEN date(?, '${LONGEST_TERM}') AND date(?, '+1 month') AND length(date) = 10 AND ${AWAITS_BANK}`,
    )
    .all(lines[0]?.date, lines.at(-1)?.date);
  const rejected = new Set(
    library.sql<string>("SELECT line_id || ' ' || document_id FROM bank_rejections").pluck().all(),
  );
  return matchLines(
    lines,
    documents,
    ({ lineId, documentId }) => rejected.size > 0 && rejected.has(`${lineId} ${documentId}`),
  );
}
