"""The SQLite file: opening, migrating, and one task at a time on its one connection."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from importlib.resources import files
from pathlib import Path
from typing import Any, Protocol

import aiosqlite

Row = sqlite3.Row
_Batch = tuple[str, list[Sequence[object]]]  # a statement, and each set of values for it
_WRITES = ("BEGIN", "INSERT", "REPLACE", "UPDATE", "DELETE")

APPLICATION_ID = 0x52414345  # "RACE"
BUSY_SECONDS = 2

# Whether this task has committed a change, so that a later failure is not said to have made none.
has_written = ContextVar("has_written", default=False)


class StorageError(Exception):
    """The database could not do what was asked, and nothing was changed."""


class Sql(Protocol):
    """The database, where each statement stands alone, or a transaction on it."""

    async def run(self, statement: str, *values: object) -> list[Row]: ...


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StorageError(str(error)) from error


@contextmanager
def _noting_writes(connection: aiosqlite.Connection) -> Iterator[None]:
    before = connection.total_changes
    yield
    if connection.total_changes != before:
        has_written.set(True)


class Transaction:
    """Holds back writes that return nothing, until the next statement that does or the commit.

    Every race waits in line for the connection, and a trip to its thread costs more than the SQL.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._held: list[_Batch] = []

    async def run(self, statement: str, *values: object) -> list[Row]:
        if statement.startswith(_WRITES) and "RETURNING" not in statement:
            self._held.append((statement, [values]))
            return []
        return await self.run_now(statement, *values)

    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._held.append((statement, list(rows)))

    async def run_now(self, statement: str, *values: object) -> list[Row]:
        held, self._held = self._held, []

        def in_one_trip(connection: sqlite3.Connection) -> list[Row]:
            for earlier, rows in held:
                for row in rows:
                    connection.execute(earlier, row)
            return connection.execute(statement, values).fetchall()

        # aiosqlite has no public way to run several statements and stop at the first that fails.
        inside: Any = self._connection
        with _storage_errors():
            return list(await inside._execute(in_one_trip, inside._conn))


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # Reads take it too, or they would see another task's uncommitted rows.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        """Create or migrate the file, unless it is open already."""
        if self._connection:
            return
        with _storage_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(
                self.path, isolation_level=None, timeout=BUSY_SECONDS
            )
            self._connection.row_factory = Row
            try:
                await self._migrate(self._connection)
            except BaseException:
                await self.close()
                raise

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    async def run(self, statement: str, *values: object) -> list[Row]:
        async with self._lock:
            connection = self._open_connection()
            with _noting_writes(connection):
                return await Transaction(connection).run_now(statement, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._lock:
            connection = self._open_connection()
            transaction = Transaction(connection)
            try:
                with _noting_writes(connection):
                    await transaction.run("BEGIN IMMEDIATE")
                    yield transaction
                    await transaction.run("COMMIT")
            except BaseException:
                with _storage_errors():
                    await connection.rollback()
                raise

    def _open_connection(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise StorageError("the database is closed")
        return self._connection

    async def _migrate(self, connection: aiosqlite.Connection) -> None:
        scripts = {int(f.name[:3]): f for f in files("bot.store").joinpath("migrations").iterdir()}
        [(version, application, tables)] = await self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if tables and application != APPLICATION_ID:
            raise StorageError("it belongs to another program")
        if version > max(scripts):
            raise StorageError("it was written by a newer release of Racetrack, so upgrade the bot")
        # FULL, so that a move shown to a player outlives a power cut. Erased names are overwritten.
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            " PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        for number in sorted(number for number in scripts if number > version):
            await connection.executescript(
                f"BEGIN IMMEDIATE; {scripts[number].read_text('utf-8')}\n"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
            )
