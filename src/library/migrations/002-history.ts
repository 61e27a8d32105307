// The chain holds only a hash of what changed, so a document's content can be erased and the chain still verify.
export default `
CREATE TABLE history (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at TEXT NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  document_id INTEGER,
  file_id INTEGER,
  content_hash TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;
CREATE INDEX history_by_document ON history (document_id) WHERE document_id IS NOT NULL;
CREATE INDEX history_by_file ON history (file_id) WHERE file_id IS NOT NULL;

CREATE TABLE history_details (
  history_id INTEGER NOT NULL REFERENCES history,
  position INTEGER NOT NULL,
  subject TEXT NOT NULL,
  before TEXT,
  after TEXT,
  PRIMARY KEY (history_id, position)
) STRICT, WITHOUT ROWID;

-- Without a salt, an erased amount could be found again by trying values against its hash.
CREATE TABLE history_salts (history_id INTEGER PRIMARY KEY REFERENCES history, salt TEXT NOT NULL) STRICT;

CREATE TRIGGER history_no_update BEFORE UPDATE ON history
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER history_no_delete BEFORE DELETE ON history
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER history_only_at_end BEFORE INSERT ON history
WHEN NEW.id <= (SELECT max(id) FROM history)
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

CREATE TRIGGER history_details_no_update BEFORE UPDATE ON history_details
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER history_details_only_at_end BEFORE INSERT ON history_details
WHEN NEW.history_id <> (SELECT max(id) FROM history)
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER history_details_no_delete BEFORE DELETE ON history_details
WHEN NOT EXISTS (
  SELECT 1 FROM history entry JOIN history erasure
  ON erasure.document_id = entry.document_id OR erasure.file_id = entry.file_id
  WHERE entry.id = OLD.history_id AND erasure.action = 'erase'
)
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

-- Originals whose rows have been erased and whose bytes are about to be, so that a crash between cannot leave them.
CREATE TABLE history_erasures (sha256 TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
`;
