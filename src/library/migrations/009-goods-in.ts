// The acceptance record of a delivery. It keeps its own copy of each line, so that nothing done to the note's
// document afterwards can alter what was signed.
export default `
CREATE TABLE staff (name TEXT PRIMARY KEY COLLATE NOCASE) STRICT, WITHOUT ROWID;

-- Supplier, number and date follow the document while they are null. Signing fills them in.
CREATE TABLE deliveries (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  state TEXT NOT NULL DEFAULT 'open',
  supplier TEXT,
  number TEXT,
  date TEXT,
  -- As the wall clock showed it.
  arrived_at TEXT,
  order_number TEXT,
  temperature TEXT,
  seal TEXT,
  checker TEXT,
  signed_at TEXT
) STRICT;

-- The line is its item's row id, or a negative number for one that the clerk added. The row holds its picture.
CREATE TABLE delivery_lines (
  document_id INTEGER NOT NULL REFERENCES deliveries ON DELETE CASCADE,
  line INTEGER NOT NULL,
  row_id INTEGER,
  position INTEGER NOT NULL,
  is_removed INTEGER NOT NULL DEFAULT 0,
  name TEXT,
  form TEXT,
  strength TEXT,
  manufacturer TEXT,
  holder TEXT,
  approval TEXT,
  code TEXT,
  unit TEXT,
  lot TEXT,
  lot_key TEXT,
  made TEXT,
  expiry TEXT,
  lot_check TEXT,
  expiry_check TEXT,
  ordered TEXT,
  delivered TEXT,
  accepted TEXT,
  result TEXT,
  reason TEXT,
  action TEXT,
  stock TEXT,
  PRIMARY KEY (document_id, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX delivery_lines_by_lot ON delivery_lines (lot_key) WHERE lot_key IS NOT NULL;

CREATE TABLE delivery_scans (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  document_id INTEGER NOT NULL REFERENCES deliveries ON DELETE CASCADE,
  line INTEGER,
  text TEXT NOT NULL,
  outcome TEXT NOT NULL,
  product TEXT,
  lot TEXT,
  lot_key TEXT,
  expiry TEXT,
  -- The line's own values when a decision replaced them or set the pack's aside.
  note_lot TEXT,
  note_expiry TEXT,
  UNIQUE (document_id, text)
) STRICT;
`;
