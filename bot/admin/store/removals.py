"""Servers that have removed the bot, and the deleting of their data."""

from collections.abc import Collection, Mapping
from itertools import product

from bot.admin.model import PURGE
from bot.core import deadlines
from bot.core.database import Sql
from bot.core.deadlines import Job

ROWS_AT_ONCE = 20


async def stored(sql: Sql, tables: Mapping[str, str]) -> set[int]:
    """Every server with data here. It steps from one to the next along each index."""
    found: set[int] = set()
    for table, column in tables.items():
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
        row[0] for row in await sql.run("SELECT subject FROM deadlines WHERE kind = ?", PURGE.kind)
    }


async def delete_some(
    sql: Sql, server: int, tables: Mapping[str, str], jobs: Collection[Job]
) -> bool:
    """Delete a little of a server's data, with its deadlines. False once nothing is left."""
    for table, column in tables.items():
        keys = await sql.run("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", table)
        key = ", ".join(name for (name,) in keys)
        rows = await sql.run(
            f"""DELETE FROM {table} WHERE ({key}) IN
                (SELECT {key} FROM {table} WHERE {column} = ? LIMIT ?) RETURNING {key}""",
            server,
            ROWS_AT_ONCE,
        )
        for job, row in product((job for job in jobs if job.table == table), rows):
            await deadlines.clear(sql, job, row[0])
        if rows:
            return True
    return False
