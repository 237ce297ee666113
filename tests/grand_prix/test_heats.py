"""A field of more than eight, which races in heats."""

import re

import discord
import pytest

from bot.grand_prix.model.fixtures import Progress
from bot.grand_prix.model.scoring import LONG
from bot.grand_prix.service.editing import edit
from tests.support import grand_prix as gp
from tests.support import paddock
from tests.support.grand_prix import CRASH, INTERVAL, WAIT, WIN, notice, rows, saying
from tests.support.meanwhile import connection_lost, meanwhile
from tests.support.trials import labels
from tests.support.world import DAY, HOUR, MINUTE, answer, said

THREADS = "/channels/*/messages/*/threads"


async def lobby_of(world, count, **setup):
    drivers = {f"D{n}": world.member(f"D{n}") for n in range(count)}
    await gp.open_lobby(world, *drivers.values(), **setup)
    return drivers


async def started(world, count=9, **setup):
    drivers = await lobby_of(world, count, **setup)
    await world.press(drivers["D0"], "Start")
    return drivers


async def run_heat(world, drivers, place):
    """They finish in the order of their names, but that the last is stopped short."""
    names = sorted((await world.heat(place)).names)
    plans = ((drivers[name], *[WAIT] * min(n, 2), WIN) for n, name in enumerate(names))
    await gp.race(world, *plans, channel=place)


async def run_heats(world, drivers):
    while racing := await gp.racing(world):
        await run_heat(world, drivers, racing[0][0])


def overview(world, race=1):
    [message] = saying(world, f"## 🏁 Race {race} of 3")
    return message


def is_archived(world, thread):
    return world.env.backend.channels[thread.id].thread_metadata.archived


async def test_ten_drivers_from_one_lobby_to_one_podium(world):
    drivers = await lobby_of(world, 9)
    assert "2 heats" in world.board().content
    for rank, who in enumerate(drivers.values()):
        row = world.guild.id, who.id, 2000 - rank
        rate = """INSERT INTO ratings (server, user, points, mu, sigma, races)
                  VALUES (?, ?, ?, 25, 8, 1)"""
        await world.bot.service.db.run(rate, *row)
    await world.press(drivers["D0"], "Start")

    (a, first), (b, second) = await gp.racing(world)
    assert sorted(first.names) == ["D0", "D3", "D4", "D7", "D8"] and len(second.names) == 4
    assert [a.name, b.name] == ["Race 1 of 3 · Heat A", "Race 1 of 3 · Heat B"]
    assert gp.messages(world)[1:] == [overview(world)]
    assert f"**Heat B** · Racing · {b.mention}" in overview(world).content
    assert all(world.pings(who) for who in drivers.values())
    assert str(b.id) in answer(await world.press(drivers["D1"], "My heat", overview(world))).content

    await run_heat(world, drivers, b)
    assert f"**Heat B** · Finished · {b.mention}\n-# 🥇 D1, 🥈 D2" in overview(world).content
    watch = answer(await world.press(drivers["D1"], "What next?", world.result(b))).content
    assert "You can watch **Heat A**" in watch and str(a.id) in watch
    assert "Your heat is over" in watch and "You are in the next race" in watch
    drivers["Late"] = world.member("Late")
    await world.slash(drivers["Late"], "gp join", b)
    assert "being raced here" in await said(world, drivers["D1"], "race new", b)
    await run_heat(world, drivers, a)
    assert (
        rows(answer(await world.slash(drivers["D1"], "gp standings", b)))[:2]
        == rows(gp.standings(world))[:2]
    )
    assert labels(overview(world)) == ["Standings"]

    await world.wait(INTERVAL)
    assert is_archived(world, a) and is_archived(world, b)
    (top, first), (low, second) = await gp.racing(world)
    assert {"D0", "D1", "D2", "D3"} < set(first.names) and "Late" in second.names
    assert all(len({car.number for car in it.liveries}) == 5 for it in (first, second))
    plans = ((drivers[name], CRASH if name == "D0" else WIN) for name in first.names)
    await gp.race(world, *plans, channel=top)
    await world.restart(down_for=HOUR)
    await run_heat(world, drivers, low)
    await world.wait(INTERVAL)

    assert [place.name[14:] for place, _ in await gp.racing(world)] == ["Final", "Heat B"]
    await run_heats(world, drivers)
    await world.wait(INTERVAL)
    expected = await gp.own_sum(world, LONG)
    assert await gp.bots_sum(world) == expected
    assert f"**{expected[0][1]}** wins the Grand Prix" in notice(world).content
    replay, table, podium = (gp.files(post)[0] for post in gp.messages(world)[-3:])
    assert (replay[-4:], table, podium) == (".gif", "standings.png", "podium.png")
    assert len(gp.messages(world)) == 1 + 3 * 2 + 2
    assert all(is_archived(world, thread) for thread in world.channel.threads)
    assert len(paddock.query(world, "SELECT 1 FROM finishes")) == 6

    await world.bot.service.db.run("INSERT INTO struck VALUES (?)", second.id)
    assert await gp.bots_sum(world) == await gp.own_sum(world, LONG) != expected


async def test_a_heat_that_nobody_comes_to_scores_nothing_and_is_asked_back(world):
    drivers = await started(world, first="Oval", preset="Live")
    (a, first), (b, second) = await gp.racing(world)
    keen = drivers[first.names[0]]
    while await world.heat(a):
        if await world.to_move(keen, channel=a):
            await world.press(keen, WAIT, world.board(a))
        await world.wait(10)
    await world.wait(10)
    assert "Nobody finished" in world.result(b).content
    scores = {name: rest for _, name, *rest in await gp.bots_sum(world)}
    assert scores.pop(keen.name) == [6, 1, 2 * first.par]  # he outlasted them, and did not finish
    assert list(scores.values()) == [[0, 0, 2 * first.par]] * 8
    assert not any("move" in row or "win" in row for row in rows(gp.standings(world)))
    assert overview(world).content.count("~~") == 2 * 8

    [asked], late = saying(world, "you sit out"), drivers[second.names[0]]
    assert sorted(user.name for user in asked.mentions) == sorted(scores)
    told = answer(await world.press(late, "What next?", world.result(b)))
    assert "not in the next race" in told.content
    await world.press(late, "Join the Grand Prix", told)
    await world.wait(INTERVAL)
    assert sorted(await gp.seated(world)) == sorted([keen.name, late.name])


async def test_a_lobbys_estimate_covers_every_races_time_limit(world):
    drivers = await lobby_of(world, 9, preset="Play-by-post", clock="0", fixture3="oval")
    days = int(re.search(r"about (\d+) days", world.board().content)[1])
    await world.press(drivers["D0"], "Start")
    limits = 0
    for race in range(3):
        (_, heat), _ = await gp.racing(world)
        limits += heat.ends_at - heat.began_at
        if race < 2:
            await run_heats(world, drivers)
            await world.wait(INTERVAL)
    assert limits <= days * DAY <= limits + DAY + HOUR


async def test_the_overview_shows_that_a_heat_was_struck_out(world):
    drivers, mod = await started(world), world.member("Mod", manage_guild=True)
    (a, first), _ = await gp.racing(world)
    await run_heat(world, drivers, a)
    await gp.confirm(world, mod, "settings strike", "Strike it out", race=str(first.id))
    assert "Struck out" in overview(world).content and "🥇" not in overview(world).content


async def opens_each_heat_once(world):
    await world.wait(5 * MINUTE)
    racing = await gp.racing(world)
    assert len(racing) == len(world.channel.threads) == 2
    assert sorted(name for _, heat in racing for name in heat.names) == [f"D{n}" for n in range(9)]
    assert gp.messages(world)[1:] == [overview(world)]
    assert overview(world).content.count("Racing") == 2


@pytest.mark.parametrize(
    ("method", "text"),
    [("POST", "🧵"), ("POST", "auto_archive"), ("DELETE", ""), ("POST", "My heat")],
    ids=["anchor", "thread", "anchor deleted", "overview"],
)
async def test_a_kill_after_any_request_makes_nothing_twice(world, method, text):
    drivers, cut = await lobby_of(world, 9), []

    async def kill():
        cut.append(True)
        await connection_lost()

    meanwhile(world, method, text, kill)
    await world.press(drivers["D0"], "Start")
    assert cut
    await world.restart(down_for=10 * MINUTE)
    await opens_each_heat_once(world)


@pytest.mark.parametrize(("status", "code"), [(429, 0), (503, 0), (404, 10008)])
async def test_a_passing_refusal_only_delays_a_heat(world, status, code):
    drivers = await lobby_of(world, 9)
    if code:  # someone deletes an anchor before its thread is started

        async def delete():
            world.env.backend.delete_message(world.channel.id, world.posts()[-1].id)

        meanwhile(world, "POST", "🧵", delete)
    else:
        world.env.inject_error("POST", THREADS, status=status, times=2)
    await world.press(drivers["D0"], "Start")
    await opens_each_heat_once(world)


async def test_after_a_lasting_refusal_the_heats_take_turns_in_the_channel(world):
    drivers = await lobby_of(world, 9)
    world.env.inject_error("POST", THREADS, status=400, code=160006, times=None)
    await world.press(drivers["D0"], "Start")
    [why] = saying(world, "too many open threads")
    assert "one after another" in why.content and not saying(world, "🧵")
    racing = await gp.seated(world)
    waiting = next(who for name, who in drivers.items() if name not in racing)
    assert (
        "has not started" in answer(await world.press(waiting, "My heat", overview(world))).content
    )
    world.env.backend.faults.clear()
    await run_heats(world, drivers)
    assert await gp.bots_sum(world) == await gp.own_sum(world, LONG)
    await world.wait(INTERVAL)
    assert len(world.channel.threads) == 2


@pytest.mark.parametrize("may_thread", [True, False])
async def test_a_heat_whose_thread_is_deleted_moves_with_its_cars(world, may_thread):
    drivers = await started(world)
    (a, before), _ = await gp.racing(world)
    await world.press(drivers[before.names[0]], WAIT, world.board(a))
    if not may_thread:
        await world.deny("create_public_threads")
    world.env.backend.delete_channel(a.id)
    await world.env.settle()
    [(place, heat)] = [it for it in await gp.racing(world) if it[1].id == before.id]
    assert (place is not world.channel) == may_thread and heat.race.played == 1
    assert place.mention in overview(world).content and not saying(world, "🧵")
    await run_heats(world, drivers)
    assert await gp.bots_sum(world) == await gp.own_sum(world, LONG)


async def test_a_deleted_channel_takes_its_heats_with_it(world):
    await started(world)
    for place in world.channel, *world.channel.threads:
        world.env.backend.delete_channel(place.id)
    await world.env.settle()
    await world.wait(HOUR)
    assert not (await gp.stored(world)).live
    assert not paddock.query(world, "SELECT 1 FROM heats WHERE phase = 'running'")


async def test_a_heat_that_is_ended_early_is_for_its_own_drivers_to_run_again(world):
    drivers, mod = await started(world), world.member("Mod", manage_messages=True)
    (a, lost), (b, other) = await gp.racing(world)
    await gp.confirm(world, mod, "race end", channel=a)
    [question] = saying(world, "Run it again, or skip it")
    assert sorted(user.name for user in question.mentions) == sorted(lost.names)
    refused = answer(await world.press(drivers[other.names[0]], "Skip it", question))
    assert "drivers of that heat" in refused.content
    await run_heat(world, drivers, b)

    for name in lost.names[:3]:
        await world.press(drivers[name], "Run it again", question)
    [(again, heat)] = await gp.racing(world)
    assert heat.names == lost.names and again.mention in overview(world).content
    world.env.backend.delete_message(world.channel.id, overview(world).id)
    await gp.confirm(world, mod, "race end", channel=again)
    assert "Ended early" in overview(world).content
    await world.wait(DAY + INTERVAL)  # nobody answers
    series = await gp.stored(world)
    assert [it.progress for it in series.calendar[0].heats] == [Progress.VOID, Progress.SCORED]
    assert len(await gp.racing(world)) == 2


async def test_a_race_by_post_ends_on_time_and_places_those_still_running(world):
    drivers = await started(world, preset="Play-by-post", clock="0")
    (a, first), (b, _) = await gp.racing(world)
    assert f"<t:{first.ends_at}:R>" in overview(world).content
    await run_heat(world, drivers, b)
    await world.press(drivers[first.names[0]], WIN, world.board(a))
    await world.wait(first.ends_at + 1 - world.bot.service.now())
    assert (await gp.stored(world)).done == 1
    assert await gp.bots_sum(world) == await gp.own_sum(world, LONG)


async def test_leaving_erasure_votes_and_an_early_end_reach_into_the_heats(world):
    drivers, mod = await started(world, 12), world.member("Mod", manage_messages=True)
    (a, first), (b, second) = await gp.racing(world)
    leaver, erased, asker = (drivers[name] for name in second.names[:3])
    await gp.confirm(world, leaver, "gp leave", "Withdraw", channel=b)
    await world.press(
        erased, "Erase my data", await paddock.confirm(world, erased, "privacy", "Erase")
    )
    assert [car.running for car in (await world.heat(b)).race.cars[:3]] == [False, False, True]
    assert erased.name not in overview(world).content.replace(",", " ").split()

    pings = world.pings(drivers[first.names[0]])
    await gp.confirm(world, asker, "gp end", channel=b)
    assert world.pings(drivers[first.names[0]]) == pings
    await run_heat(world, drivers, a)
    await gp.confirm(world, mod, "gp end")
    await world.wait(INTERVAL)
    assert not await gp.racing(world) and (await gp.stored(world)).table == []
    assert "no champion" in notice(world).content and is_archived(world, b)


@pytest.mark.parametrize("where", ["no permission", "thread", "voice"])
async def test_a_lobby_without_threads_says_so_and_holds_eight(world, where):
    if where == "no permission":
        await world.deny("create_public_threads")
    elif where == "voice":
        world.channel = world.guild.create_voice_channel("pits")
    else:
        await world.bot.get_channel(world.channel.id).create_thread(
            name="ours", type=discord.ChannelType.public_thread
        )
        [world.channel] = world.channel.threads
    await world.env.settle()
    await world.slash(world.ann, "gp new")
    assert "Only 8 can race" in world.board().content
    assert (await world.heat()).room == 8
    for n in range(8):
        told = answer(await world.press(world.member(f"D{n}"), "Join"))
    assert ("Create Public Threads" if where == "no permission" else "text channel") in told.content
    if where == "no permission":
        await world.deny()
        await world.press(world.member("Ninth"), "Join")
        assert "9/64" in world.board().content and "Only 8" not in world.board().content


async def test_computers_are_spread_and_a_field_that_shrinks_races_in_the_channel(world):
    drivers = await started(world, 2, computers=7)
    assert [len(heat.humans) for _, heat in await gp.racing(world)] == [1, 1]
    await gp.confirm(world, drivers["D1"], "gp leave", "Withdraw")
    drivers["Late"] = world.member("Late")
    await world.slash(drivers["Late"], "gp join")  # a computer makes room, so one heat will do
    [(place, _)] = await gp.racing(world)
    await gp.race(world, (drivers["D0"], WIN), channel=place)
    await world.wait(INTERVAL)
    [(place, heat)] = await gp.racing(world)
    assert (place, len(heat.seats), heat.ends_at) == (world.channel, 8, None)


async def test_a_heat_of_computers_alone_runs_by_itself(world):
    await started(world, 1, computers=8)
    assert len(await gp.racing(world)) == 1 and "Finished" in overview(world).content


async def test_the_finals_replay_is_withheld_while_a_trial_is_open_on_its_track(world):
    drivers = await lobby_of(world, 9)
    async with edit(world.bot.service, 1) as series:
        series.length, series.calendar = 1, series.calendar[:1]
    await world.slash(
        world.ann, "race trial", world.guild.create_text_channel("trials"), track="Hop"
    )
    await world.press(drivers["D0"], "Start")
    await run_heats(world, drivers)
    assert [gp.files(it) for it in gp.messages(world)[2:]] == [["standings.png"], ["podium.png"]]


async def test_a_heat_of_one_scores_but_is_no_win(world):
    drivers, mod = await started(world), world.member("Mod", manage_messages=True)
    (one, _), (other, ended) = await gp.racing(world)
    await run_heat(world, drivers, one)
    await gp.confirm(world, mod, "race end", channel=other)
    left, *gone = ended.names
    for name in gone:
        await gp.confirm(world, drivers[name], "gp leave", "Withdraw")
    await world.press(drivers[left], "Run it again", *saying(world, "Run it again, or skip it"))
    await run_heats(world, drivers)
    assert [row[2:4] for row in await gp.bots_sum(world) if row[1] == left] == [(LONG[0], 0)]


async def test_after_an_outage_every_message_gives_the_later_end(world):
    await started(world)
    [(_, before), _] = await gp.racing(world)
    await world.restart(down_for=3 * HOUR)
    [later] = {heat.ends_at for _, heat in await gp.racing(world)}
    boards = [world.board(place) for place, _ in await gp.racing(world)]
    assert later >= before.ends_at + 3 * HOUR
    assert all(f"<t:{later}:" in message.content for message in (overview(world), *boards))
