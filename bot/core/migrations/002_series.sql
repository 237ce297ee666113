-- A Grand Prix. Points are never stored: they follow from the places in series_races.
CREATE TABLE series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    stage TEXT NOT NULL,
    state TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_series_to_a_channel ON series (channel)
    WHERE stage NOT IN ('finished', 'ended', 'forgotten');
CREATE INDEX series_by_server ON series (server, stage);

-- The only rows of a series that say who drove.
CREATE TABLE entrants (
    series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user INTEGER,
    name TEXT NOT NULL,
    level TEXT, -- a computer's
    entry TEXT NOT NULL,
    PRIMARY KEY (series, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user) WHERE user IS NOT NULL;

-- The calendar. A race that is run again takes over its row.
CREATE TABLE series_races (
    series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    number INTEGER NOT NULL,
    layout TEXT NOT NULL REFERENCES layouts,
    track_name TEXT NOT NULL,
    heat INTEGER UNIQUE REFERENCES heats ON DELETE SET NULL,
    seats TEXT NOT NULL, -- entrants' numbers, in seat order
    places TEXT NOT NULL, -- by seat, null for a car that cannot score; empty with no result
    PRIMARY KEY (series, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX series_races_by_layout ON series_races (layout);

-- Races whose result a moderator has struck out.
CREATE TABLE struck (
    heat INTEGER PRIMARY KEY REFERENCES heats ON DELETE CASCADE
) STRICT;
