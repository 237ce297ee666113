import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.host import pulse
from bot.store.database import Database


@pytest.fixture
async def live(racetrack):
    """A connection like a running bot's, whose last writes are only in the write-ahead log."""
    database = Database(Path("races.db"))
    await database.open()
    await database.close()
    with closing(sqlite3.connect("races.db", isolation_level=None)) as connection:
        connection.executescript("CREATE TABLE notes (note); INSERT INTO notes VALUES ('early')")
        yield connection


def notes(path):
    with closing(sqlite3.connect(path)) as connection:
        return [note for (note,) in connection.execute("SELECT note FROM notes")]


def test_a_backup_is_one_file_with_all_that_was_committed(racetrack, live):
    live.execute("BEGIN IMMEDIATE")
    live.execute("INSERT INTO notes VALUES ('half made')")
    assert racetrack("backup", "copy.db").status == 0
    assert [path.name for path in Path().glob("copy*")] == ["copy.db"]
    assert notes("copy.db") == ["early"]


def test_a_restore_ignores_the_log_of_a_killed_bot_and_loses_nothing(racetrack, live, monkeypatch):
    racetrack("backup", "copy.db")
    live.execute("INSERT INTO notes VALUES ('late')")
    for suffix in "", "-wal", "-shm":
        shutil.copy(f"races.db{suffix}", f"killed.db{suffix}")
    monkeypatch.setenv("RACETRACK_DATABASE", "killed.db")
    assert racetrack("restore", "copy.db").status == 0
    assert notes("killed.db") == ["early"]
    assert notes("killed.db.replaced-1") == ["early", "late"]


def test_a_restore_needs_no_database_to_be_there(racetrack, live, monkeypatch):
    racetrack("backup", "copy.db")
    monkeypatch.setenv("RACETRACK_DATABASE", "new/machine.db")
    assert racetrack("restore", "copy.db").status == 0
    assert notes("new/machine.db") == ["early"]


def test_the_database_and_its_companions_are_never_the_target(racetrack, live):
    Path("link").symlink_to("races.db")
    for name in "races.db", "link", "races.db-wal", "races.db-lock":
        assert racetrack("backup", name).refused("overwrite")
    assert racetrack("restore", "link").refused("overwrite")
    Path("old.db-wal").touch()
    assert racetrack("backup", "old.db").refused("open as a database")
    assert notes("races.db") == ["early"]


def test_a_bad_restore_leaves_the_database_alone(racetrack, live):
    racetrack("backup", "copy.db")
    with pulse.claim(Path("races.db").resolve()):
        assert racetrack("restore", "copy.db").refused("already running")
    Path("text").write_text("not a database\n" * 100)
    Path("empty").touch()
    Path("cut").write_bytes(Path("copy.db").read_bytes()[:20_000])
    with closing(sqlite3.connect("copy.db")) as newer:
        newer.execute("PRAGMA user_version = 999")
    causes = {"text": "not a database", "empty": "not a Racetrack", "cut": "malformed"}
    for name, cause in (causes | {"gone": "no such file", "copy.db": "newer release"}).items():
        assert racetrack("restore", name).refused(cause)
    assert notes("races.db") == ["early"] and not list(Path().glob("*replaced*"))
