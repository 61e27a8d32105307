// Bank statements, and which documents their lines pay for.
export default `
-- How one bank writes its tables. The key is a hash of the words of its header, or of its first line.
CREATE TABLE bank_layouts (
  key TEXT PRIMARY KEY,
  choices TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE bank_statements (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  format TEXT NOT NULL,
  imported_at TEXT NOT NULL
) STRICT;

-- One line and any number of documents, or the other way round.
CREATE TABLE bank_matches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  is_automatic INTEGER NOT NULL,
  -- 'tip' or 'fee', where a person has said why the sums differ.
  difference TEXT
) STRICT;

-- Money out is negative. The account is empty where the statement names none.
CREATE TABLE bank_lines (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account TEXT NOT NULL,
  date TEXT NOT NULL,
  amount TEXT NOT NULL,
  currency TEXT,
  payee TEXT NOT NULL,
  text TEXT NOT NULL,
  payee_key TEXT NOT NULL,
  -- The format or table layout that it first came in. Each words the same payment in its own way.
  source TEXT NOT NULL,
  reference TEXT,
  original_amount TEXT,
  original_currency TEXT,
  match_id INTEGER REFERENCES bank_matches ON DELETE SET NULL,
  -- Null follows the rule for its payee.
  needs_receipt INTEGER
) STRICT;
CREATE INDEX bank_lines_by_date ON bank_lines (date);
CREATE INDEX bank_lines_by_match ON bank_lines (match_id) WHERE match_id IS NOT NULL;

-- Statements overlap, so a line may be on several.
CREATE TABLE bank_statement_lines (
  statement_id INTEGER NOT NULL REFERENCES bank_statements ON DELETE CASCADE,
  line_id INTEGER NOT NULL REFERENCES bank_lines ON DELETE CASCADE,
  PRIMARY KEY (statement_id, line_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX bank_statement_lines_by_line ON bank_statement_lines (line_id);

-- The part of the bank's money that went on this document, signed as its total is, and the total as it then stood.
CREATE TABLE bank_match_documents (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  match_id INTEGER NOT NULL REFERENCES bank_matches ON DELETE CASCADE,
  paid TEXT NOT NULL,
  paid_currency TEXT,
  total TEXT NOT NULL,
  currency TEXT
) STRICT;
CREATE INDEX bank_match_documents_by_match ON bank_match_documents (match_id);

-- Pairs that a person has parted, which are never matched or suggested again.
CREATE TABLE bank_rejections (
  line_id INTEGER NOT NULL REFERENCES bank_lines ON DELETE CASCADE,
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  PRIMARY KEY (line_id, document_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE payees_without_receipts (payee_key TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- An employee's outlay that was paid back in some way that no bank line shows.
CREATE TABLE repayments (document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE) STRICT;
`;
