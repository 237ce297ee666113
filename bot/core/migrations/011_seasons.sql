-- A season is a series whose fixtures are trials.
ALTER TABLE series_races ADD trial INTEGER REFERENCES trials ON DELETE SET NULL;
CREATE UNIQUE INDEX series_races_by_trial ON series_races (trial) WHERE trial IS NOT NULL;

-- The latest stage in which they set out, counting from 0.
ALTER TABLE entrants ADD last_driven INTEGER;
