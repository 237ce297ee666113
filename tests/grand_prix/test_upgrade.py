"""Series that the releases left under way carry on to their ends, under their own rules."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.grand_prix import store
from bot.grand_prix.model.races import Phase
from bot.grand_prix.service.entries import withdraw
from bot.trials.service import runs
from tests.store.test_releases import MADE_AT, RELEASES
from tests.support import grand_prix as gp
from tests.support import season
from tests.support.grand_prix import INTERVAL, WAIT, WIN, notice, rows
from tests.support.paddock import query
from tests.support.trials import in_bot
from tests.support.world import DAY, answer, said


async def upgrade(world, release, series_id, *changes):
    """Start the bot on a release's file, with one series and its people moved into this world."""
    await world.bot.close()
    shutil.copy(RELEASES / f"{release}.db", world.database)
    with closing(sqlite3.connect(world.database, isolation_level=None)) as sql:
        [(channel,)] = sql.execute("SELECT channel FROM series WHERE id = ?", (series_id,))
        people = sql.execute("SELECT DISTINCT name, user FROM entrants").fetchall()
        moved = [(old, getattr(world, name.lower(), world.cat).id) for name, old in people]
        columns = """SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
                     WHERE t.type = 'table' AND c.name IN ('server', 'channel', 'user')"""
        for table, column in sql.execute(columns).fetchall():
            sql.execute(f"UPDATE {table} SET {column} = -{column}")  # out of this world's way
            if column == "server":
                sql.execute(f"UPDATE {table} SET server = ?", (world.guild.id,))
            for old, new in {"channel": [(channel, world.channel.id)], "user": moved}.get(
                column, ()
            ):
                sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, -old))
        sql.execute("UPDATE heats SET phase = 'ended' WHERE phase IN ('lobby', 'running')")
        sql.execute("DELETE FROM deadlines WHERE kind NOT IN ('series', 'trial-close')")
        sql.execute("DELETE FROM deadlines WHERE kind = 'series' AND subject != ?", (series_id,))
        for change in changes:
            sql.execute(change)
    await world.restart(down_for=max(MADE_AT[release] - world.bot.service.now(), 0))


async def press_old(world, who, custom_id):
    """A button on a message that the release posted."""
    await world.slash(who, "gp list")
    view = await world.bot.get_partial_messageable(world.channel.id).send("From before")
    [result] = await world._send((who, custom_id, view))
    return answer(result)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_a_series_that_waits_for_a_pick_races_on_to_its_podium(world, release):
    ann, bob = world.ann, world.bob
    await upgrade(world, release, 2)
    series = await gp.stored(world)
    assert (series.state.phase, series.state.most) == (Phase.PICKING, 8)
    assert not world.posts()  # it had been told everything
    table = await press_old(world, ann, "gp-table:2:1")
    assert rows(table) == ["`#1` **3 points** · Bob", "`#2` **1 point** · Ann"]

    late = [world.member(f"Late{n}") for n in range(7)]
    for who in late[:6]:
        await press_old(world, who, "gp-join:2")
    assert "full, with 8" in await said(world, late[6], "gp join")
    for who in late[1:6]:
        await in_bot(world, withdraw(world.bot.service, 2, who.id))
    for picker in bob, ann:
        await world.slash(picker, "gp pick", track="Hop")
        await world.wait(INTERVAL)
        await gp.race(world, (ann, WIN), *((who, WAIT, WIN) for who in (bob, late[0])))
    assert "**Ann** wins the Grand Prix!\n7 points · 2 wins" in notice(world).content
    assert "3-1-0" in gp.standings(world).content


@pytest.mark.parametrize(("stage", "phase"), [("racing", "running"), ("undecided", "ended")])
async def test_a_race_that_was_under_way_or_undecided_is_a_fixture_of_one_heat(world, stage, phase):
    await upgrade(
        world,
        "1.1.0",
        2,
        f"UPDATE series SET stage = '{stage}', state = json_set(state, '$.run', 0) WHERE id = 2",
        "UPDATE series_races SET places = '[]' WHERE series = 2",
    )
    [heat] = (await gp.stored(world)).fixture.heats
    assert (heat.heat, heat.seats, heat.progress) == (6, [0, 1], stage.replace("racing", phase))
    if stage == "undecided":
        await press_old(world, world.member("Mod", manage_messages=True), "gp-vote:2:rerun:6")
        assert await gp.seated(world) == ["Bob", "Ann"]


async def test_a_season_closes_its_stages_in_utc_and_keeps_the_run_of_someone_erased(world):
    erased = "UPDATE {} SET user = NULL, name = 'Former driver' WHERE name = 'Ann'"
    await upgrade(world, "1.1.0", 3, erased.format("runs"), erased.format("entrants"))
    first = await season.closes(world)
    await season.stage(world)
    await season.stage(world, world.bob, world.ann)
    assert await season.closes(world) == first + 2 * DAY and first % DAY == 0
    await season.stage(world, world.bob)
    await world.wait(INTERVAL)
    series = await store.load(world.bot.service.db, 3)
    named = [(series.entrants[row.driver].name, row.points) for row in series.table]
    assert named == [("Bob", 200), ("", 100), ("Ann", 85)]
    assert "**Bob** wins" in notice(world).content


async def test_a_strike_finds_the_place_of_someone_who_erased_their_data_before_the_upgrade(world):
    erased = "UPDATE {} SET user = NULL, name = 'Former driver' WHERE name = 'Ann'"
    await upgrade(
        world,
        "1.1.0",
        3,
        *map(erased.format, ("runs", "entrants")),
        "UPDATE series_races SET seats = '[1]', places = '[1]' WHERE trial = 1",
        "UPDATE series SET stage = 'finished', state = json_set(state, '$.run', 1) WHERE id = 3",
    )
    assert [(row.driver, row.points) for row in (await gp.stored(world)).table] == [(1, 100)]
    [(run,)] = query(world, "SELECT id FROM runs WHERE trial = 1 AND rounds")
    await in_bot(world, runs.strike(world.bot.service, world.guild.id, run))
    assert (await gp.stored(world)).table == []
