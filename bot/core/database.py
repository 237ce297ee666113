"""The SQLite file: opening, migrating, and one task at a time on the connection that writes."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, Protocol

import aiosqlite

Row = sqlite3.Row
_Write = tuple[str, Sequence[object]]  # a statement and its values

APPLICATION_ID = 0x52414345  # "RACE"
BUSY_SECONDS = 2
OLDEST_SQLITE = 3, 38  # for the ->> operator

# Whether this task has committed a change, so that a later failure is not said to have made none.
has_written = ContextVar("has_written", default=False)
# The transaction that this task, or the task that waits for it, has open.
inside: ContextVar["Transaction | None"] = ContextVar("inside", default=None)


class StorageError(Exception):
    """The database could not do what was asked, and nothing was changed."""


class Sql(Protocol):
    """The database, where each statement stands alone, or a transaction on it."""

    async def run(self, statement: str, *values: object) -> list[Row]: ...

    async def write(self, statement: str, *values: object) -> None: ...

    async def glance(self, query: str, *values: object) -> list[Row]: ...


@contextmanager
def storage_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StorageError(str(error)) from error


class _Connection(sqlite3.Connection):
    """Runs the writes that were held back ahead of the next statement, in the same trip."""

    def __init__(self, held: list[_Write], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._held = held

    def execute(self, statement: str, values: Any = (), /) -> sqlite3.Cursor:
        writes, self._held[:] = self._held[:], []
        for write in writes:
            super().execute(*write)
        return super().execute(statement, values)


class Transaction:
    """Holds back each `write` until the next `run` or the commit.

    Every race waits in line for the connection, and a trip to its thread costs more than the SQL.
    """

    def __init__(self, connection: aiosqlite.Connection, held: list[_Write]) -> None:
        self._connection, self._held = connection, held

    async def run(self, statement: str, *values: object) -> list[Row]:
        with storage_errors():
            return list(await self._connection.execute_fetchall(statement, values))

    async def write(self, statement: str, *values: object) -> None:
        self._held.append((statement, values))

    async def glance(self, query: str, *values: object) -> list[Row]:
        return await self.run(query, *values)

    async def write_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._held.extend((statement, values) for values in rows)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        # Reads take it too, or they would see another task's uncommitted rows.
        self._lock = asyncio.Lock()
        self._held: list[_Write] = []
        self._current: Transaction | None = None

    async def open(self) -> None:
        """Create or migrate the file, unless it is open already."""
        if self._connection:
            return
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            oldest, present = ".".join(map(str, OLDEST_SQLITE)), sqlite3.sqlite_version
            raise StorageError(f"it needs SQLite {oldest} or newer, and this Python has {present}")
        with storage_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(
                self.path,
                isolation_level=None,
                timeout=BUSY_SECONDS,
                factory=partial(_Connection, self._held),
            )
            self._connection.row_factory = Row
            try:
                await self._migrate(self._connection)
                self._reader = sqlite3.connect(
                    self.path, timeout=BUSY_SECONDS, isolation_level=None
                )
                self._reader.row_factory = Row
                self._reader.execute("PRAGMA query_only = ON")
            except BaseException:
                await self.close()
                raise

    async def close(self) -> None:
        async with self._lock:
            if self._reader:
                self._reader.close()
            connection, self._connection, self._reader = self._connection, None, None
            if connection:
                await connection.close()

    async def run(self, statement: str, *values: object) -> list[Row]:
        async with self._turn() as alone:
            return await alone.run(statement, *values)

    async def write(self, statement: str, *values: object) -> None:
        await self.run(statement, *values)

    async def glance(self, query: str, *values: object) -> list[Row]:
        """Read a few committed rows by their key, at once: it is quicker than asking a thread."""
        self._check_outside()
        if self._reader is None:
            return await self.run(query, *values)
        with storage_errors():
            return self._reader.execute(query, values).fetchall()

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Keep everyone waiting, so that another connection can write."""
        async with self._turn():
            yield

    @asynccontextmanager
    async def transaction(self, *, synced: bool = True) -> AsyncIterator[Transaction]:
        """Unless `synced`, a power cut may undo it, which suits a note of work done."""
        async with self._turn(synced) as transaction:
            await transaction.write("BEGIN IMMEDIATE")
            yield transaction
            await transaction.run("COMMIT")

    def _check_outside(self) -> None:
        if self._current and inside.get() is self._current:
            raise RuntimeError("use the open transaction: the database would wait for it for ever")

    @asynccontextmanager
    async def _turn(self, synced: bool = True) -> AsyncIterator[Transaction]:
        self._check_outside()
        async with self._lock:
            if (connection := self._connection) is None:
                raise StorageError("the database is closed")
            changes, self._current = connection.total_changes, Transaction(connection, self._held)
            inside.set(self._current)
            # FULL, so that a move shown to a player outlives a power cut.
            self._held.append((f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}", ()))
            try:
                yield self._current
            except BaseException:
                with storage_errors():
                    await connection.rollback()
                raise
            finally:
                self._held.clear()
                self._current = None
            if connection.total_changes != changes:
                has_written.set(True)

    async def _migrate(self, connection: aiosqlite.Connection) -> None:
        scripts = {int(f.name[:3]): f for f in files("bot.core").joinpath("migrations").iterdir()}
        [(version, application, tables)] = await self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if tables and application != APPLICATION_ID:
            raise StorageError("it belongs to another program")
        if version > max(scripts):
            raise StorageError("it was written by a newer release of Racetrack, so upgrade the bot")
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        for number in sorted(number for number in scripts if number > version):
            await connection.executescript(
                f"BEGIN IMMEDIATE; {scripts[number].read_text('utf-8')}\n"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
            )
