-- A server's open trials, without reading the year of closed ones before them.
CREATE INDEX trials_not_final_in ON trials (server) WHERE NOT final;
