// Fields that the user defines, and what the language model suggests.
export default `
CREATE TABLE own_fields (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  name TEXT NOT NULL COLLATE NOCASE,
  -- Other words under which it is printed, with commas between.
  labels TEXT NOT NULL,
  UNIQUE (kind, name)
) STRICT;

-- Only what a person typed or accepted. A value beside its label is looked up in read_pairs when it is wanted.
CREATE TABLE own_values (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  field_id INTEGER NOT NULL REFERENCES own_fields ON DELETE CASCADE,
  value TEXT NOT NULL,
  PRIMARY KEY (document_id, field_id)
) STRICT, WITHOUT ROWID;

-- A row goes with the reading that it was about, so a document that is read again is put to the model again.
CREATE TABLE model_suggestions (
  document_id INTEGER PRIMARY KEY REFERENCES readings ON DELETE CASCADE,
  -- JSON, or null while the model is at work.
  suggestions TEXT
) STRICT;
`;
