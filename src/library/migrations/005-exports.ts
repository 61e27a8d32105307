// What has been exported, and what an export needs besides the documents.
export default `
CREATE TABLE export_profiles (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  row_kind TEXT NOT NULL,
  -- Column names in order, with commas between.
  columns TEXT NOT NULL,
  separator TEXT NOT NULL,
  decimal_mark TEXT NOT NULL,
  date_form TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE export_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at TEXT NOT NULL,
  format TEXT NOT NULL,
  period_from TEXT,
  period_to TEXT,
  -- Null until every file is whole. Only then does it count as an export.
  document_count INTEGER
) STRICT;

CREATE TABLE export_files (
  run_id INTEGER NOT NULL REFERENCES export_runs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  -- What follows the stem of its name.
  suffix TEXT NOT NULL,
  role TEXT NOT NULL,
  label TEXT NOT NULL,
  document_count INTEGER NOT NULL,
  PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID;

-- The files as written, deflated piece by piece. In the database they are backed up and encrypted with the rest.
CREATE TABLE export_chunks (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES export_runs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  bytes BLOB NOT NULL
) STRICT;
CREATE INDEX export_chunks_by_file ON export_chunks (run_id, position);

-- The fingerprint is a hash of the values booked, by which a later edit shows.
CREATE TABLE exported_documents (
  run_id INTEGER NOT NULL REFERENCES export_runs ON DELETE CASCADE,
  document_id INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL,
  PRIMARY KEY (run_id, document_id)
) STRICT, WITHOUT ROWID;

-- One unit of currency is worth rate in home_currency.
CREATE TABLE monthly_rates (
  currency TEXT NOT NULL,
  home_currency TEXT NOT NULL,
  month TEXT NOT NULL,
  rate TEXT NOT NULL,
  PRIMARY KEY (currency, home_currency, month)
) STRICT, WITHOUT ROWID;

-- What a person says a foreign document cost. It lapses if the document's currency or total is then corrected.
CREATE TABLE home_amounts (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  currency TEXT NOT NULL,
  total TEXT NOT NULL,
  home_currency TEXT NOT NULL,
  home_total TEXT NOT NULL
) STRICT;
`;
