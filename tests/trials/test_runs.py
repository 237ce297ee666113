"""One person's run: what it survives, and what it hides."""

import json
from dataclasses import replace

from bot.catalogue.store import collection
from bot.game.rules import LAST_ROUND
from bot.trials.store import runs
from tests.support import trials
from tests.support.paddock import IN, confirm, query
from tests.support.trials import challenge, enter, labels, press_all, run_on, saying
from tests.support.world import (
    DOWN_RIGHT,
    HOUR,
    KEEP,
    RIGHT,
    UP,
    answer,
    control,
    said,
)
from tracks.text import read_track

SLICK = "name: Slick\n\n############\n#S.~.~.#...#\n#.........F#\n############\n"
# From a standstill below the oil, every way out ends in a crash.
POCKET = """name: Pocket

########
#S..~.F#
###~.###
#..~.#.#
########
"""


async def add(world, text):
    server, channel = world.guild.id, world.channel.id
    await collection.add(world.bot.service.db, server, channel, None, read_track(text), 5)


async def test_a_run_survives_double_taps_old_messages_and_restarts(world):
    ann, post = world.ann, await challenge(world, world.ann, open_for="1")
    first, second = map(answer, await world.taps((ann, "Drive", post), (ann, "Drive", post)))
    assert query(world, "SELECT count(*) FROM runs") == [(1,)]
    await world.taps(*[(ann, RIGHT, first.message)] * 2)
    assert "**Move 2**, →1" in first.content

    await world.restart()
    await world.press(ann, RIGHT, second)
    assert "for an earlier move" in second.content and "**Move 2**, →1" in second.content
    view = await enter(world, ann, post)  # as if she had dismissed both
    requests = len(world.env.http_requests)
    await world.press(ann, RIGHT, view)
    assert len(world.env.http_requests) == requests + 1
    assert "moving 2 right" in view.attachments[0].description
    await world.press(ann, RIGHT, view)
    assert "Diamond" in view.content

    late = await press_all(world, world.bob, await enter(world, world.bob, post), [RIGHT, RIGHT])
    await world.restart(down_for=2 * HOUR)
    await world.restart()
    [results] = saying(world, "Results")
    assert "Ann" in results.content and "Bob" not in results.content
    await world.press(world.bob, RIGHT, late)
    assert "does not count" in late.content and "Share" not in labels(late)
    assert "You came **#1** of 1" in answer(await world.press(ann, RIGHT, first)).content
    assert query(world, "SELECT name FROM runs WHERE rounds") == [("Ann",)]


async def test_nothing_of_a_run_shows_until_your_own_is_over(world):
    ann, bob = world.ann, world.bob
    post = await challenge(world, ann)
    blind = await enter(world, bob, post)
    unseen = await blind.attachments[0].read()
    done = await press_all(world, ann, await enter(world, ann, post), IN[4])
    assert await (await enter(world, bob, post)).attachments[0].read() == unseen
    assert labels(blind) == [] and "Driven by** Ann" in saying(world, "Driven")[0].content
    assert "no result" in await said(world, bob, "profile", player=ann)
    assert "🥇 1" in await said(world, ann, "profile")

    # Practice, a table and the coach on another trial's copy of the track would do as well.
    other = await challenge(world, ann)
    done_too = await press_all(world, bob, await enter(world, bob, other), IN[6])
    assert "No peeking" in answer(await world.press(bob, "Practise", done_too)).content
    assert not answer(await world.press(bob, "Analyse", done_too)).attachments

    await world.taps(*[(ann, "Share", done.message)] * 2)
    [shared] = saying(world, "🟩")
    assert shared.content.startswith("🥇 **4 moves (par +1)** · Ann\n🟩🟩🟨🟩\n")
    assert not shared.attachments and "Share" not in labels(done)

    await press_all(world, bob, blind, IN[6])
    assert "**#2** of 2" in blind.content
    assert "🥇 1" in await said(world, bob, "profile", player=ann)
    coach = answer(await world.press(bob, "Analyse", blind)).content
    assert "cost 1 move" in coach and "- Move " in coach and "Round" not in coach
    practice = answer(await world.press(bob, "Practise", blind))
    assert "4 moves, by Ann" in practice.content
    await press_all(world, bob, practice, [RIGHT, RIGHT, "Undo"])
    assert "**Move 2**, →1" in practice.content
    await press_all(world, bob, practice, [RIGHT, RIGHT])
    assert "Practice: 3 moves" in practice.content and "Share" not in labels(practice)
    assert "You beat the ghost of Ann by 1 move!" in practice.content
    assert "You beat your first run by 3 moves!" in practice.content
    await press_all(world, bob, practice, ["Restart", *IN[6]])
    assert "You were 2 moves behind the ghost of Ann." in practice.content
    assert "You took as many moves as your first run." in practice.content
    await world.press(bob, "Restart", practice)
    assert query(world, "SELECT count(*) FROM runs WHERE worth = 'practice'") == [(1,)]
    assert "`#2` 🥉 **6 moves** · Bob" in answer(await world.press(bob, "Table", blind)).content


async def test_a_fresh_track_is_in_no_list_and_no_download(world):
    before = await world.ann.autocomplete(world.channel, "track export", "track", "")
    post = await challenge(world, world.ann, track="fre")
    run = await run_on(world, await enter(world, world.ann, post))
    assert 14 <= run.trial.course.par <= 22
    assert await world.ann.autocomplete(world.channel, "track export", "track", "") == before
    assert "no track" in await said(world, world.ann, "track export", track=run.race.track.name)
    [file] = (await confirm(world, world.ann, "privacy", "Download")).attachments
    [copy] = json.loads(await file.read())["runs"]
    assert (copy["trial"], copy["moves"]) == ("Challenge", []) and "#" not in str(copy)


async def test_oil_and_crashes_pass_by_themselves(world):
    await add(world, SLICK)
    ann, view = world.ann, await enter(world, world.ann, await challenge(world, world.ann, "Slick"))
    assert "On **oil**" in view.content and control(view, KEEP)["disabled"]
    await world.press(ann, UP, view)
    assert "3 moves later" in view.content
    await world.press(ann, "Go back", view)
    await press_all(world, ann, view, [UP, "Crash anyway"])
    assert "hit the wall. That cost 3 moves" in view.content and "**Move 4**" in view.content
    await press_all(world, ann, view, [RIGHT, KEEP])
    assert "slid on for 1 move" in view.content and "**Move 7**, →1" in view.content
    await world.press(ann, KEEP, view)
    await trials.drive(world, ann, view)
    await world.press(ann, "Share", view)
    assert "\n🟥⬛⬛" in world.posts()[-1].content


async def test_a_car_that_crashes_with_no_way_on_is_towed_back(world):
    await add(world, POCKET)
    ann, post = world.ann, await challenge(world, world.ann, "Pocket")
    view = await press_all(world, ann, await enter(world, ann, post), [RIGHT, DOWN_RIGHT])
    assert "too fast to miss the wall" in view.content and "towed back" in view.content
    assert (await run_on(world, view)).car.position == (2, 1)
    await trials.drive(world, ann, view)
    assert "first to finish" in view.content


async def test_a_run_that_reaches_the_last_round_is_over_with_no_place(world):
    ann, view = world.ann, await enter(world, world.ann, await challenge(world, world.ann))
    run, round = await run_on(world, view), LAST_ROUND - 2
    race = replace(run.race, round=round, cars=(replace(run.car, round=round),))
    await runs.save(world.bot.service.db, replace(run, race=race))
    await world.press(ann, RIGHT, view)
    assert "A run ends at move 500" in view.content
    await press_all(world, ann, view, [UP, "Crash anyway"])
    assert "Out of moves" in view.content
    assert labels(view) == ["Analyse", "Table", "Practise"]
    assert answer(await world.press(ann, "Analyse", view)).attachments
    assert "Nobody finished" in answer(await world.press(ann, "Table", view)).content
