"""Whole copies of a database, which may be in use."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from bot.admin.store import erasures
from bot.core.database import APPLICATION_ID, StorageError
from bot.races.model.heat import BOARD, SWEEP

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


def take_over(restored: Path, present: Path, live: str) -> None:
    """Ready a restored database for channels that have seen all that `present` did.

    `live` is the condition for a heat that is not over.
    """
    ids = _salvage(present, "SELECT name, seq FROM sqlite_sequence")
    revisions = _salvage(present, "SELECT id, revision FROM heats")
    try:
        with closing(sqlite3.connect(restored)) as new, new:
            # An old button must never reach a new race, nor an old nonce swallow a new board.
            ours = dict(new.execute("SELECT name, seq FROM sqlite_sequence"))
            for table, last in ids:
                if last > ours.get(table, 0):
                    new.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
                    new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))
            new.executemany(
                f"UPDATE heats SET revision = max(revision, ?2) WHERE id = ?1 AND {live}", revisions
            )
            new.execute(
                f"UPDATE heats SET revision = revision + 1, repost = revision + 1 WHERE {live}"
            )
            # The pings on record may have been deleted since, so each open turn gets a new one.
            new.execute(
                f"""UPDATE seats SET state = json_set(state, '$.turn.pinged', revision) FROM heats
                    WHERE id = heat AND {live} AND state ->> '$.turn.pinged' > 0"""
            )
            # Long overdue, so served after all else, newest first: a sweep needs its board up.
            new.executemany(
                "REPLACE INTO deadlines (kind, subject, due)"
                f" SELECT ?, id, ? FROM heats WHERE {live}",
                [(BOARD.kind, 2), (SWEEP.kind, 1)],
            )
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


def erasures_in(database: Path) -> dict[bytes, int]:
    return dict(_salvage(database, erasures.ALL))


def _salvage(database: Path, query: str) -> list[Any]:
    """Rows from a database that may be damaged or gone. Closing it folds its journals in."""
    with suppress(sqlite3.Error):
        if database.is_file():
            with closing(sqlite3.connect(database)) as old:
                return old.execute(query).fetchall()
    return []


def set_aside(database: Path) -> Path:
    """Rename a database that nothing has open, with any journals, to a name wholly unused."""
    parts = (*JOURNALS, "")
    names = (f"{database}.replaced-{number}" for number in count(1))
    name = next(name for name in names if not any(Path(name + part).exists() for part in parts))
    for part in parts:
        if (file := Path(f"{database}{part}")).exists():
            file.rename(name + part)
    return Path(name)


def replaced(database: Path) -> list[Path]:
    """The databases that were set aside, even if only a journal of one is left."""
    pattern = re.compile(rf"({re.escape(database.name)}\.replaced-\d+)({'|'.join(JOURNALS)})?")
    matches = (pattern.fullmatch(file.name) for file in database.parent.iterdir())
    return sorted({database.with_name(match[1]) for match in matches if match})


def discard(database: Path) -> None:
    for part in (*JOURNALS, ""):
        Path(f"{database}{part}").unlink(missing_ok=True)


def unfinished(database: Path) -> list[Path]:
    """Where a backup is being written beside the database, or one or a restore was killed."""
    return [draft.parent for draft in database.parent.glob(".racetrack-*/draft")]


def discard_unfinished(folder: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)
