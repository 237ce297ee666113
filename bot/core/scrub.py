"""Taking every byte of what was deleted out of the database's files.

`secure_delete` overwrites a deleted row, but two other copies outlive it. The write-ahead log keeps
old pages. And when SQLite moves a row to another page, the old copy stays in the first page's spare
room. So each table is written afresh, which frees and zeroes all its pages, and then the log is
emptied. VACUUM would do as much, but would hold up every race while it copied the whole file.
"""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.core import deadlines
from bot.core.database import Database, Sql, storage_errors
from bot.core.deadlines import Job
from bot.core.timer import Timer
from bot.core.times import MINUTE

SCRUB = Job("scrub")
REST = 10 * MINUTE  # between scrubs, so that one serves many deletions
READER_WAIT = 30

# Moves and roads are most of the file, and name no person, server or track.
NAMELESS = ("events", "layouts")


class Scrubber:
    def __init__(self, database: Database, timer: Timer) -> None:
        self._database, self._timer = database, timer
        self._rested_at = 0.0
        timer.handlers[SCRUB] = self._serve

    async def owe(self, transaction: Sql) -> None:
        """Call this in the transaction that deletes something which must leave no trace."""
        await self._timer.put(transaction, SCRUB, 0, 0)  # due however the clock is set

    async def _serve(self, subject: int) -> None:
        await asyncio.sleep(min(REST, self._rested_at - time.monotonic()))
        owed = await deadlines.find(self._database, SCRUB, subject)
        self._rested_at = time.monotonic() + REST  # after a failure too: it holds up every race
        await rewrite_tables(self._database)
        while not await empty_log(self._database):  # noqa: ASYNC110 (the reader is another process)
            await asyncio.sleep(READER_WAIT)
        await deadlines.settle(self._database, owed)


async def rewrite_tables(database: Database) -> None:
    """Each in a transaction of its own, with everyone else's turn in between."""
    tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    for (table,) in await database.run(tables):
        if table not in NAMELESS:
            async with database.paused():
                await asyncio.to_thread(_rewrite, database.path, table)
                # In the pause too: before 3.51.3, a checkpoint beside a write can damage the file.
                await asyncio.to_thread(_checkpoint, database.path, "PASSIVE")


async def empty_log(database: Database) -> bool:
    """False while a reader, such as a backup, still needs it."""
    async with database.paused():
        return await asyncio.to_thread(_checkpoint, database.path, "TRUNCATE")


def _rewrite(path: Path, table: str) -> None:
    with storage_errors(), _connect(path) as sql:
        own = "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ?"
        triggers = dict(sql.execute(own, (table,)))
        # Neither a trigger nor a cascade may take these rows to be really going.
        steps = [
            "PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0",
            "BEGIN IMMEDIATE",
            *(f"DROP TRIGGER {name}" for name in triggers),
            f"CREATE TEMP TABLE kept AS SELECT * FROM {table}",
            f"DELETE FROM {table}",
            f"INSERT INTO {table} SELECT * FROM kept",
            *triggers.values(),
            "COMMIT",
        ]
        sql.executescript(";\n".join(steps))


def _checkpoint(path: Path, mode: str) -> bool:
    with storage_errors(), _connect(path) as sql:
        [(busy, _, _)] = sql.execute(f"PRAGMA wal_checkpoint({mode})")
        return not busy


def _connect(path: Path) -> closing[sqlite3.Connection]:
    """A connection with settings of its own. It waits for no lock, since races wait for it."""
    return closing(sqlite3.connect(path, timeout=0, isolation_level=None))
