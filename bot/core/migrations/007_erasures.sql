-- Who has erased their data and when they last did, so that a restore can erase them again.
CREATE TABLE erasures (
    fingerprint BLOB PRIMARY KEY, -- a hash of their id
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Earlier erasures may have left stray bytes.
INSERT INTO deadlines (kind, subject, due) SELECT 'scrub', 0, 0 FROM sqlite_sequence LIMIT 1;
