-- A trial's title is made from facts.
ALTER TABLE trials ADD stage INTEGER; -- of a season, counting from 1
ALTER TABLE trials ADD stages INTEGER;
ALTER TABLE trials ADD date TEXT; -- a daily's, in its server's time zone
ALTER TABLE trials ADD setter INTEGER; -- who set a challenge
UPDATE trials SET stage = CAST(substr(title, 7) AS INTEGER),
    stages = CAST(substr(title, instr(title, ' of ') + 4) AS INTEGER) WHERE purpose = 'stage';
UPDATE trials SET date = date(closes - 86400, 'unixepoch') WHERE purpose = 'daily';
ALTER TABLE trials DROP COLUMN title;
ALTER TABLE trials DROP COLUMN first_erasure;
CREATE INDEX dailies_by_date ON trials (server, date) WHERE date IS NOT NULL;
CREATE INDEX trials_by_setter ON trials (setter) WHERE setter IS NOT NULL;

-- A trial is owed `length` seconds of driving from when it `opened`, and is `final` once its close
-- has run. Those already open did not keep their length, and are taken to last a day.
ALTER TABLE trials ADD opened INTEGER NOT NULL DEFAULT 0;
ALTER TABLE trials ADD length INTEGER NOT NULL DEFAULT 0;
ALTER TABLE trials ADD given_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE trials ADD final INTEGER NOT NULL DEFAULT 1;
INSERT INTO deadlines (kind, subject, due)
    SELECT 'trial-close', id, max(closes) FROM trials WHERE purpose = 'daily' GROUP BY server;
UPDATE trials SET final = 0, opened = closes - 86400, length = 86400
    WHERE id IN (SELECT subject FROM deadlines WHERE kind = 'trial-close');
CREATE INDEX trials_not_final ON trials (layout) WHERE NOT final;

-- An erased driver's dailies of one month share a key, so that they keep their place in its table.
ALTER TABLE runs ADD former INTEGER;
UPDATE runs SET name = '' WHERE user IS NULL;
ALTER TABLE runs ADD shared INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET shared = 1 WHERE sharing = 'shared';
ALTER TABLE runs DROP COLUMN sharing;

-- A run made after an erasure is like any other, but it enters no table that has closed.
UPDATE runs SET rounds = NULL, overshoot = NULL WHERE worth = 'second_try'
    AND (SELECT final OR closes <= unixepoch() FROM trials WHERE id = trial);
UPDATE runs SET worth = 'counted', medal = (
    SELECT CASE
        WHEN rounds <= par THEN 'diamond'
        WHEN rounds <= (par * 110 + 99) / 100 THEN 'gold'
        WHEN rounds <= (par * 135 + 99) / 100 THEN 'silver'
        WHEN rounds <= (par * 175 + 99) / 100 THEN 'bronze' END
    FROM trials WHERE id = trial) WHERE worth = 'second_try';

-- The champions of closed months. Each is known by a run of theirs, which outlives an erasure.
CREATE TABLE month_titles (
    server INTEGER NOT NULL,
    month TEXT NOT NULL, -- its first day
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    PRIMARY KEY (server, month, run)
) STRICT, WITHOUT ROWID;
CREATE INDEX month_titles_by_run ON month_titles (run);

-- Each month in which a server had a daily. Those already past are closed at the next start.
CREATE TABLE months (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    month TEXT NOT NULL, -- its first day
    closed INTEGER NOT NULL DEFAULT 0,
    amendments INTEGER NOT NULL DEFAULT 0, -- how often a strike has changed its champions
    UNIQUE (server, month)
) STRICT;
INSERT INTO months (server, month)
    SELECT DISTINCT server, date(date, 'start of month') FROM trials WHERE date IS NOT NULL;
INSERT INTO deadlines (kind, subject, due) SELECT 'month-end', id, 0 FROM months;

-- The latest month whose podium someone was shown, in a server with no daily channel.
CREATE TABLE podiums_seen (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    month TEXT NOT NULL,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX podiums_seen_by_user ON podiums_seen (user);

-- A daily's track, made ahead so that the daily post need not wait for it.
CREATE TABLE next_tracks (
    server INTEGER NOT NULL,
    date TEXT NOT NULL,
    track TEXT NOT NULL, -- as a track file
    par INTEGER NOT NULL,
    start_x INTEGER NOT NULL,
    start_y INTEGER NOT NULL,
    PRIMARY KEY (server, date)
) STRICT;
INSERT INTO deadlines (kind, subject, due)
    SELECT 'daily-track', subject, due - abs(random() % 86400) FROM deadlines
    WHERE kind = 'daily-turn';

CREATE TABLE reminders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    channel INTEGER NOT NULL, -- where it was asked for, and leads back to
    ignored INTEGER NOT NULL DEFAULT 0, -- how many were sent since they last drove a daily
    UNIQUE (server, user)
) STRICT;
CREATE INDEX reminders_by_user ON reminders (user);

-- The run that a practice run chases, if its driver chose one. 0 is none but their own best.
ALTER TABLE runs ADD ghost INTEGER;
CREATE TABLE best_practices (
    user INTEGER NOT NULL,
    trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
    rounds INTEGER NOT NULL,
    overshoot REAL NOT NULL,
    drive BLOB NOT NULL,
    PRIMARY KEY (user, trial)
) STRICT;
CREATE INDEX best_practices_by_trial ON best_practices (trial);

CREATE TABLE pupils (
    user INTEGER PRIMARY KEY,
    passed INTEGER NOT NULL DEFAULT 0, -- lessons
    bound_for INTEGER -- the trial that they were about to drive, to which the school leads back
) STRICT;
INSERT INTO pupils (user, passed)
    SELECT user, number - (NOT over OR number = 1) FROM runs JOIN trials ON trials.id = trial
    WHERE purpose = 'lesson' AND user IS NOT NULL;
