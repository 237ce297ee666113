-- The lobby of a series may hold more drivers than one race does.
ALTER TABLE heats ADD COLUMN places INTEGER;

-- A heat may have an end, which is put off by the time lost to outages since it began.
ALTER TABLE heats ADD COLUMN ends_at INTEGER;
ALTER TABLE heats ADD COLUMN began_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE heats ADD COLUMN given_back INTEGER NOT NULL DEFAULT 0;

-- The name of someone who erased their data is worded for each reader.
UPDATE seats SET name = '' WHERE user IS NULL AND state ->> 'level' IS NULL;

-- The `sends` table keeps a message from coming twice.
ALTER TABLE nudges RENAME TO notices;
ALTER TABLE notices DROP COLUMN batch;
DROP INDEX nudges_by_user;
CREATE INDEX notices_by_user ON notices (user);

-- Fields that are renamed. Neither of these columns holds any text of a user's.
UPDATE seats SET state = replace(replace(state, '"called', '"pinged'), '"call":', '"ping_kind":');
UPDATE boards SET state = replace(state, '"called":', '"pinged":');
