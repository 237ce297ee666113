-- A track that any number of people each drive once, alone.
CREATE TABLE trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    number INTEGER, -- a daily's day, or a lesson's place in the school
    title TEXT NOT NULL,
    layout TEXT NOT NULL REFERENCES layouts,
    track_name TEXT NOT NULL,
    rules TEXT NOT NULL,
    par INTEGER NOT NULL,
    start_x INTEGER NOT NULL,
    start_y INTEGER NOT NULL,
    closes INTEGER NOT NULL,
    channel INTEGER,
    message INTEGER, -- a challenge's post
    first_erasure INTEGER, -- when one of its drivers first erased their data
    UNIQUE (server, purpose, number)
) STRICT;
CREATE INDEX trials_by_close ON trials (server, closes);
CREATE INDEX trials_by_layout ON trials (layout);
CREATE INDEX trials_by_message ON trials (message) WHERE message IS NOT NULL;

-- The only rows of a trial that say who drove. AUTOINCREMENT, so no old button finds a new run.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
    user INTEGER,
    name TEXT NOT NULL,
    worth TEXT NOT NULL,
    over INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER, -- NULL unless it finished before the close
    overshoot REAL,
    medal TEXT,
    sharing TEXT NOT NULL DEFAULT 'unshared',
    drive BLOB NOT NULL -- the car and its events, as deflated JSON
) STRICT;
CREATE INDEX runs_by_trial ON runs (trial);
CREATE INDEX runs_by_user ON runs (user) WHERE user IS NOT NULL;
CREATE UNIQUE INDEX one_first_run ON runs (trial, user) WHERE worth != 'practice';
CREATE UNIQUE INDEX one_practice_run ON runs (user) WHERE worth = 'practice';
CREATE INDEX placings ON runs (trial, rounds, overshoot DESC)
    WHERE worth = 'counted' AND rounds IS NOT NULL;

-- Day `day` lasts until `day_ends`, and later days turn at `daily_hour` in UTC.
ALTER TABLE servers ADD daily_channel INTEGER;
ALTER TABLE servers ADD daily_hour INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD day_ends INTEGER NOT NULL DEFAULT 86400;

-- For each server that has had a daily channel: the last day announced, and the last on which
-- someone drove or the channel was chosen.
CREATE TABLE bulletins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL UNIQUE,
    posted INTEGER NOT NULL DEFAULT 0,
    wanted INTEGER NOT NULL
) STRICT;

DROP VIEW unused_layouts;
CREATE VIEW unused_layouts AS SELECT digest FROM layouts
    WHERE NOT EXISTS (SELECT 1 FROM heats WHERE layout = digest)
    AND NOT EXISTS (SELECT 1 FROM tracks WHERE layout = digest)
    AND NOT EXISTS (SELECT 1 FROM series_races WHERE layout = digest)
    AND NOT EXISTS (SELECT 1 FROM trials WHERE layout = digest);
CREATE TRIGGER trial_deleted AFTER DELETE ON trials BEGIN
    DELETE FROM layouts WHERE digest = (SELECT digest FROM unused_layouts WHERE digest = old.layout);
END;
