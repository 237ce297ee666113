-- The lobby of a series may hold more drivers than one race does.
ALTER TABLE heats ADD COLUMN places INTEGER;

-- A heat may have an end, which is put off by the time lost to outages since it began.
ALTER TABLE heats ADD COLUMN ends_at INTEGER;
ALTER TABLE heats ADD COLUMN began_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE heats ADD COLUMN given_back INTEGER NOT NULL DEFAULT 0;
