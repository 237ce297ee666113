-- A rated person whose car the autopilot mostly drove. They can lose by it, and nobody can gain.
ALTER TABLE results ADD COLUMN coasted INTEGER NOT NULL DEFAULT 0;
