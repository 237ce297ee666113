-- `daily_hour` is on the clocks of `zone`. Day `day` has the date `day_date` there.
ALTER TABLE servers ADD zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE servers ADD day_date TEXT NOT NULL DEFAULT '1970-01-01';
UPDATE servers SET day_date = date(day_ends - 86400, 'unixepoch');

-- A preset is NULL until someone chooses one. Any change of settings stored 'Standard', so that
-- counts as a choice only where nothing else explains the row.
ALTER TABLE servers RENAME preset TO stored_preset;
ALTER TABLE servers ADD preset TEXT;
UPDATE servers SET preset = stored_preset WHERE stored_preset != 'Standard'
    OR (controls = 'both' AND track_role IS NULL AND daily_channel IS NULL AND day = 0);
ALTER TABLE servers DROP stored_preset;

-- A rating rests when its driver has not raced for a while.
ALTER TABLE finishes ADD at INTEGER NOT NULL DEFAULT 0;
UPDATE finishes SET at = (SELECT active_at FROM heats WHERE heats.id = heat);
ALTER TABLE ratings ADD raced_at INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET raced_at = (
    SELECT coalesce(max(at), 0) FROM seats CROSS JOIN finishes USING (heat)
    CROSS JOIN results USING (heat)
    WHERE seats.user = ratings.user AND finishes.server = ratings.server
    AND seat = number AND human AND humans > 1 AND heat NOT IN (SELECT heat FROM struck));

-- A new record is part of its race's result, and has no message of its own.
DELETE FROM deadlines WHERE kind = 'record';
