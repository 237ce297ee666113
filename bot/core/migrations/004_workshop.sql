-- A server's own tracks. AUTOINCREMENT, because an old button must never reach a new track.
CREATE TABLE tracks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL, -- where it was added, and is announced
    layout TEXT NOT NULL REFERENCES layouts,
    name TEXT NOT NULL,
    folded TEXT NOT NULL, -- the name without its letter case
    par INTEGER NOT NULL, -- under the standard rules
    user INTEGER, -- who added it; NULL once they have erased their data
    author TEXT NOT NULL,
    UNIQUE (server, folded)
) STRICT;
CREATE INDEX tracks_by_user ON tracks (user) WHERE user IS NOT NULL;
CREATE INDEX tracks_by_layout ON tracks (layout);

-- A proven track that is still being worked on. It holds its own text, so that the versions
-- that are tried and dropped leave nothing behind in layouts.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    recipe TEXT NOT NULL, -- what generated it, or null in JSON
    proof TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX drafts_by_user ON drafts (user);
CREATE INDEX drafts_by_server ON drafts (server);

-- A layout goes in the transaction that drops its last use.
CREATE VIEW unused_layouts AS SELECT digest FROM layouts
    WHERE NOT EXISTS (SELECT 1 FROM heats WHERE layout = digest)
    AND NOT EXISTS (SELECT 1 FROM tracks WHERE layout = digest)
    AND NOT EXISTS (SELECT 1 FROM series_races WHERE layout = digest);
CREATE TRIGGER track_removed AFTER DELETE ON tracks BEGIN
    DELETE FROM layouts WHERE digest = (SELECT digest FROM unused_layouts WHERE digest = old.layout);
END;
CREATE TRIGGER fixture_dropped AFTER DELETE ON series_races BEGIN
    DELETE FROM layouts WHERE digest = (SELECT digest FROM unused_layouts WHERE digest = old.layout);
END;
CREATE TRIGGER heat_deleted AFTER DELETE ON heats BEGIN
    DELETE FROM layouts WHERE digest = (SELECT digest FROM unused_layouts WHERE digest = old.layout);
END;
CREATE TRIGGER track_changed AFTER UPDATE OF layout ON heats WHEN new.layout != old.layout BEGIN
    DELETE FROM layouts WHERE digest = (SELECT digest FROM unused_layouts WHERE digest = old.layout);
END;
