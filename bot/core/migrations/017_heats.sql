-- A race of a series is one or more heats, and each format of series has a state of its own.

-- A series' calendar. The rename carries the view of unused layouts along.
ALTER TABLE series_races RENAME TO fixtures;
CREATE TEMP TABLE calendar AS SELECT * FROM fixtures;
DROP TABLE fixtures;
CREATE TABLE fixtures (
    series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    number INTEGER NOT NULL,
    layout TEXT NOT NULL REFERENCES layouts,
    track_name TEXT NOT NULL,
    par INTEGER NOT NULL, -- a race's, once it is drawn
    trial INTEGER REFERENCES trials ON DELETE SET NULL, -- a stage's
    places TEXT NOT NULL, -- a stage's, by entrant
    PRIMARY KEY (series, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX fixtures_by_layout ON fixtures (layout);
CREATE UNIQUE INDEX fixtures_by_trial ON fixtures (trial) WHERE trial IS NOT NULL;
CREATE TRIGGER fixture_dropped AFTER DELETE ON fixtures BEGIN
    DELETE FROM layouts WHERE digest = (SELECT digest FROM unused_layouts WHERE digest = old.layout);
END;
INSERT INTO fixtures
SELECT series, number, layout, track_name, coalesce((SELECT par FROM heats WHERE id = heat), 0),
    trial, (SELECT json_group_object(CAST(value AS TEXT), places ->> key) FROM json_each(seats)
            WHERE trial IS NOT NULL)
FROM calendar;

-- The heats of each race. One that is run again takes over its row.
CREATE TABLE lineups (
    series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    fixture INTEGER NOT NULL,
    number INTEGER NOT NULL,
    heat INTEGER UNIQUE REFERENCES heats ON DELETE SET NULL,
    thread INTEGER UNIQUE,
    state TEXT NOT NULL,
    PRIMARY KEY (series, fixture, number)
) STRICT, WITHOUT ROWID;
INSERT INTO lineups
SELECT series, number, 0, heat, NULL, json_object('seats', json(seats), 'places', json(places),
    'progress', CASE
        WHEN places != '[]' THEN 'scored'
        WHEN number = state ->> 'run' AND stage = 'racing' THEN 'running'
        WHEN number = state ->> 'run' AND stage = 'undecided' THEN 'undecided'
        ELSE 'void' END)
FROM calendar JOIN series ON id = series WHERE heat IS NOT NULL AND seats != '[]';

-- Whose each run in a stage is. That outlasts an erasure, which takes the user from both.
CREATE TABLE stage_runs (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    entrant INTEGER NOT NULL
) STRICT;
INSERT INTO stage_runs
SELECT runs.id, entrants.number FROM fixtures JOIN runs USING (trial)
    JOIN entrants ON entrants.series = fixtures.series AND entrants.user = runs.user
WHERE worth != 'practice';
-- Those who have already erased their data are matched up by place or, in an open stage, in order.
WITH placed AS (
    SELECT runs.id, user, trial, iif(places = '{}', 0,
        rank() OVER (PARTITION BY trial ORDER BY rounds, overshoot DESC)) AS place
    FROM fixtures JOIN runs USING (trial) WHERE worth = 'counted' AND rounds IS NOT NULL
), unowned AS (
    SELECT *, row_number() OVER (PARTITION BY trial, place ORDER BY id) AS nth
    FROM placed WHERE user IS NULL
), drove AS (
    SELECT trial, entrants.number, coalesce(places ->> ('$."' || entrants.number || '"'), 0) AS place
    FROM fixtures JOIN entrants USING (series)
    WHERE user IS NULL AND (places != '{}' OR last_driven = fixtures.number)
), owners AS (
    SELECT *, row_number() OVER (PARTITION BY trial, place ORDER BY number) AS nth FROM drove
)
INSERT INTO stage_runs SELECT id, number FROM unowned JOIN owners USING (trial, place, nth);
DROP TABLE calendar;

-- They keep the rules that they began with: their points, a field of eight, their hour in UTC.
UPDATE series SET state = json_object(
    'seed', state -> 'seed', 'since', state -> 'since', 'length', state -> 'races',
    'done', state -> 'run', 'retitled', json(coalesce(state -> 'retitled', 'false')),
    'notice', state -> 'notice', 'posted', state -> 'posted',
    'state', json(iif(state ->> 'season' IS NULL,
        json_patch(json_remove(state, '$.seed', '$.since', '$.races', '$.run', '$.retitled',
            '$.notice', '$.posted', '$.season', '$.table_notice', '$.sending', '$.messaged',
            '$.message'), json_object(
            'format', 'races', 'most', 8, 'asking', state -> 'heat',
            'phase', CASE
                WHEN (SELECT phase FROM heats WHERE id = state ->> 'heat') = 'lobby' THEN 'lobby'
                WHEN stage IN ('final', 'finished', 'ended', 'forgotten') THEN 'between'
                ELSE stage END,
            'standings_after', (state ->> 'run') - (state ->> 'table_notice' > state ->> 'posted'))),
        json_patch(json_remove(state -> 'season', '$.looked', '$.driveable_for'), json_object(
            'format', 'season', 'zone', 'UTC',
            'hour', (state ->> '$.season.first_close') % 86400 / 3600,
            'phase', iif(stage IN ('open', 'scored'), stage, 'between'))))));
UPDATE series SET stage = 'live' WHERE stage NOT IN ('finished', 'ended', 'forgotten');
ALTER TABLE series RENAME COLUMN stage TO status;
DROP INDEX one_series_to_a_channel;
CREATE UNIQUE INDEX one_series_to_a_channel ON series (channel) WHERE status = 'live';

UPDATE entrants SET name = '' WHERE user IS NULL AND level IS NULL;
