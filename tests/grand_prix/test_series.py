"""A Grand Prix from its lobby to its podium."""

import re

from bot.grand_prix.model.scoring import LONG
from bot.grand_prix.service.entries import titles
from bot.grand_prix.service.races.tracks import awaiting_pick
from tests.support import grand_prix as gp
from tests.support.grand_prix import CRASH, INTERVAL, WAIT, WIN, notice, rows, saying
from tests.support.world import DAY, answer, control, said


async def test_three_races_with_picks_in_turn_and_restarts(world):
    ann, bob, cat = drivers = world.ann, world.bob, world.cat
    await gp.start(world, *drivers, calendar="1")
    await gp.add_track(world, "Skip", lanes=4)
    await gp.add_track(world, "Tight", lanes=2)
    order = await gp.seated(world)
    by_name = {driver.name: driver for driver in drivers}
    second, third = (by_name[order[(order.index("Ann") + n) % 3]] for n in (1, 2))

    pings = world.pings(second)
    await gp.race(world, (ann, WIN), (bob, WAIT, WIN), (cat, WAIT))
    assert rows(gp.standings(world)) == [
        "`#1` **3 points** · Ann",
        "`#2` **1 point** · Bob",
        "`#3` **0 points** · Cat",
    ]
    assert notice(world).id > world.result().id
    assert second.mention in notice(world).content
    assert "`/track add`" in notice(world).content
    assert await awaiting_pick(world.bot.service, world.guild.id, world.channel.id, second.id) == 1

    await world.restart(down_for=300)
    assert world.pings(second) == pings + 1
    assert "being raced here" in await said(world, cat, "race new")
    assert "not your turn" in await said(world, third, "gp pick", track="Skip")
    assert "room for 2 of the 3 cars" in await said(world, second, "gp pick", track="Tight")
    await world.choose(second, "Pick the next track", "own-2", notice(world))
    assert f"**Skip** · picked by {second.name}" in notice(world).content
    await world.restart(down_for=2 * INTERVAL)

    assert (await world.heat()).track.name == "Skip"
    assert await gp.seated(world) == order[1:] + order[:1]
    assert [user.name for user in world.board().mentions] == [order[1]]
    await gp.race(world, (ann, WAIT), (bob, WIN), (cat, WIN))
    await world.slash(third, "gp pick", track="Hop")
    await world.wait(INTERVAL)

    assert await gp.seated(world) == order[2:] + order[:2]
    await gp.race(world, (ann, CRASH), (bob, WAIT), (cat, WIN))

    # The places were Ann 1, 3, out; Bob 2, 1 shared, 2; Cat 3, 1 shared, 1.
    points = {"Cat": [0, 3, 3], "Bob": [1, 3, 1], "Ann": [3, 0, 0]}
    [final] = saying(world, "Final standings")
    assert rows(final) == [
        f"`#{place}` **{sum(scored)} points** · {name}"
        for place, (name, scored) in enumerate(points.items(), 1)
    ]
    assert "**Cat** wins the Grand Prix" in notice(world).content
    await world.restart()
    await world.wait(DAY)
    pictures = [file.filename for post in world.posts() for file in post.attachments]
    assert (pictures.count("standings.png"), pictures.count("podium.png")) == (3, 1)
    assert not saying(world, "pick the track") and not saying(world, "It starts")
    assert [gp.files(post) for post in world.posts()[-2:]] == [["standings.png"], ["podium.png"]]
    assert "**Cat**" in await said(world, ann, "gp history")
    assert rows(answer(await world.slash(ann, "gp standings"))) == rows(final)
    db = world.bot.service.db
    assert [await titles(db, world.guild.id, driver.id) for driver in drivers] == [0, 0, 1]

    # Another server sees nothing of it, though the champion is a member of both.
    other = world.env.create_guild()
    channel, visitor = other.create_text_channel("racing"), other.add_member(cat.user)
    await world.env.settle()
    assert "Nobody has won" in await said(world, visitor, "gp history", channel)
    assert await titles(db, other.id, cat.id) == 0


async def test_a_tie_for_the_title_is_shared_and_a_struck_race_is_void(world):
    ann, bob = world.ann, world.bob
    await gp.start(world, ann, bob)
    for first, second in ((WIN, WIN), (WIN, WAIT), (WAIT, WIN)):
        await gp.race(world, (ann, first), (bob, second))
        await world.wait(INTERVAL)
    assert "share the title!\n7 points · 2 wins" in notice(world).content

    await world.bot.service.db.run("INSERT INTO struck VALUES (3)")
    table = answer(await world.slash(ann, "gp standings"))
    assert rows(table) == ["`#1` **6 points** · Ann", "`#2` **4 points** · Bob"]
    assert "Bob" not in await said(world, ann, "gp history")


async def rules(world):
    return answer(await world.press(world.bob, "Rules")).content


async def test_a_newcomers_lobby_has_at_most_fifty_words_besides_its_drivers(world):
    await world.slash(world.ann, "gp new")
    lines = [line for line in world.board().content.splitlines() if "Ann" not in line]
    assert len(re.findall(r"\w[\w'-]*", " ".join(lines))) <= 50


async def test_a_field_of_five_gets_a_longer_table_unless_the_host_set_one(world):
    await gp.start(world, world.ann, computers=4)
    assert (await gp.stored(world)).state.points == LONG
    world.channel = world.guild.create_text_channel("second")
    await world.slash(world.ann, "gp new", track="Hop")
    await gp.set_option(world, world.ann, "points", "3 1")
    for label in [*["Add computer"] * 4, "Start"]:
        await world.press(world.ann, label)
    assert (await gp.stored(world)).state.points == (3, 1)


async def test_the_lobby_needs_no_options_and_the_host_can_change_them_all(world):
    ann = world.ann
    await world.slash(ann, "gp new")
    assert "Grand Prix · 3 races" in world.board().content
    assert "3-1-0" in await rules(world)
    for _ in range(4):
        await world.press(ann, "Add computer")
    assert "6-4-3-2-1-0" in await rules(world)
    assert "Only the host" in answer(await world.press(world.bob, "Rules")).content

    await gp.set_option(world, ann, "points", "6 4 3 2 1")
    await gp.set_option(world, ann, "races", "12")
    series = await gp.stored(world)
    assert series.state.points == LONG
    assert len({fixture.layout for fixture in series.calendar}) == 12
    assert f"`12` {series.calendar[11].track_name}" in await rules(world)

    form = await gp.set_option(world, ann, "points", "own")
    refused = await ann.submit_modal(form, {"points": "1 2 3"})
    assert "go down" in answer(refused).content
    await ann.submit_modal(await gp.set_option(world, ann, "points", "own"), {"points": "25, 18"})
    assert "25-18-0" in await rules(world)

    await gp.confirm(world, ann, "gp end")
    assert await gp.stored(world) is None


async def test_a_server_runs_several_series_and_another_sees_none(world):
    await world.slash(world.ann, "gp new")
    offer = answer(await world.slash(world.bob, "gp new", races=5))
    await world.press(world.bob, "Race in a thread", offer)
    [thread] = world.channel.threads
    assert "Grand Prix · 5 races" in world.board(thread).content
    await world.slash(world.cat, "gp join", thread)
    await world.press(world.bob, "Start", world.board(thread))

    listed = answer(await world.slash(world.cat, "gp list"))
    assert rows(listed) == [
        f"`2` {thread.mention} · After 0 of 5 races",
        f"`1` {world.channel.mention} · In the lobby",
    ]
    table = answer(await world.choose(world.cat, "See the standings", "2", listed))
    assert sorted(rows(table)) == ["`–` **0 points** · Bob", "`–` **0 points** · Cat"]

    other = world.env.create_guild()
    channel, stranger = other.create_text_channel("racing"), world.member("Dan", other)
    await world.env.settle()
    for command in ("gp list", "gp standings"):
        assert "No Grand Prix is running" in await said(world, stranger, command, channel)
    await world.slash(stranger, "gp new", channel)
    assert rows(answer(await world.slash(stranger, "gp list", channel))) == [
        f"`3` {channel.mention} · In the lobby"
    ]


async def test_a_missed_pick_is_drawn_by_lot_but_not_for_an_outage(world):
    await gp.start(world, world.ann, computers=1, calendar="1")
    await gp.race(world, (world.ann, WIN))
    await world.restart(down_for=2 * DAY)
    assert control(notice(world), "Pick the next track")

    await world.wait(DAY)
    drawn = (await gp.stored(world)).calendar[1].track_name
    assert f"**{drawn}** · drawn by lot" in notice(world).content
    await world.wait(INTERVAL)
    heat = await world.heat()
    assert heat.track.name == drawn != "Hop"
    assert heat.awaited == [heat.seat_of(world.ann.id)]


async def test_laps_fall_to_one_on_a_sprint_and_come_back(world):
    ann, bob = world.ann, world.bob
    await gp.start(world, ann, bob, first="Oval", laps="2", fixture3="oval")
    laps = []
    for _ in range(2):
        await gp.confirm(world, bob, "race leave", "Retire my car")
        await world.wait(INTERVAL)
        laps.append((await world.heat()).rules.laps)
    assert laps == [1, 2]
    assert rows(gp.standings(world)) == ["`#1` **6 points** · Ann", "`#2` **0 points** · Bob"]
