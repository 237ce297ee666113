"""The erasures that a database has had. Only someone who has an id can tell if it is among them."""

import hashlib
from collections.abc import Mapping

from bot.core.database import Sql

ALL = "SELECT fingerprint, at FROM erasures"


def fingerprint(user: int) -> bytes:
    return hashlib.sha256(f"erased {user}".encode()).digest()[:16]


async def last_of(sql: Sql, user: int) -> int | None:
    rows = await sql.run(f"{ALL} WHERE fingerprint = ?", fingerprint(user))
    return int(rows[0]["at"]) if rows else None


async def load(sql: Sql) -> dict[bytes, int]:
    return {row["fingerprint"]: row["at"] for row in await sql.run(ALL)}


async def save(sql: Sql, erasures: Mapping[bytes, int]) -> None:
    for row in erasures.items():
        await sql.write("REPLACE INTO erasures VALUES (?, ?)", *row)


async def users(sql: Sql) -> set[int]:
    """Everyone whom any table names."""
    tables = await sql.run(
        """SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
           WHERE t.type = 'table' AND c.name = 'user'"""
    )
    named = " UNION ".join(f"SELECT user FROM {table} WHERE user > 0" for (table,) in tables)
    return {user for (user,) in await sql.run(named)}
