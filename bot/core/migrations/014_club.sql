-- `daily_hour` is on the clocks of `zone`. Day `day` has the date `day_date` there.
ALTER TABLE servers ADD zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE servers ADD day_date TEXT NOT NULL DEFAULT '1970-01-01';
UPDATE servers SET day_date = date(day_ends - 86400, 'unixepoch');

-- A preset is NULL until someone chooses one. Any change of settings stored 'standard', so that
-- counts as a choice only where nothing else explains the row.
ALTER TABLE servers RENAME preset TO stored_preset;
ALTER TABLE servers ADD preset TEXT;
UPDATE servers SET preset = stored_preset WHERE stored_preset != 'standard'
    OR (controls = 'both' AND track_role IS NULL AND daily_channel IS NULL AND day = 0);
ALTER TABLE servers DROP stored_preset;
