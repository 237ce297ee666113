"""Nothing of someone who erased their data stays in any file, or comes back with a backup."""

import asyncio
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.admin.service import privacy
from bot.admin.store import erasure_file
from bot.cli import backups
from bot.races.service.editing import edit_heat
from tests.support.paddock import confirm, dash_in, query, seated, store, tables, tables_holding
from tests.support.world import DAY, HOUR, MINUTE, answer, said


async def erase(world, who):
    question = answer(await world.slash(who, "privacy"))
    await world.press(who, "Erase", question)
    await world.press(who, "Erase my data", question)


def files_naming(world, *people):
    """Every file of the bot's that holds one of their names or ids."""
    traces = [
        trace for who in people for trace in (who.name.encode(), who.id.to_bytes(8), b"%d" % who.id)
    ]
    files = (path for path in world.database.parent.rglob("*") if path.is_file())
    found = {path.name: path.read_bytes() for path in files if "backup" not in path.name}
    return {name for name, content in found.items() if any(t in content for t in traces)}


async def restore(world, backup):
    await world.bot.close()
    await asyncio.to_thread(backups.restore, world.database, backup)
    await start(world)


async def copy_back(world, backup):
    await world.bot.close()
    shutil.copy(backup, world.database)
    await start(world)


async def start(world):
    await world.env.restart_bot(world.new_bot())


async def test_rows_that_moved_between_pages_leave_no_copy_and_the_rest_is_unchanged(world):
    dice, people = random.Random(1), [world.member(f"Person {n:02}") for n in range(12)]
    await store(world, [(seated(*dice.sample(people, 2)), dash_in(3, 4)) for _ in range(120)])
    async with world.bot.service.db.transaction() as transaction:
        for _ in range(3000):  # as seats grow and shrink with plans and votes
            await transaction.write(
                "UPDATE seats SET state = '{' || ? || '}' WHERE heat = ? AND number = ?",
                " " * dice.randrange(300),
                dice.randint(1, 120),
                dice.randrange(2),
            )
    untouched = tables(world) - {"seats", "ratings", "deadlines", "erasures", "names"}
    before = [query(world, f"SELECT * FROM {table}") for table in untouched]
    schema = set(query(world, "SELECT name, sql FROM sqlite_schema"))
    for person in people:
        await erase(world, person)
    await world.wait(HOUR)
    assert files_naming(world, *people) == set()
    assert [query(world, f"SELECT * FROM {table}") for table in untouched] == before
    assert set(query(world, "SELECT name, sql FROM sqlite_schema")) == schema
    assert query(world, "SELECT name, count(*) FROM seats GROUP BY name") == [("", 240)]
    assert query(world, "PRAGMA integrity_check") == [("ok",)]
    assert query(world, "SELECT * FROM deadlines") == []


async def test_an_erasure_during_a_backup_is_finished_after_it_even_by_the_next_bot(world):
    zed = world.member("Zebedee")
    await store(world, [(seated(zed), dash_in(3))])
    with closing(sqlite3.connect(world.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        await erase(world, zed)
        await world.wait(2 * MINUTE)
        await world.restart()
        assert files_naming(world, zed)
        reader.execute("COMMIT")
        await world.wait(MINUTE)
        assert files_naming(world, zed) == set()


@pytest.mark.parametrize("put_back", [restore, copy_back])
async def test_an_older_copy_brings_back_only_what_came_after_an_erasure(world, tmp_path, put_back):
    zed, returned, backup = world.member("Zebedee"), world.member("Rita"), tmp_path / "backup.db"
    await store(world, [(seated(zed, returned), dash_in(3, 4))])
    await erase(world, returned)
    await store(world, [(seated(returned), dash_in(3))])
    await world.start_race(zed, world.ann, world.bob)
    backups.back_up(world.database, backup)
    await erase(world, zed)

    for _ in range(2):
        await put_back(world, backup)
        assert tables_holding(world, zed.id) == set()
        await world.wait(HOUR)
        assert files_naming(world, zed) == set()
        for replaced in tmp_path.glob("*replaced*"):
            replaced.unlink()
    assert "1 race" in await said(world, returned, "profile")
    assert await world.drive(world.ann, world.bob, moves=3) == 3
    [file] = (await confirm(world, returned, "privacy", "Download")).attachments
    assert b"last_erased" in await file.read()


async def test_an_erasure_reaches_what_backups_and_restores_left_beside_the_file(world, tmp_path):
    zed, backup = world.member("Zebedee"), tmp_path / "backup.db"
    await store(world, [(seated(zed, world.ann), dash_in(3, 4))])
    backups.back_up(world.database, backup)
    await restore(world, backup)
    (tmp_path / "races.db.replaced-2").write_bytes(b"ruined" + backup.read_bytes())
    (tmp_path / ".racetrack-killed").mkdir()
    (tmp_path / ".racetrack-killed" / "draft").write_bytes(backup.read_bytes())
    await world.wait(HOUR)
    assert files_naming(world, zed) >= {"races.db.replaced-1", "races.db.replaced-2", "draft"}

    await erase(world, zed)
    await world.wait(HOUR)
    assert files_naming(world, zed) == set()
    with closing(sqlite3.connect(tmp_path / "races.db.replaced-1")) as kept:
        assert kept.execute("SELECT name FROM seats").fetchall() == [("",), ("Ann",)]
    assert b"Zebedee" in backup.read_bytes()  # the host's own copy is not ours to touch


async def test_a_vote_to_remove_someone_keeps_nothing_of_them(world, tmp_path):
    drivers = [world.member(name) for name in ("Zebedee", "Yolanda", "Xerxes")]
    await world.start_race(*drivers, rules={"clock": "0"})
    absent, voter, _ = await world.in_seat_order(*drivers)
    await world.wait(3 * DAY)
    question = answer(await world.slash(voter, "race kick", driver=absent.name))
    await world.press(voter, "Yes", question)
    backups.back_up(world.database, tmp_path / "backup.db")
    await restore(world, tmp_path / "backup.db")  # no ballot is ever closed in the file replaced
    await erase(world, absent)
    await world.wait(HOUR)
    assert files_naming(world, absent) == set()


async def test_an_erasure_made_by_a_release_without_the_file_is_honoured_too(world, tmp_path):
    zed, backup = world.member("Zebedee"), tmp_path / "backup.db"
    await store(world, [(seated(zed), dash_in(3))])
    backups.back_up(world.database, backup)
    await erase(world, zed)
    for started_since in False, True:
        erasure_file.beside(world.database).unlink()
        if started_since:
            await world.bot.close()
            await start(world)
        await (copy_back if started_since else restore)(world, backup)
        assert tables_holding(world, zed.id) == set()


async def test_an_entry_torn_by_a_power_cut_spoils_no_other(world, tmp_path):
    zed, backup = world.member("Zebedee"), tmp_path / "backup.db"
    await store(world, [(seated(zed, world.ann, world.bob), dash_in(3, 4, 6))])
    backups.back_up(world.database, backup)
    await erase(world, world.ann)
    file = erasure_file.beside(world.database)
    file.write_bytes(file.read_bytes() + file.read_bytes()[:-5])
    await erase(world, zed)
    await copy_back(world, backup)
    assert query(world, "SELECT user FROM seats") == [(None,), (None,), (world.bob.id,)]


async def test_an_erasure_that_is_refused_is_not_made_later(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    question = await confirm(world, world.ann, "privacy", "Erase")
    file, db = erasure_file.beside(world.database), world.bot.service.db
    file.mkdir()  # so that it cannot be written
    refusals = [answer(await world.press(world.ann, "Erase my data", question))]
    file.rmdir()
    await db.run("CREATE TRIGGER stop BEFORE INSERT ON erasures BEGIN SELECT raise(ABORT, ''); END")
    refusals.append(answer(await world.press(world.ann, "Erase my data", question)))
    assert all("could not save" in refusal.content for refusal in refusals)
    await db.run("DROP TRIGGER stop")
    await world.bot.close()
    await start(world)
    assert "1 race" in await said(world, world.ann, "profile")


async def test_a_press_on_a_finished_race_does_not_write_back_someone_erased_meanwhile(world):
    await store(world, [(seated(world.ann, world.bob), dash_in(3, 4))])
    async with edit_heat(world.bot.service, 1):  # as a move of Bob's drive home does
        await privacy.erase(world.bot.service, world.ann.id)
    assert tables_holding(world, world.ann.id) == set()
