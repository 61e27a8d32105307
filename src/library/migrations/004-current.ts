// The values in force (typed, else learnt, else read), laid flat for lists, charts and exports.
// Everything here is derived, by refresh.ts alone. A *_units column is its amount in ten-thousandths, to sort and sum.
export default `
CREATE TABLE current_documents (
  id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  is_trashed INTEGER NOT NULL,
  is_bookable INTEGER NOT NULL,
  is_duplicate INTEGER NOT NULL DEFAULT 0,
  doubts INTEGER NOT NULL,
  merchant TEXT,
  merchant_key TEXT,
  tax_id TEXT,
  number TEXT,
  date TEXT,
  time TEXT,
  due_date TEXT,
  currency TEXT,
  tip TEXT,
  tax TEXT,
  total TEXT,
  total_units INTEGER,
  payment_method TEXT,
  supplier_id INTEGER,
  category_id INTEGER,
  paid_from_id INTEGER,
  account TEXT,
  tax_code TEXT,
  number_key TEXT
) STRICT;
CREATE INDEX current_by_id ON current_documents (is_trashed);
-- The columns after id let the usual filters be answered from the index alone.
CREATE INDEX current_by_date ON current_documents (is_trashed, date, id, total_units, currency, kind, status);
CREATE INDEX current_by_total ON current_documents (is_trashed, total_units, id, date, currency, kind, status, number_key);
CREATE INDEX current_by_merchant ON current_documents (is_trashed, merchant_key);
CREATE INDEX current_by_status ON current_documents (is_trashed, status);
CREATE INDEX current_by_supplier ON current_documents (supplier_id);
CREATE INDEX current_duplicates ON current_documents (is_trashed) WHERE is_duplicate = 1;

CREATE TABLE current_items (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  row_id INTEGER NOT NULL,
  name TEXT,
  code TEXT,
  quantity TEXT,
  unit TEXT,
  unit_price TEXT,
  discount TEXT,
  tax_rate TEXT,
  total TEXT,
  lot TEXT,
  lot_key TEXT,
  expiry TEXT,
  PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX current_items_by_lot ON current_items (lot_key) WHERE lot_key IS NOT NULL;

CREATE TABLE current_shares (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  category_id INTEGER,
  is_private INTEGER NOT NULL,
  rate TEXT,
  net TEXT NOT NULL,
  tax TEXT NOT NULL,
  gross TEXT NOT NULL,
  tax_units INTEGER,
  gross_units INTEGER,
  PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX current_shares_by_category ON current_shares (category_id);

-- Text is folded before it gets here: see search.ts.
CREATE VIRTUAL TABLE search USING fts5(text, tokenize = 'trigram case_sensitive 1', content = '', contentless_delete = 1);
`;
