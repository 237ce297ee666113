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

-- A board knew when it last pinged anyone. It now knows that for each seat.
UPDATE boards SET state = json_set(state, '$.told_at', json((
    SELECT json_group_object(CAST(number AS TEXT), boards.state -> 'called_at')
    FROM seats WHERE seats.heat = boards.heat)))
WHERE state ->> 'called_at' AND heat IN (SELECT id FROM heats WHERE phase = 'running');
