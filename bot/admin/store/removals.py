"""Servers that have removed the bot, and the deleting of their data."""

import json

from bot.catalogue.store import collection
from bot.core import deadlines
from bot.core.database import Sql
from bot.grand_prix import store as series
from bot.records.store import ratings
from bot.records.store import times as records
from bot.servers import store as settings

DEADLINE = "purge"  # a server that has removed the bot
RACES_AT_ONCE = 20

# The table whose row each kind of deadline is about, for the kinds that post in a server.
POSTING = {
    deadlines.BOARD: "heats",
    deadlines.SWEEP: "heats",
    deadlines.REPLAY: "heats",
    records.DEADLINE: "heats",
    series.DEADLINE: "series",
}
_SERVER_COLUMNS = {"servers": "id"} | dict.fromkeys(
    ("heats", "series", "tracks", "drafts", "bars"), "server"
)


async def stored(sql: Sql) -> set[int]:
    """Every server with data here. It steps from one to the next along each index."""
    found: set[int] = set()
    for table, column in _SERVER_COLUMNS.items():
        rows = await sql.run(
            f"""WITH RECURSIVE steps (last) AS (
                    SELECT 0 UNION ALL
                    SELECT (SELECT min({column}) FROM {table} WHERE {column} > last)
                    FROM steps WHERE last NOT NULL)
                SELECT last FROM steps WHERE last"""
        )
        found.update(server for (server,) in rows)
    return found


async def removed(sql: Sql) -> set[int]:
    return {
        row[0] for row in await sql.run("SELECT subject FROM deadlines WHERE kind = ?", DEADLINE)
    }


async def is_removed(sql: Sql, server: int) -> bool:
    find = "SELECT 1 FROM deadlines WHERE kind = ? AND subject = ?"
    return bool(await sql.run(find, DEADLINE, server))


async def is_held(sql: Sql, kind: str, subject: int) -> bool:
    """Whether a deadline would post in a server that has removed the bot."""
    rows = await sql.run(f"SELECT server FROM {POSTING[kind]} WHERE id = ?", subject)
    return bool(rows) and await is_removed(sql, rows[0][0])


async def release(sql: Sql, server: int, now: int) -> None:
    """Call off a server's deletion, and bring forward what has been waiting for it."""
    await deadlines.clear(sql, DEADLINE, server)
    for kind, table in POSTING.items():
        await sql.write(
            f"""UPDATE deadlines SET due = ?, tries = 0 WHERE kind = ? AND tries
                AND (SELECT server FROM {table} WHERE id = subject) = ?""",
            now,
            kind,
            server,
        )


async def delete_some(sql: Sql, server: int) -> bool:
    """Delete a little of a server's data. False once nothing is left."""
    await series.delete_server(sql, server)
    rows = await sql.run(
        """DELETE FROM heats WHERE id IN (SELECT id FROM heats WHERE server = ? LIMIT ?)
           RETURNING id""",
        server,
        RACES_AT_ONCE,
    )
    for kind in (deadlines.RACE, *(kind for kind, table in POSTING.items() if table == "heats")):
        await sql.write(
            "DELETE FROM deadlines WHERE kind = ? AND subject IN (SELECT value FROM json_each(?))",
            kind,
            json.dumps([heat for (heat,) in rows]),
        )
    if not rows:
        await ratings.clear(sql, server)
        await ratings.end_recount(sql, server)
        await collection.delete_server(sql, server)
        await settings.delete_server(sql, server)
    return bool(rows)
