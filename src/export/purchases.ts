// Documents as the library holds them now, with everything that a booking is made from.
import type { Kind, Status } from "../domain/document.ts";
import type { Sums } from "../domain/exports.ts";
import type { PaidFromKind } from "../domain/stored.ts";
import type { Library } from "../library/library.ts";
import { listOwnFields } from "../library/own-fields.ts";
import { ownValuesOf } from "../library/own-values.ts";

export interface PurchaseShare extends Sums {
  rate: string | null;
  isPrivate: boolean;
  category: string | null;
  /** The document's or its supplier's own, else the category's. */
  account: string | null;
  taxCode: string | null;
}

export interface PurchaseItem {
  name: string | null;
  code: string | null;
  quantity: string | null;
  unit: string | null;
  unitPrice: string | null;
  rate: string | null;
  total: string | null;
  lot: string | null;
  expiry: string | null;
}

export interface Purchase {
  id: number;
  kind: Kind;
  status: Status;
  isBookable: boolean;
  isTrashed: boolean;
  isDuplicate: boolean;
  date: string | null;
  dueDate: string | null;
  supplier: string | null;
  taxId: string | null;
  number: string | null;
  currency: string | null;
  total: string | null;
  paymentMethod: string | null;
  note: string;
  file: string | null;
  paidFrom?: { kind: PaidFromKind; name: string; account: string | null };
  /** What its bank lines paid, unless the total or currency has been corrected since they were matched. */
  bank?: { paid: string; currency: string | null; difference: "tip" | "fee" | null };
  /** Likewise what a person said that it cost at home. */
  typedHome?: { total: string; currency: string };
  shares: PurchaseShare[];
  items: PurchaseItem[];
  /** Every field that the user has defined, by name. Unset where there are none. */
  own?: Record<string, string | null>;
}

const BATCH_SIZE = 1000;

const categoryOf = (column: string) =>
  `CASE WHEN s.category_id IS c.category_id THEN coalesce(c.${column}, k.${column}) ELSE k.${column} END`;

// One JSON text for each document crosses from SQLite several times as fast as its thirty values would.
const query = (items: string) => `
  SELECT json_array(
    c.id, c.kind, c.status, c.is_bookable, c.is_trashed, c.is_duplicate, c.date, c.due_date, c.merchant, c.tax_id,
    c.number, c.currency, c.total, lower(c.payment_method), d.note, f.name,
    iif(p.id IS NULL, NULL, json_object('kind', p.kind, 'name', p.name, 'account', p.account)),
    iif(m.id IS NULL, NULL, json_object('paid', b.paid, 'currency', b.paid_currency, 'difference', m.difference)),
    iif(h.document_id IS NULL, NULL, json_object('total', h.home_total, 'currency', h.home_currency)),
    (SELECT json_group_array(json_array(
       s.rate, s.net, s.tax, s.gross, s.is_private, k.name, ${categoryOf("account")}, ${categoryOf("tax_code")}))
     FROM current_shares s LEFT JOIN categories k ON k.id = s.category_id WHERE s.document_id = c.id),
    ${items})
  FROM json_each(?) wanted
  CROSS JOIN current_documents c ON c.id = wanted.value
  JOIN documents d ON d.id = c.id
  LEFT JOIN files f ON f.id = d.file_id
  LEFT JOIN paid_from p ON p.id = c.paid_from_id
  LEFT JOIN bank_match_documents b ON b.document_id = c.id AND b.total + 0 = c.total + 0 AND b.currency IS c.currency
  LEFT JOIN bank_matches m ON m.id = b.match_id
  LEFT JOIN home_amounts h ON h.document_id = c.id AND h.total + 0 = c.total + 0 AND h.currency = c.currency`;

const WITHOUT_ITEMS = query("json_array()");
const WITH_ITEMS = query(`(SELECT json_group_array(json_object(
    'name', name, 'code', code, 'quantity', quantity, 'unit', unit, 'unitPrice', unit_price, 'rate', tax_rate,
    'total', total, 'lot', lot, 'expiry', expiry))
  FROM current_items WHERE document_id = c.id)`);

type Text = string | null;
type ShareRow = [Text, string, string, string, number, Text, Text, Text];

function shareOf([rate, net, tax, gross, isPrivate, category, account, taxCode]: ShareRow): PurchaseShare {
  return { rate, net, tax, gross, isPrivate: isPrivate === 1, category, account, taxCode };
}

// biome-ignore format: in the order of the query
function purchaseOf(json: string): Purchase {
  const [
    id, kind, status, bookable, trashed, duplicate, date, dueDate, supplier, taxId,
    number, currency, total, paymentMethod, note, file, paidFrom, bank, typedHome, shares, items,
  ] = JSON.parse(json);
  return {
    id, kind, status, isBookable: bookable === 1, isTrashed: trashed === 1, isDuplicate: duplicate === 1,
    date, dueDate, supplier, taxId, number, currency, total, paymentMethod, note, file,
    paidFrom: paidFrom ?? undefined, bank: bank ?? undefined, typedHome: typedHome ?? undefined,
    shares: shares.map(shareOf), items,
  };
}

/** In the order of `ids`, a batch at a time, so that memory stays flat and no query is left open between two. */
export function* loadPurchases(library: Library, ids: number[], withItems = false): Generator<Purchase> {
  const statement = library.sql<string>(withItems ? WITH_ITEMS : WITHOUT_ITEMS).pluck();
  const ownNames = listOwnFields(library).map(({ name }) => name);
  const withOwn = (purchase: Purchase): Purchase => {
    if (ownNames.length === 0) return purchase;
    const values = new Map(ownValuesOf(library, purchase.id, purchase.kind).map(({ name, value }) => [name, value]));
    return { ...purchase, own: Object.fromEntries(ownNames.map((name) => [name, values.get(name) || null])) };
  };
  for (let start = 0; start < ids.length; start += BATCH_SIZE) {
    for (const json of statement.all(JSON.stringify(ids.slice(start, start + BATCH_SIZE))))
      yield withOwn(purchaseOf(json));
  }
}
