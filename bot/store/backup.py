"""Whole copies of a database, which may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.database import APPLICATION_ID, StorageError

# Files that SQLite keeps beside a database, and would apply to any other that took its name.
JOURNALS = ("-wal", "-shm", "-journal")


def copy(source: Path, target: Path) -> None:
    """Write one moment of `source` to a new file that needs no journal, and check it."""
    if not source.is_file():
        raise StorageError("there is no such file")
    target.touch(0o600, exist_ok=False)  # it holds players' names
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            if old.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise StorageError("it is not a Racetrack database")
            old.backup(new)  # in one read transaction, which holds up no writer
            new.execute("PRAGMA journal_mode = DELETE")
            if new.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError("it is damaged")
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


def set_aside(database: Path, name: Path) -> None:
    """Rename a database that nothing has open, with the journals that hold its last moves."""
    for suffix in (*JOURNALS, ""):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{name}{suffix}")
