-- Who is to be told of a lobby, or lately was. A row is kept for a day, so that it is not repeated.
CREATE TABLE nudges (
    heat INTEGER NOT NULL REFERENCES heats ON DELETE CASCADE,
    user INTEGER NOT NULL,
    news TEXT NOT NULL,
    at INTEGER NOT NULL,
    due INTEGER, -- NULL once it has been dealt with
    batch INTEGER, -- names its message, and is set before that is sent
    PRIMARY KEY (heat, user, news)
) STRICT, WITHOUT ROWID;
CREATE INDEX nudges_by_user ON nudges (user);

-- How many times running the planner was opened for them and they queued nothing.
ALTER TABLE players ADD COLUMN planners_passed INTEGER NOT NULL DEFAULT 0;
