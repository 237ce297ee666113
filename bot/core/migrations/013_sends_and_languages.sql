ALTER TABLE gaps RENAME TO outages;

-- Messages that must not come twice. A row is written before its message is sent.
CREATE TABLE sends (
    name TEXT PRIMARY KEY, -- a digest, of the channel and of what the sender calls the message
    mark TEXT NOT NULL, -- a digest, by which the message is found if its send is never confirmed
    message INTEGER,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sends_by_age ON sends (at);
CREATE INDEX sends_by_message ON sends (message) WHERE message IS NOT NULL;
ALTER TABLE ballots DROP COLUMN mark;

CREATE TABLE server_languages (
    server INTEGER PRIMARY KEY,
    language TEXT NOT NULL
) STRICT;

-- Only for someone who has chosen a language, been offered one, or asked for direct messages.
CREATE TABLE languages (
    user INTEGER PRIMARY KEY,
    chosen TEXT,
    locale TEXT NOT NULL DEFAULT '', -- their Discord's, when they last pressed anything
    offered INTEGER NOT NULL DEFAULT 0 -- whether they were asked if a server should speak it
) STRICT;
INSERT INTO languages (user) SELECT user FROM players WHERE notify = 'dm';

-- What each driver was last seen to be called in a server.
CREATE TABLE names (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (user, server)
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_server ON names (server);
INSERT INTO names (user, server, name) SELECT user, server, name FROM (
    SELECT user, server, name, max(at) FROM (
        SELECT user, server, name, active_at AS at FROM seats JOIN heats ON id = heat
        UNION ALL
        SELECT user, server, name, closes - 86400 FROM runs JOIN trials ON trials.id = trial)
    WHERE user IS NOT NULL GROUP BY user, server);
