-- Times are Unix seconds. Server, channel, message and user ids are Discord's.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    preset TEXT NOT NULL,
    controls TEXT NOT NULL,
    track_role INTEGER -- who may add tracks; NULL for everyone
) STRICT;

CREATE TABLE players (
    user INTEGER PRIMARY KEY,
    notify TEXT NOT NULL DEFAULT 'mention',
    away_until INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE bars (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;

-- A compiled track without its name or author, so that editing a track never rewrites a race.
CREATE TABLE layouts (
    digest TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

-- AUTOINCREMENT, because an old button must never reach a new race.
CREATE TABLE heats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    phase TEXT NOT NULL,
    layout TEXT NOT NULL REFERENCES layouts,
    track_name TEXT NOT NULL,
    rules TEXT NOT NULL,
    par INTEGER NOT NULL,
    turn_clock INTEGER,
    seed INTEGER NOT NULL,
    series INTEGER,
    race TEXT,
    revision INTEGER NOT NULL,
    repost INTEGER NOT NULL,
    asks TEXT NOT NULL DEFAULT '[]',
    paused_until INTEGER,
    active_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_race_to_a_channel ON heats (channel) WHERE phase IN ('lobby', 'running');
CREATE INDEX heats_by_server ON heats (server, phase);
CREATE INDEX heats_by_layout ON heats (layout);

-- The only rows of a race that say who drove.
CREATE TABLE seats (
    heat INTEGER NOT NULL REFERENCES heats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user INTEGER,
    name TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (heat, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user) WHERE user IS NOT NULL;

CREATE TABLE events (
    heat INTEGER NOT NULL REFERENCES heats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    crash INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (heat, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX crashes ON events (heat, number) WHERE crash;

-- What the channel was last shown.
CREATE TABLE boards (
    heat INTEGER PRIMARY KEY REFERENCES heats ON DELETE CASCADE,
    message INTEGER UNIQUE,
    state TEXT NOT NULL
) STRICT;

-- Everything that must happen later. A row goes in the transaction that acts on it.
CREATE TABLE deadlines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    due INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, subject)
) STRICT;
CREATE INDEX deadlines_by_due ON deadlines (due);
