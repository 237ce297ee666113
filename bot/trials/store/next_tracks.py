"""Tracks made ahead of their day. They are in no trial yet, so no screen can reach them."""

import asyncio
from datetime import date

from bot.core.database import Sql
from bot.trials.model.trial import Course
from tracks.text import read_track, write_track


async def save(sql: Sql, server: int, day: date, course: Course) -> None:
    text = await asyncio.to_thread(write_track, course.track)
    insert = "REPLACE INTO next_tracks VALUES (?, ?, ?, ?, ?, ?)"
    await sql.write(insert, server, day.isoformat(), text, course.par, *course.start)


async def has_track(sql: Sql, server: int, day: date) -> bool:
    """Whether a day has one, here or in its daily."""
    find = """SELECT 1 FROM next_tracks WHERE server = ?1 AND date = ?2
              UNION ALL SELECT 1 FROM trials WHERE server = ?1 AND date = ?2"""
    return bool(await sql.run(find, server, day.isoformat()))


async def find(sql: Sql, server: int, day: date) -> Course | None:
    query = "SELECT track, par, start_x, start_y FROM next_tracks WHERE server = ? AND date = ?"
    for text, par, x, y in await sql.run(query, server, day.isoformat()):
        return Course(await asyncio.to_thread(read_track, text), par, (x, y))
    return None


async def delete_up_to(sql: Sql, server: int, day: date) -> None:
    delete = "DELETE FROM next_tracks WHERE server = ? AND date <= ?"
    await sql.write(delete, server, day.isoformat())
