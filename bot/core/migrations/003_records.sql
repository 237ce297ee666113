-- Results, times and ratings. A race's rows name seats, and only `seats` says who sat there.

-- The id is the order in which races finished, which is the order in which they are rated.
CREATE TABLE finishes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    heat INTEGER NOT NULL UNIQUE REFERENCES heats ON DELETE CASCADE,
    server INTEGER NOT NULL,
    humans INTEGER NOT NULL
) STRICT;
CREATE INDEX rated_finishes ON finishes (server) WHERE humans > 1;

CREATE TABLE results (
    heat INTEGER NOT NULL REFERENCES heats ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    human INTEGER NOT NULL,
    place INTEGER NOT NULL,
    win INTEGER NOT NULL,
    crashes INTEGER NOT NULL,
    rounds INTEGER, -- NULL unless the car finished
    best_lap INTEGER, -- in rounds
    autopilot INTEGER NOT NULL,
    -- The skill that the driver brought to the race, which stands in for one who is erased.
    mu REAL,
    sigma REAL,
    PRIMARY KEY (heat, seat)
) STRICT, WITHOUT ROWID;

-- The results that can hold a track record. The first in each class does.
CREATE TABLE times (
    heat INTEGER NOT NULL REFERENCES heats ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    server INTEGER NOT NULL,
    layout TEXT NOT NULL,
    class TEXT NOT NULL, -- of equivalent rules
    rounds INTEGER NOT NULL,
    finish INTEGER NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (heat, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX best_times ON times (server, layout, class, rounds, finish, place);

CREATE TABLE ratings (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    races INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (user, server)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaderboards ON ratings (server, points DESC, races DESC);

-- Servers whose ratings are being worked out again, and the finish that they have reached.
CREATE TABLE recounts (
    server INTEGER PRIMARY KEY,
    finish INTEGER NOT NULL
) STRICT;

CREATE INDEX bars_by_user ON bars (user);
