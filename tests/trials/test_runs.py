"""One person's run: what it survives, and what it hides."""

import json
import re
from dataclasses import replace

from bot.catalogue.store import collection
from bot.game.rules import LAST_ROUND
from bot.trials.store import runs
from tests.support import trials
from tests.support import workshop_kit as kit
from tests.support.paddock import IN, confirm, query
from tests.support.trials import challenge, enter, labels, press_all, run_on, saying
from tests.support.world import (
    DOWN_RIGHT,
    HOUR,
    KEEP,
    LEFT,
    MINUTE,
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
    first, second = [answer(await world.press(ann, "Drive", post)) for _ in range(2)]
    await world.taps((ann, "Skip", first.message), (ann, "Skip", second.message))
    assert query(world, "SELECT count(*) FROM runs") == [(1,)]
    await world.taps(*[(ann, RIGHT, first.message)] * 2)
    assert "**Move 2** · →1" in first.content

    await world.restart()
    await world.press(ann, RIGHT, second)
    assert "for an earlier move" in second.content and "**Move 2** · →1" in second.content
    view = await enter(world, ann, post)  # as if she had dismissed both
    requests = len(world.env.http_requests)
    await world.press(ann, RIGHT, view)
    assert len(world.env.http_requests) == requests + 1
    assert "moving 2 right" in view.attachments[0].description
    await world.press(ann, RIGHT, view)
    assert "Diamond" in view.content

    late = await press_all(world, world.bob, await enter(world, world.bob, post), [RIGHT, RIGHT])
    await world.wait(HOUR + 6 * MINUTE)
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
    assert "no results" in await said(world, bob, "profile", player=ann)
    assert "★★★ ×1" in await said(world, ann, "profile")

    # Practice, a table and the coach on another trial's copy of the track would do as well.
    other = await challenge(world, ann)
    done_too = await press_all(world, bob, await enter(world, bob, other), IN[6])
    assert "No peeking" in answer(await world.press(bob, "Practise", done_too)).content
    assert not answer(await world.press(bob, "Analyse", done_too)).attachments

    await world.taps(*[(ann, "Share", done.message)] * 2)
    [shared] = saying(world, "🟩")
    assert shared.content.startswith("★★★ **4 moves (par +1)** · Ann\n🟩🟩🔶🟩\n")
    assert "no time lost" in shared.content and "crash" not in shared.content
    assert not shared.attachments and "Share" not in labels(done)

    await press_all(world, bob, blind, IN[6])
    assert "**#2** of 2" in blind.content
    assert "★★★ ×1" in await said(world, bob, "profile", player=ann)
    coach = answer(await world.press(bob, "Analyse", blind)).content
    assert "cost 1 move" in coach and "**Move 2**" in coach and "Round" not in coach
    practice = answer(await world.press(bob, "Practise", blind))
    assert "4 moves · Ann" in practice.content
    await press_all(world, bob, practice, [RIGHT, RIGHT, "Undo"])
    assert "**Move 2** · →1" in practice.content
    await press_all(world, bob, practice, [RIGHT, RIGHT])
    assert "Practice: 3 moves" in practice.content and "Share" not in labels(practice)
    assert "You beat Ann by 1 move!" in practice.content
    assert "That is your best run here!" in practice.content
    await press_all(world, bob, practice, ["Restart", *IN[6]])
    assert "Ann was 2 moves faster." in practice.content
    assert "Your best here is 3 moves." in practice.content
    await world.press(bob, "Restart", practice)
    assert query(world, "SELECT count(*) FROM runs WHERE worth = 'practice'") == [(1,)]
    assert "#2 **6 moves** ★ · Bob" in answer(await world.press(bob, "Table", blind)).content


async def test_a_fresh_track_is_in_no_list_and_no_download(world):
    before = await world.ann.autocomplete(world.channel, "track export", "track", "")
    post = await challenge(world, world.ann, track="fre")
    run = await run_on(world, await enter(world, world.ann, post))
    assert 14 <= run.trial.course.par <= 30
    assert await world.ann.autocomplete(world.channel, "track export", "track", "") == before
    assert "no track" in await said(world, world.ann, "track export", track=run.race.track.name)
    [file] = (await confirm(world, world.ann, "privacy", "Download")).attachments
    [copy] = json.loads(await file.read())["runs"]
    assert (copy["trial"], copy["moves"]) == ("challenge", []) and "#" not in str(copy)


async def test_oil_and_crashes_pass_by_themselves(world):
    await add(world, SLICK)
    ann, view = world.ann, await enter(world, world.ann, await challenge(world, world.ann, "Slick"))
    assert "On **oil**" in view.content and control(view, KEEP)["disabled"]
    assert "keep: safe" not in view.attachments[0].description.lower()
    await world.press(ann, UP, view)
    assert "takes 3 moves" in view.content
    await world.press(ann, "Go back", view)
    await press_all(world, ann, view, [UP, "Crash anyway"])
    assert (
        "hit the wall. You start again at move 4." in view.content and "**Move 4**" in view.content
    )
    await press_all(world, ann, view, [RIGHT, KEEP])
    assert "slid on the oil for 1 move" in view.content and "**Move 7** · →1" in view.content
    await world.press(ann, KEEP, view)
    await trials.drive(world, ann, view)
    assert "Crashing cost you 3 moves" in view.content
    await world.press(ann, "Share", view)
    assert "\n💥🔧🔧" in world.posts()[-1].content


async def test_a_car_that_crashes_with_no_way_on_is_towed_back(world):
    await add(world, POCKET)
    ann, post = world.ann, await challenge(world, world.ann, "Pocket")
    view = await press_all(
        world, ann, await enter(world, ann, post), [RIGHT, DOWN_RIGHT, "Crash anyway"]
    )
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


async def test_a_crash_that_was_certain_is_never_green(world):
    await add(world, "name: Corner\n\n###########\n#S........#\n#########.#\n#########F#\n")
    ann, view = (
        world.ann,
        await enter(world, world.ann, await challenge(world, world.ann, "Corner")),
    )
    await press_all(world, ann, view, [RIGHT, RIGHT, RIGHT, LEFT])
    assert "You will crash on the move after it" in view.content
    await world.press(ann, "Crash anyway", view)
    await trials.drive(world, ann, view)
    await world.press(ann, "Share", view)
    assert "🟩⚠️⚠️💥🔧🔧🟩" in world.posts()[-1].content
    coach = answer(await world.press(ann, "Analyse", view)).content
    [cost] = re.findall(rf"Move 3\*\* · 💥 {RIGHT} made a crash certain. That cost (\d+)", coach)
    assert f"Crashing cost you {cost} moves" in view.content


async def test_the_distance_past_the_line_shows_where_it_decides(world):
    await add(world, "name: Lane\n\n##########\n#S......F#\n##########\n")
    ann, bob, post = world.ann, world.bob, await challenge(world, world.ann, "Lane")
    far = await press_all(world, ann, await enter(world, ann, post), [RIGHT] * 4)
    assert "past the line" not in far.content
    assert "further" not in answer(await world.press(ann, "Analyse", far)).content
    short = await press_all(world, bob, await enter(world, bob, post), [*[RIGHT] * 3, KEEP])
    assert "**#2** of 2" in short.content and "Squares past the line: **2.5**" in short.content
    table = answer(await world.press(bob, "Table", short)).content
    assert "3.5 past the line · Ann" in table and "2.5 past the line · Bob" in table
    coach = answer(await world.press(bob, "Analyse", short)).content
    assert "would have gone further past the line. That cost you a place." in coach
    assert "rival" not in coach
    slow_start = [RIGHT, KEEP, RIGHT, RIGHT]
    view = await press_all(world, world.cat, await enter(world, world.cat, post), slow_start)
    coach = answer(await world.press(world.cat, "Analyse", view)).content
    assert "their line went further past the finish" in coach and "cost you" not in coach


async def test_two_trials_on_one_layout_hide_its_lines_until_both_are_driven(world):
    ann, bob = world.ann, world.bob
    first, second = await challenge(world, ann, open_for="1"), await challenge(world, ann)
    alone = await press_all(world, bob, await enter(world, bob, first), IN[6])
    without_ghosts = await alone.attachments[0].read()
    await press_all(world, ann, await enter(world, ann, second), IN[6])
    done = await press_all(world, ann, await enter(world, ann, first), IN[6])
    assert answer(await world.press(ann, "Analyse", done)).attachments
    assert await (await enter(world, bob, first)).attachments[0].read() == without_ghosts

    await world.wait(HOUR + MINUTE)
    [results] = saying(world, "Results")
    assert not results.attachments, "anyone in the channel could still drive the other"
    table = answer(await world.press(bob, "Full table", results))
    for text, message in ("Analyse", alone), ("Practise", alone), ("Replay", table):
        assert "No peeking" in answer(await world.press(bob, text, message)).content
    await press_all(world, bob, await enter(world, bob, second), IN[3])
    assert answer(await world.press(bob, "Replay", table)).attachments
    assert answer(await world.press(bob, "Analyse", alone)).attachments


async def test_a_copy_with_oil_on_it_gives_no_line_away(world):
    ann = world.ann
    post = await challenge(world, ann, "Oval")
    exported = answer(await world.slash(ann, "track export", track="Oval"))
    preview = await kit.add(world, ann, kit.content(world, exported))
    await press_all(world, ann, preview, ["Add oil", "Race it"])
    await world.press(ann, "Start")
    assert (await world.heat()).track.has_oil
    await confirm(world, ann, "race leave", "Retire my car")
    assert "• Ann" in world.result().content and "#1" not in world.result().content
    assert "No peeking" in answer(await world.press(ann, "Analyse", world.result())).content
    await trials.drive_unseen(world, ann, await enter(world, ann, post))
    assert answer(await world.press(ann, "Analyse", world.result())).attachments


async def test_practice_chases_any_finisher_or_your_own_best(world):
    ann, bob, cat, post = world.ann, world.bob, world.cat, await challenge(world, world.ann)
    for who, moves in (ann, 3), (bob, 4), (cat, 6):
        done = await press_all(world, who, await enter(world, who, post), IN[moves])
    view = answer(await world.press(cat, "Table", done))
    [_, bobs, own] = control(view, "Chase a ghost")["options"]
    await world.choose(cat, "Chase a ghost", bobs["value"], view)
    assert "4 moves · Bob" in view.content and "6 moves · Your best run" in view.content
    await press_all(world, cat, view, [*IN[4], "Restart"])
    assert "Bob" in view.content and "4 moves · Your best run" in view.content
    await press_all(world, cat, view, [*IN[6], "Restart"])
    view = answer(await world.press(cat, "Table", view))
    await world.choose(cat, "Chase a ghost", own["value"], view)
    assert view.content.count("👻") == 1 and "4 moves · Your best run" in view.content
