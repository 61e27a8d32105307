// Paper and what was read from it. A file has pages, a page holds sheets, and a document is an ordered run of sheets.
// Ids are AUTOINCREMENT wherever history or an export may name them, so that none is ever used twice.
export default `
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sha256 TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  size INTEGER NOT NULL,
  source TEXT NOT NULL,
  imported_at TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'waiting',
  media_type TEXT,
  password TEXT,
  is_dismissed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX files_unread ON files (state) WHERE state <> 'read';

CREATE TABLE file_failures (
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  code TEXT NOT NULL,
  message TEXT NOT NULL,
  page INTEGER,
  member TEXT
) STRICT;
CREATE INDEX file_failures_by_file ON file_failures (file_id);

CREATE TABLE pages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  number INTEGER NOT NULL,
  width REAL NOT NULL,
  height REAL NOT NULL,
  member TEXT,
  rotation INTEGER NOT NULL DEFAULT 0,
  UNIQUE (file_id, number)
) STRICT;

CREATE TABLE categories (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  account TEXT,
  tax_code TEXT,
  is_archived INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE paid_from (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  name TEXT NOT NULL COLLATE NOCASE,
  account TEXT,
  is_archived INTEGER NOT NULL DEFAULT 0,
  UNIQUE (kind, name)
) STRICT;
INSERT INTO paid_from (kind, name) VALUES ('cash', ''), ('unpaid', '');

-- Only what a person decided. What the reader found is in readings and read_values.
CREATE TABLE documents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at TEXT NOT NULL,
  file_id INTEGER REFERENCES files,
  kind TEXT,
  confirmed_at TEXT,
  trashed_at TEXT,
  do_not_book INTEGER NOT NULL DEFAULT 0,
  note TEXT NOT NULL DEFAULT '',
  category_id INTEGER REFERENCES categories,
  paid_from_id INTEGER REFERENCES paid_from,
  account TEXT,
  tax_code TEXT,
  supports_id INTEGER REFERENCES documents,
  -- Its sheets went to that document. It stays, unlisted, so that its history can be erased with that one.
  merged_into INTEGER REFERENCES documents,
  split_method TEXT,
  has_typed_items INTEGER NOT NULL DEFAULT 0,
  has_typed_taxes INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX documents_by_merger ON documents (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX documents_by_file ON documents (file_id);
CREATE INDEX documents_by_supported ON documents (supports_id) WHERE supports_id IS NOT NULL;

CREATE TABLE sheets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  page_id INTEGER NOT NULL REFERENCES pages,
  document_id INTEGER NOT NULL REFERENCES documents,
  position INTEGER NOT NULL,
  outline TEXT NOT NULL
) STRICT;
CREATE INDEX sheets_by_document ON sheets (document_id, position);
CREATE INDEX sheets_by_page ON sheets (page_id);

-- The reader's own cache, deflated JSON, so that sheets can be regrouped and understood again without OCR.
CREATE TABLE sheet_texts (
  sheet_id INTEGER PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
  sheet BLOB NOT NULL,
  invoice_xml TEXT
) STRICT;

CREATE TABLE readings (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  -- The text in reading order with its boxes, as JSON: the other half of the reader's cache.
  lines TEXT NOT NULL
) STRICT;

CREATE TABLE read_checks (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  passed INTEGER NOT NULL,
  PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE read_pairs (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

-- Item and tax rows. Their ids hold while a person works on them, so other records can refer to one.
CREATE TABLE table_rows (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  table_name TEXT NOT NULL,
  position INTEGER NOT NULL,
  split_part INTEGER
) STRICT;
CREATE INDEX table_rows_by_document ON table_rows (document_id, table_name, position);

-- In both of these, row_id is 0 for a field of the document itself, and boxes are JSON with page ids.
CREATE TABLE read_values (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  row_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  text TEXT NOT NULL,
  confidence REAL NOT NULL,
  state TEXT NOT NULL,
  reason TEXT,
  source TEXT,
  boxes TEXT NOT NULL,
  runners_up TEXT,
  PRIMARY KEY (document_id, row_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE typed_values (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  row_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  boxes TEXT,
  PRIMARY KEY (document_id, row_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE split_parts (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  category_id INTEGER REFERENCES categories,
  is_private INTEGER NOT NULL,
  value TEXT,
  PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

-- Pairs that a person has said are two purchases. Each is stored both ways round.
CREATE TABLE distinct_documents (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  other_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  PRIMARY KEY (document_id, other_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX distinct_documents_by_other ON distinct_documents (other_id);

-- Work for the reader: a file to read, or a document to understand again. The holder is the process that has it.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file_id INTEGER UNIQUE REFERENCES files ON DELETE CASCADE,
  document_id INTEGER UNIQUE REFERENCES documents ON DELETE CASCADE,
  -- Whether a document goes through OCR again, or is only understood again from the text that is kept.
  needs_ocr INTEGER NOT NULL DEFAULT 1,
  attempts INTEGER NOT NULL DEFAULT 0,
  holder TEXT,
  held_until INTEGER,
  CHECK ((file_id IS NULL) <> (document_id IS NULL))
) STRICT;
`;
