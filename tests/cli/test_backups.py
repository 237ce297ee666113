import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.database import Database
from bot.host import pulse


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
    assert [path.name for path in Path().glob("*replaced*")] == ["killed.db.replaced-1"]
    assert notes("killed.db.replaced-1") == ["early", "late"]


def test_a_name_whose_log_was_left_behind_is_not_used_again(racetrack, live):
    racetrack("backup", "copy.db")
    shutil.copy("races.db-wal", "races.db.replaced-1-wal")
    live.execute("INSERT INTO notes VALUES ('late')")
    live.close()
    assert "races.db.replaced-2" in racetrack("restore", "copy.db").out
    assert notes("races.db.replaced-2") == ["early", "late"]


def test_a_ruined_database_is_replaced_and_kept(racetrack, live):
    racetrack("backup", "copy.db")
    live.close()
    Path("races.db").write_text("ruined\n" * 100)
    assert racetrack("restore", "copy.db").status == 0
    assert notes("races.db") == ["early"]
    assert Path("races.db.replaced-1").read_text() == "ruined\n" * 100


def test_ids_carry_on_from_the_higher_of_the_two_databases(racetrack, live):
    def new_id(connection):
        [(made,)] = connection.execute(
            "INSERT INTO series VALUES (NULL, 1, 1, 'ended', '') RETURNING id"
        )
        return made

    racetrack("backup", "none.db")
    assert new_id(live) == 1
    racetrack("backup", "one.db")
    assert new_id(live) == 2
    racetrack("backup", "two.db")
    live.execute("UPDATE sqlite_sequence SET seq = 1")
    live.close()
    for name, expected in ("two.db", 3), ("one.db", 4), ("none.db", 5):
        racetrack("restore", name)
        with closing(sqlite3.connect("races.db", isolation_level=None)) as restored:
            assert new_id(restored) == expected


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
