// What corrections have taught about each supplier, and what that adds to each document.
export default `
CREATE TABLE suppliers (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL UNIQUE,
  address TEXT,
  currency TEXT,
  date_order TEXT,
  category_id INTEGER REFERENCES categories,
  account TEXT,
  tax_code TEXT
) STRICT;

-- Names that a supplier had before it was renamed or merged, under which its confirmed documents still stand.
CREATE TABLE supplier_names (
  name_key TEXT PRIMARY KEY,
  supplier_id INTEGER NOT NULL REFERENCES suppliers ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE supplier_keys (
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  supplier_id INTEGER NOT NULL REFERENCES suppliers ON DELETE CASCADE,
  -- The document that it was first seen on, with which it is taken back or erased.
  taught_by INTEGER REFERENCES documents ON DELETE CASCADE,
  PRIMARY KEY (kind, key, supplier_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX supplier_keys_by_teacher ON supplier_keys (taught_by);
CREATE INDEX supplier_keys_by_supplier ON supplier_keys (supplier_id);

CREATE TABLE supplier_places (
  supplier_id INTEGER NOT NULL REFERENCES suppliers ON DELETE CASCADE,
  field TEXT NOT NULL,
  label TEXT NOT NULL,
  relation TEXT NOT NULL,
  PRIMARY KEY (supplier_id, field)
) STRICT, WITHOUT ROWID;

-- Changes with the keys, so that an index of them in memory can tell when it is out of date.
CREATE TABLE learnt_version (version INTEGER NOT NULL) STRICT;
INSERT INTO learnt_version VALUES (0);
CREATE TRIGGER supplier_key_added AFTER INSERT ON supplier_keys
BEGIN UPDATE learnt_version SET version = random() >> 12; END;
CREATE TRIGGER supplier_key_removed AFTER DELETE ON supplier_keys
BEGIN UPDATE learnt_version SET version = random() >> 12; END;

-- The marks by which a document's supplier can be told, so that a new lesson finds the unconfirmed documents.
CREATE TABLE learnt_marks (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  tax_id TEXT NOT NULL,
  phone TEXT NOT NULL,
  heading TEXT NOT NULL
) STRICT;

-- These two follow the supplier until the document is confirmed, and then stay as they were passed.
CREATE TABLE learnt_bookings (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  supplier_id INTEGER REFERENCES suppliers ON DELETE SET NULL,
  category_id INTEGER REFERENCES categories ON DELETE SET NULL,
  account TEXT,
  tax_code TEXT
) STRICT;
CREATE INDEX learnt_bookings_by_supplier ON learnt_bookings (supplier_id);

CREATE TABLE learnt_values (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  state TEXT NOT NULL,
  boxes TEXT NOT NULL,
  PRIMARY KEY (document_id, name)
) STRICT, WITHOUT ROWID;
`;
