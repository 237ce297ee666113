-- When nobody could reach the bot, so that a restart forgets no outage and counts as one itself.
CREATE TABLE gaps (
    begins INTEGER NOT NULL,
    ends INTEGER -- NULL for the one that will have begun if the bot is not heard from again
) STRICT;
