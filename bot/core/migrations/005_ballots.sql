-- The message of each open vote. The votes themselves are kept with their race or series.
CREATE TABLE ballots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    poll TEXT NOT NULL,
    subject INTEGER NOT NULL,
    motion TEXT NOT NULL,
    message INTEGER,
    mark TEXT NOT NULL, -- its first button, by which a send that was never confirmed is found
    UNIQUE (poll, subject, motion)
) STRICT;
CREATE INDEX ballots_by_server ON ballots (server);
