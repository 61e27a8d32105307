// How the bank's lines and the documents stand against each other.
import type { Difference, Doubt, StatementLine } from "../domain/bank.ts";
import type { Mention, Period } from "../domain/exports.ts";
import { addTo } from "../domain/groups.ts";
import { sum } from "../domain/money.ts";
import { bookingOf } from "../export/booking.ts";
import { booksOf } from "../export/export.ts";
import { loadPurchases } from "../export/purchases.ts";
import { isComplete } from "../export/selection.ts";
import type { Library } from "../library/library.ts";
import { AWAITS_BANK, matchOpen, NEEDS_RECEIPT } from "./open.ts";

export interface Receipt extends Mention {
  number: string | null;
}

export interface BankLine extends Pick<StatementLine, "date" | "amount" | "currency" | "account" | "payee" | "text"> {
  id: number;
  state: "matched" | "suggested" | "missing" | "exempt";
  /** It needs no receipt because none of its payee's lines do. */
  isPayeeExempt: boolean;
  difference: Difference | null;
  /** `paid` is the bank's amount, which for a foreign document stands beside the printed total. */
  documents: (Receipt & { paid: string })[];
  suggestions: (Receipt & { doubt: Doubt })[];
}

const RECEIPT = "c.id, c.date, c.merchant AS supplier, c.number, c.currency, c.total";
const ends = ({ from = "0000", to = "9999" }: Period) => [from, to];

/** Newest first. */
export function bankLines(library: Library, period: Period = {}): BankLine[] {
  const receipt = library.sql<Receipt>(`SELECT ${RECEIPT} FROM current_documents c WHERE id = ?`);
  const suggested = new Map<number, BankLine["suggestions"]>();
  for (const { lineId, documentId, doubt } of matchOpen(library).suggestions) {
    addTo(suggested, lineId, { ...(receipt.get(documentId) as Receipt), doubt });
  }
  const matched = library.sql<BankLine["documents"][number]>(
    `SELECT ${RECEIPT}, paid FROM bank_match_documents JOIN current_documents c ON c.id = document_id WHERE match_id = ?`,
  );
  type Row = Omit<BankLine, "state" | "isPayeeExempt" | "documents" | "suggestions"> & {
    matchId: number | null;
    isNeeded: number;
    hasRule: number;
  };
  const rows = library.sql<Row>(
    `SELECT l.id, date, amount, currency, account, payee, text, difference, match_id AS matchId, ${NEEDS_RECEIPT} AS isNeeded,
       payee_key IN (SELECT payee_key FROM payees_without_receipts) AS hasRule
     FROM bank_lines l LEFT JOIN bank_matches m ON m.id = match_id WHERE date BETWEEN ? AND ? ORDER BY date DESC, l.id DESC`,
  );
  return rows.all(...ends(period)).map(({ matchId, isNeeded, hasRule, ...line }) => {
    const suggestions = suggested.get(line.id) ?? [];
    const open = suggestions.length > 0 ? "suggested" : isNeeded ? "missing" : "exempt";
    const documents = matchId === null ? [] : matched.all(matchId);
    return {
      ...line,
      state: matchId === null ? open : "matched",
      isPayeeExempt: hasRule === 1,
      documents,
      suggestions,
    };
  });
}

/** Without a period, those from the month of the bank's first line to the day of its last. */
export function receiptsWithoutLines(library: Library, { from, to }: Period = {}): Receipt[] {
  const bound = (end: string) => `coalesce(?, (SELECT ${end} FROM bank_lines))`;
  return library
    .sql<Receipt>(
      `SELECT ${RECEIPT} FROM current_documents c WHERE ${AWAITS_BANK} AND date BETWEEN ${bound("date(min(date), 'start of month')")} AND ${bound("max(date)")} ORDER BY date DESC, id`,
    )
    .all(from ?? (to && "0000"), to ?? (from && "9999"));
}

const CANDIDATES_SHOWN = 60;

/** Every unmatched document may be picked by hand. Those of the same amount come first, then the nearest in date. */
export function candidatesFor(library: Library, lineId: number, searchExpression?: string): Receipt[] {
  return library
    .sql<Receipt>(
      `SELECT ${RECEIPT} FROM current_documents c, bank_lines l
       WHERE l.id = @lineId AND is_bookable = 1 AND total IS NOT NULL AND c.id NOT IN (SELECT document_id FROM bank_match_documents)
         ${searchExpression ? "AND c.id IN (SELECT rowid FROM search WHERE search MATCH @searchExpression)" : ""}
       ORDER BY total + 0 <> -l.amount, c.date IS NULL, abs(julianday(c.date) - julianday(l.date)), c.id LIMIT ${CANDIDATES_SHOWN}`,
    )
    .all({ lineId, searchExpression });
}

export interface Debt {
  employee: string;
  currency: string | null;
  total: string;
  documents: (Receipt & { owed: string; isDoubtful: boolean })[];
}

/** Outlays that are neither matched with a transfer nor marked as repaid. Private shares are not owed. */
export function employeeDebts(library: Library): Debt[] {
  const books = booksOf(library);
  const ids = library.ids(
    `SELECT c.id FROM current_documents c JOIN paid_from p ON p.id = paid_from_id WHERE p.kind = 'employee' AND is_bookable = 1
     AND c.id NOT IN (SELECT document_id FROM bank_match_documents UNION SELECT document_id FROM repayments) ORDER BY p.name, date`,
  );
  const debts = new Map<string, Debt>();
  for (const purchase of loadPurchases(library, ids)) {
    // An outlay is owed even while its date is unknown.
    const dated = { ...purchase, date: isComplete(purchase) ? purchase.date : "" };
    if (dated.total === null) continue;
    const { currency, lines } = bookingOf({ ...dated, total: dated.total }, books);
    const employee = purchase.paidFrom?.name ?? "";
    const debt = debts.get(`${currency} ${employee}`) ?? { employee, currency, total: "0", documents: [] };
    debts.set(`${currency} ${employee}`, debt);
    const owed = sum(lines.filter((line) => !line.isPrivate).map((line) => line.gross));
    const { id, date, supplier, number, total, status, isDuplicate } = purchase;
    debt.documents.push({
      id,
      date,
      supplier,
      number,
      currency: purchase.currency,
      total,
      owed,
      isDoubtful: status === "review" || isDuplicate,
    });
    debt.total = sum([debt.total, owed]);
  }
  return [...debts.values()];
}
