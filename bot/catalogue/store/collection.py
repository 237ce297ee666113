"""A server's own tracks."""

from dataclasses import replace

from bot.catalogue.model import Saved
from bot.catalogue.store import layouts
from bot.core.database import Sql
from tracks.track import Track

_SAVED = f"SELECT {', '.join(Saved._fields)} FROM tracks"


async def of_server(sql: Sql, server: int) -> list[Saved]:
    """Newest first."""
    rows = await sql.run(f"{_SAVED} WHERE server = ? ORDER BY id DESC", server)
    return [Saved(*row) for row in rows]


async def get(sql: Sql, track_id: int) -> Saved | None:
    return next((Saved(*row) for row in await sql.run(f"{_SAVED} WHERE id = ?", track_id)), None)


async def load(sql: Sql, saved: Saved) -> Track:
    return replace(await layouts.load(sql, saved.layout), name=saved.name, author=saved.author)


async def add(sql: Sql, server: int, channel: int, user: int, track: Track, par: int) -> Saved:
    await layouts.save(sql, track)
    [(track_id,)] = await sql.run(
        """INSERT INTO tracks (server, channel, layout, name, folded, par, user, author)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        server,
        channel,
        track.digest,
        track.name,
        track.name.casefold(),
        par,
        user,
        track.author,
    )
    return Saved(track_id, server, channel, track.digest, track.name, par, user, track.author)


async def remove(sql: Sql, saved: Saved) -> None:
    await sql.write("DELETE FROM tracks WHERE id = ?", saved.id)


async def added_by(sql: Sql, user: int) -> list[dict[str, object]]:
    rows = await sql.run(
        """SELECT 'saved' AS state, server, name, author, par, text
           FROM tracks JOIN layouts ON digest = layout WHERE user = ? ORDER BY id""",
        user,
    )
    return [dict(row) for row in rows]


async def erase_user(sql: Sql, user: int) -> None:
    """Saved tracks stay with their servers, without an author."""
    await sql.write("UPDATE tracks SET user = NULL, author = '' WHERE user = ?", user)
