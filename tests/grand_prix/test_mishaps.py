"""What really happens to a Grand Prix over a month."""

import pytest

from bot.grand_prix import store
from bot.grand_prix.model.series import Status
from bot.grand_prix.service.entries import export
from tests.support import grand_prix as gp
from tests.support.grand_prix import INTERVAL, WAIT, WIN, notice, rows, saying
from tests.support.world import DAY, HOUR, answer, said


async def test_joining_late_withdrawing_and_coming_back(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.start(world, ann, bob)
    assert "already in" in await said(world, ann, "gp join")
    await world.slash(cat, "gp join")
    await gp.confirm(world, bob, "gp leave", "Withdraw")
    assert saying(world, "**Bob** has withdrawn")
    assert rows(gp.standings(world)) == [
        "`#1` **3 points** · Ann",
        "`#2` **0 points** · Bob · withdrawn",
        "`–` **0 points** · Cat",
    ]

    await world.wait(INTERVAL)
    await gp.race(world, (ann, WAIT), (cat, WIN))
    await world.press(bob, "Join the Grand Prix", gp.standings(world))
    assert rows(gp.standings(world))[1:] == [
        "`#2` **3 points** · Cat",
        "`#3` **0 points** · Bob · withdrawn",
    ]
    await world.wait(INTERVAL)
    assert sorted(await gp.seated(world)) == ["Ann", "Bob", "Cat"]
    assert "last race has started" in await said(world, world.member("Dan"), "gp join")


async def test_a_late_entrant_takes_a_computers_place(world):
    await gp.start(world, world.ann, computers=7)
    await world.slash(world.bob, "gp join")
    assert "has made room" in saying(world, "**Bob** is in the Grand Prix")[0].content
    assert all(car.running or car.classified for car in (await world.heat()).race.cars)
    assert len((await gp.stored(world)).starters) == 8


async def test_a_track_that_the_field_has_outgrown_is_replaced(world):
    await gp.start(world, world.ann, world.bob, calendar="1")
    await gp.add_track(world, "Tight", lanes=2)
    await gp.race(world, (world.ann, WIN), (world.bob, WAIT))
    await world.slash(world.bob, "gp pick", track="Tight")
    await world.slash(world.cat, "gp join")
    await world.wait(INTERVAL)
    await world.wait(INTERVAL)
    heat = await world.heat()
    assert len(heat.seats) == 3
    assert heat.track.name != "Tight" and saying(world, "**Tight** is too small")


async def test_a_moderator_removes_for_good_and_ends_alone(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.start(world, ann, bob, cat)
    assert "or a moderator" in await said(world, world.member("Dan"), "gp end")
    await gp.confirm(world, world.member("Mod", manage_messages=True), "gp kick", driver="cat")
    assert saying(world, "removed Cat from the Grand Prix")
    heat = await world.heat()
    assert not heat.race.cars[heat.seat_of(cat.id)].running
    assert "You were removed" in await said(world, cat, "gp join")

    await gp.race(world, (ann, WIN), (bob, WAIT))
    await world.wait(INTERVAL)
    assert sorted(await gp.seated(world)) == ["Ann", "Bob"]
    await gp.confirm(world, world.member("Mod", manage_messages=True), "gp end")
    assert saying(world, "Mod ended the Grand Prix")
    assert "ended, with no champion" in notice(world).content
    assert not world.boards()
    assert "Nobody has won" in await said(world, ann, "gp history")
    await world.slash(ann, "race new")
    assert (await world.heat()).series is None


async def test_a_race_ended_early_is_run_again_or_void(world):
    ann, bob, mod = world.ann, world.bob, world.member("Mod", manage_messages=True)
    await gp.start(world, ann, bob)
    order = await gp.seated(world)
    await gp.confirm(world, mod, "race end")
    await world.press(ann, "Run it again", notice(world))
    await world.press(bob, "Agree", world.posts()[-1])
    assert not saying(world, "Run it again, or")
    assert await gp.seated(world) == order

    await gp.race(world, (ann, WIN), (bob, WAIT))
    await world.wait(INTERVAL)
    await gp.confirm(world, mod, "race end")
    await world.wait(DAY)  # nobody answers
    assert rows(gp.standings(world)) == ["`#1` **3 points** · Ann", "`#2` **1 point** · Bob"]

    await world.wait(INTERVAL)
    await gp.confirm(world, mod, "race end")
    await world.press(mod, "Skip it", notice(world))
    assert "**Ann** wins the Grand Prix" in notice(world).content


async def test_a_driver_retired_by_the_clock_sits_out_until_they_rejoin(world):
    ann = world.ann
    await gp.start(world, ann, first="Oval", clock="3600")
    while await world.heat():
        await world.wait(HOUR)
    assert "Ann · sitting out" in gp.standings(world).content
    await world.wait(DAY)
    assert not world.boards()

    await world.slash(world.bob, "gp join")
    await world.wait(INTERVAL)
    assert await gp.seated(world) == ["Bob"]
    await world.slash(ann, "gp join")
    await gp.race(world, (world.bob, WIN))
    await world.wait(INTERVAL)
    assert sorted(await gp.seated(world)) == ["Ann", "Bob"]


async def test_rejoining_before_the_race_is_over_misses_nothing(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.start(world, ann, bob, cat, first="Oval", clock="60")
    while (heat := await world.heat()).race.cars[heat.seat_of(cat.id)].running:
        await world.drive(ann, bob)
        await world.wait(60)
    await world.slash(cat, "gp join")
    await gp.confirm(world, bob, "race leave", "Retire my car")
    await world.wait(INTERVAL)
    assert "Cat" in await gp.seated(world)


async def test_those_barred_departed_or_erased_are_not_seated(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.member("Dan")
    await gp.start(world, ann, bob, cat, dan)
    await gp.race(world, (ann, WIN), (bob, WIN), (cat, WIN), (dan, WIN))
    service = world.bot.service
    await service.db.run("INSERT INTO bars VALUES (?, ?)", world.guild.id, bob.id)
    world.guild.remove_member(cat)
    [entry] = (await export(service, dan.id))["series"]
    assert (entry["name"], entry["races"], entry["points"]) == ("Dan", [1], 3)
    await store.erase_user(service.db, dan.id)
    await world.wait(INTERVAL)
    assert await gp.seated(world) == ["Ann"]
    assert "barred" in await said(world, bob, "gp join")
    assert "`#1` **3 points** · Former driver · withdrawn" in await said(world, ann, "gp standings")

    mod = world.member("Mod", manage_messages=True)
    await gp.confirm(world, mod, "settings bar", "Bar them", player=ann)
    await world.wait(7 * DAY + 1)  # Cat might have come back
    assert "nobody is racing in it" in notice(world).content
    assert await store.live_in(service.db, world.channel.id) is None


async def test_the_pick_passes_on_when_the_picker_withdraws(world):
    await gp.start(world, world.ann, world.bob, calendar="1")
    await world.slash(world.ann, "race notify", by="dm")
    await gp.race(world, (world.ann, WIN), (world.bob, WAIT))
    pings = world.pings(world.ann)
    await gp.confirm(world, world.bob, "gp leave", "Withdraw")
    assert f"{world.ann.mention}, pick the track" in notice(world).content
    assert world.pings(world.ann) == pings
    assert "next track" in world.ann.user.dm_channel.last_message.content


async def test_a_notice_that_fails_is_posted_once_when_discord_is_back(world):
    await gp.start(world, world.ann)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await gp.race(world, (world.ann, WIN))
    assert not saying(world, "After 1 of 3")
    await world.wait(10 * INTERVAL)
    assert await world.heat() is None  # no race starts unannounced
    world.env.backend.faults.clear()
    await world.restart()
    await world.wait(10 * INTERVAL)
    assert len(saying(world, "After 1 of 3")) == len(world.boards()) == 1


async def test_the_standings_wait_for_the_result(world):
    await gp.start(world, world.ann, world.bob, calendar="1")
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await gp.confirm(world, world.bob, "race leave", "Retire my car")
    assert await world.heat() is None
    assert not saying(world, "After 1 of 3")
    world.env.backend.faults.clear()
    await world.wait(INTERVAL)
    assert notice(world).id > world.result().id


async def test_a_notice_that_was_sent_but_not_recorded_is_not_sent_again(world):
    await gp.start(world, world.ann, calendar="1")
    await gp.race(world, (world.ann, WIN))
    db = world.bot.service.db
    await db.run(
        "UPDATE series SET state = json_set(state, '$.posted', 0, '$.state.standings_after', 0)"
    )
    await db.run("UPDATE sends SET message = NULL")
    await db.run("UPDATE deadlines SET due = 0 WHERE kind = 'series'")
    await world.restart(down_for=HOUR)
    assert len(saying(world, "After 1 of 3")) == 1
    assert len(saying(world, "pick the track")) == 1


@pytest.mark.parametrize("between_races", [False, True])
async def test_a_deleted_channel_closes_its_series(world, between_races):
    await gp.start(world, world.ann, calendar="1")
    if between_races:
        await gp.race(world, (world.ann, WIN))
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    await world.wait(DAY)
    assert (await gp.stored(world)).status is Status.FORGOTTEN
    assert not await world.bot.service.db.run("SELECT * FROM deadlines WHERE kind = 'series'")


async def test_a_forgotten_series_frees_its_channel(world):
    await gp.start(world, world.ann, clock="0")
    await world.wait(31 * DAY)
    assert "has closed" in notice(world).content
    assert "Grand Prix · 3" in answer(await world.slash(world.bob, "gp new")).content
