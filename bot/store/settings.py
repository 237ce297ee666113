"""What servers and players have chosen."""

from dataclasses import astuple, dataclass

from bot.store.database import Sql
from bot.store.heat import Controls, Notify


@dataclass(frozen=True)
class ServerSettings:
    preset: str = "Standard"
    controls: Controls = Controls.BOTH
    track_role: int | None = None


@dataclass(frozen=True)
class PlayerSettings:
    notify: Notify = Notify.MENTION
    away_until: int = 0


async def of_server(sql: Sql, server: int) -> ServerSettings:
    for row in await sql.run("SELECT * FROM servers WHERE id = ?", server):
        return ServerSettings(row["preset"], Controls(row["controls"]), row["track_role"])
    return ServerSettings()


async def save_server(sql: Sql, server: int, settings: ServerSettings) -> None:
    await sql.run("REPLACE INTO servers VALUES (?, ?, ?, ?)", server, *astuple(settings))


async def of_player(sql: Sql, user: int) -> PlayerSettings:
    for row in await sql.run("SELECT * FROM players WHERE user = ?", user):
        return PlayerSettings(Notify(row["notify"]), row["away_until"])
    return PlayerSettings()


async def save_player(sql: Sql, user: int, settings: PlayerSettings) -> None:
    await sql.run("REPLACE INTO players VALUES (?, ?, ?)", user, *astuple(settings))


async def is_barred(sql: Sql, server: int, user: int) -> bool:
    return bool(await sql.run("SELECT 1 FROM bars WHERE server = ? AND user = ?", server, user))
