"""The rows that remember which messages have been sent, or may have been."""

from typing import NamedTuple

from bot.core.database import Database, Sql
from bot.core.times import DAY

KEPT = 40 * DAY  # longer than anything goes on trying to send


class Send(NamedTuple):
    mark: str
    message: int | None  # None until it is known to have arrived
    at: int  # when it was first tried


async def find(sql: Sql, name: str) -> Send | None:
    rows = await sql.glance("SELECT mark, message, at FROM sends WHERE name = ?", name)
    return Send(*rows[0]) if rows else None


async def begin(sql: Sql, name: str, mark: str, now: int) -> None:
    note = "INSERT INTO sends VALUES (?1, ?2, NULL, ?3) ON CONFLICT DO UPDATE SET mark = ?2"
    await sql.write(note, name, mark, now)


async def confirm(database: Database, name: str, message: int) -> None:
    async with database.transaction(synced=False) as transaction:  # a search would find it again
        await transaction.write("UPDATE sends SET message = ? WHERE name = ?", message, name)


async def is_known(sql: Sql, message: int) -> bool:
    return bool(await sql.glance("SELECT 1 FROM sends WHERE message = ?", message))


async def forget_old(sql: Sql, now: int) -> None:
    await sql.write("DELETE FROM sends WHERE at < ?", now - KEPT)
