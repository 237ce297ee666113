-- A server's open trials, without reading the year of closed ones before them.
CREATE INDEX trials_not_final_in ON trials (server) WHERE NOT final;

ALTER TABLE heats ADD COLUMN cut_off_for INTEGER NOT NULL DEFAULT 0;
