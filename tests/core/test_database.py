import asyncio
import sqlite3
from concurrent.futures import wait
from contextlib import closing
from contextvars import Context

import pytest

from bot.core import scrub
from bot.core.database import APPLICATION_ID, Database, StorageError
from bot.core.tasks import Tasks


@pytest.fixture
async def database(tmp_path):
    made = Database(tmp_path / "new folder" / "races.db")
    await made.open()
    yield made
    await made.close()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999;", "newer release"),
        ("", "another program"),
    ],
)
async def test_a_file_that_is_not_ours_to_change_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "races.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"CREATE TABLE future (x); {script}")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await Database(path).open()
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("shopping list\n" * 100)
    with pytest.raises(StorageError, match="not a database"):
        await Database(path).open()
    assert path.read_text() == "shopping list\n" * 100


async def test_a_failed_transaction_is_never_seen_by_another_task(database):
    async def fail():
        async with database.transaction() as transaction:
            await transaction.write("INSERT INTO bars VALUES (1, 2)")
            await transaction.write("INSERT INTO bars VALUES (1, 2)")

    failure, seen = await asyncio.gather(
        fail(), database.run("SELECT * FROM bars"), return_exceptions=True
    )
    assert isinstance(failure, StorageError) and seen == []
    await database.run("INSERT INTO bars VALUES (1, 2)")


async def test_a_read_beside_an_open_transaction_raises_and_does_not_wait(database):
    async with database.transaction() as transaction:
        await transaction.write("INSERT INTO bars VALUES (1, 2)")
        with pytest.raises(RuntimeError, match="use the open transaction"):
            await database.run("SELECT 1")
        with pytest.raises(RuntimeError, match="use the open transaction"):
            await asyncio.gather(database.run("SELECT 1"))
        background = Tasks().spawn(database.run("SELECT count(*) FROM bars"))
        assert len(await transaction.run("SELECT * FROM bars")) == 1
    assert (await background)[0][0] == 1


async def test_writes_held_by_an_abandoned_transaction_never_run(database):
    with pytest.raises(KeyError):
        async with database.transaction() as transaction:
            await transaction.write("INSERT INTO bars VALUES (1, 2)")
            raise KeyError
    assert await database.run("SELECT * FROM bars") == []


async def test_a_glance_waits_for_nobody_and_sees_only_what_is_committed(database):
    async with database.transaction() as transaction:
        await transaction.run("INSERT INTO bars VALUES (1, 2)")
        assert len(await transaction.glance("SELECT * FROM bars")) == 1
        assert await Tasks().spawn(database.glance("SELECT * FROM bars")) == []
    assert len(await database.glance("SELECT * FROM bars")) == 1


async def test_only_a_transaction_that_asks_goes_unsynced_even_if_it_fails(database):
    normal, full = 1, 2
    with pytest.raises(KeyError):
        async with database.transaction(synced=False) as transaction:
            assert (await transaction.run("SELECT * FROM pragma_synchronous"))[0][0] == normal
            raise KeyError
    assert (await database.run("SELECT * FROM pragma_synchronous"))[0][0] == full


async def test_too_old_an_sqlite_is_named_before_any_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.37.2")
    with pytest.raises(StorageError, match=r"needs SQLite 3\.38 or newer.* has 3\.37\.2$"):
        await Database(tmp_path / "races.db").open()
    assert not list(tmp_path.iterdir())


async def test_nothing_is_written_while_a_scrub_checkpoints(database, monkeypatch):
    """SQLite before 3.51.3 can damage the file if the two meet."""
    loop, connect, written = asyncio.get_running_loop(), sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            write = database.write("INSERT INTO outages VALUES (1, 2)")
            by_another_task = Context().run(asyncio.run_coroutine_threadsafe, write, loop)
            written.append(bool(wait([by_another_task], 0.01).done))

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    await scrub.rewrite_tables(database)
    assert await scrub.empty_log(database)
    assert [(len(written),)] == list(map(tuple, await database.run("SELECT count(*) FROM outages")))
    assert len(written) > 10 and not any(written)
