export default `
CREATE TABLE watched_folders (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE) STRICT;

-- A hash of the name, size and time of each file taken. It outlives the document, which must not come back once erased.
CREATE TABLE watched_files (
  folder_id INTEGER NOT NULL REFERENCES watched_folders ON DELETE CASCADE,
  mark TEXT NOT NULL,
  PRIMARY KEY (folder_id, mark)
) STRICT, WITHOUT ROWID;
`;
