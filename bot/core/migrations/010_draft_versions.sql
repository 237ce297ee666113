-- A draft is a stack of versions. The newest is the one shown, and Undo deletes it.
-- A draft whose pasted text has not yet made a track has none.
CREATE TABLE draft_versions (
    id INTEGER PRIMARY KEY,
    draft INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    proof TEXT NOT NULL,
    text TEXT NOT NULL,
    recipe TEXT NOT NULL, -- what generated it, or null in JSON
    edited INTEGER NOT NULL, -- whether it may differ from what its recipe makes
    typed TEXT NOT NULL DEFAULT '', -- the text from the form, if this is just what that says
    other_proof TEXT, -- a picture's other reading
    other_text TEXT
) STRICT;
CREATE INDEX draft_versions_by_draft ON draft_versions (draft);

INSERT INTO draft_versions (draft, proof, text, recipe, edited)
    SELECT id, proof, text, recipe, revision > 0 FROM drafts ORDER BY id;
-- What was last sent from the form, sound or not.
ALTER TABLE drafts ADD COLUMN pasted TEXT NOT NULL DEFAULT '';
ALTER TABLE drafts DROP COLUMN recipe;
ALTER TABLE drafts DROP COLUMN proof;
ALTER TABLE drafts DROP COLUMN text;
