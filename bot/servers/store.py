"""Reading and writing settings and bars."""

import hashlib
from dataclasses import astuple
from datetime import date

from bot.core.database import Sql
from bot.game.rules import Preset
from bot.servers.model import Controls, Day, Notify, PlayerSettings, ServerSettings


async def of_server(sql: Sql, server: int) -> ServerSettings:
    for row in await sql.run("SELECT * FROM servers WHERE id = ?", server):
        return ServerSettings(
            Preset(row["preset"]) if row["preset"] else None,
            Controls(row["controls"]),
            row["track_role"],
            row["daily_channel"],
            row["daily_hour"],
            row["zone"],
            Day(row["day"], row["day_ends"], date.fromisoformat(row["day_date"])),
        )
    return ServerSettings()


async def save_server(sql: Sql, server: int, settings: ServerSettings) -> None:
    *plain, day = astuple(settings)
    await sql.write(
        """REPLACE INTO servers (id, preset, controls, track_role, daily_channel, daily_hour, zone,
               day, day_ends, day_date) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        server,
        *plain,
        day.number,
        day.ends,
        day.date.isoformat(),
    )


async def of_player(sql: Sql, user: int) -> PlayerSettings:
    for row in await sql.run("SELECT * FROM players WHERE user = ?", user):
        return PlayerSettings(Notify(row["notify"]), row["away_until"], row["planners_passed"])
    return PlayerSettings()


async def save_player(sql: Sql, user: int, settings: PlayerSettings) -> None:
    await sql.write("REPLACE INTO players VALUES (?, ?, ?, ?)", user, *astuple(settings))


def fingerprint(user: int) -> int:
    """What a bar holds in place of the id of someone who erased their data. Always negative."""
    return -1 - int.from_bytes(hashlib.sha256(f"bar {user}".encode()).digest()[:7])


async def is_barred(sql: Sql, server: int, user: int) -> bool:
    return server in await barred_from(sql, user)


async def barred_from(sql: Sql, user: int) -> list[int]:
    rows = await sql.run("SELECT server FROM bars WHERE user IN (?, ?)", user, fingerprint(user))
    return [server for (server,) in rows]


async def barred_in(sql: Sql, server: int) -> list[int]:
    """User ids and fingerprints."""
    return [user for (user,) in await sql.run("SELECT user FROM bars WHERE server = ?", server)]


async def bar(sql: Sql, server: int, user: int) -> None:
    if not await is_barred(sql, server, user):
        await sql.write("INSERT INTO bars VALUES (?, ?)", server, user)


async def unbar(sql: Sql, server: int, user: int) -> bool:
    lift = "DELETE FROM bars WHERE server = ? AND user IN (?, ?) RETURNING 1"
    return bool(await sql.run(lift, server, user, fingerprint(user)))


async def erase_user(sql: Sql, user: int) -> None:
    await sql.write("DELETE FROM players WHERE user = ?", user)
    await sql.write("UPDATE bars SET user = ? WHERE user = ?", fingerprint(user), user)
