import re

from tests.support.world import DAY, HOUR, KEEP, MINUTE, RIGHT, answer


async def two_drivers(world, **given):
    await world.start_race(world.ann, world.bob, **given)
    return await world.in_seat_order(world.ann, world.bob)


async def test_a_driver_gets_one_ping_one_reminder_and_then_the_autopilot(world):
    first, second = await two_drivers(world)
    board = world.board()
    assert f"<t:{world.bot.service.now() + DAY}:R>" in board.content
    await world.wait(40)
    assert world.pings(first) == 0
    await world.wait(40)
    [ping] = world.calls()
    assert world.pings(first) == 1 and world.board().id == board.id
    assert ping.content.startswith(f"{first.mention} Your move on **Oval**.")
    assert "**Your move**" in answer(await world.press(first, "Drive", ping)).content
    await world.wait(17 * HOUR)
    assert world.pings(first) == 1
    await world.wait(6 * HOUR)
    assert world.pings(first) == 2
    assert ["still your move" in call.content for call in world.calls()] == [True]
    await world.wait(HOUR)
    assert "The autopilot drove" in world.board().content
    assert (world.pings(first), world.pings(second)) == (2, 1)
    assert [post.id for post in world.posts()] == [board.id, *(c.id for c in world.calls())]
    assert [second.mention in call.content for call in world.calls()] == [True]


async def test_three_timeouts_running_retire_the_car_and_a_move_resets_the_count(world):
    await world.start_race(world.ann, rules={"clock": "3600"})
    await world.wait(2 * HOUR + 10 * MINUTE)
    await world.drive(world.ann, moves=1)
    await world.wait(2 * HOUR + 10 * MINUTE)
    assert (await world.car(world.ann)).moves == 5
    assert "move now, or you are out" in world.board().content
    await world.wait(HOUR)
    assert "ran out of time in round 6" in world.result().content


async def test_nobody_times_out_because_the_bot_was_down(world):
    first, _ = await two_drivers(world)
    await world.restart(down_for=3 * DAY)
    assert (await world.car(first)).moves == 0 and world.pings(first) == 1
    assert f"<t:{world.bot.service.now() + DAY}:R>" in world.board().content

    await world.wait(20 * HOUR)
    await world.restart(down_for=4 * HOUR - 5 * MINUTE)  # back just before the deadline
    await world.wait(30 * MINUTE)
    assert (await world.car(first)).moves == 0
    await world.wait(HOUR)
    assert (await world.car(first)).moves == 1


async def test_a_reaction_added_while_the_bot_was_down_is_no_move(world):
    await world.start_race(world.ann)
    await world.wait(HOUR)
    stored = world.env.backend.get_message(world.channel.id, world.board().id)
    stored.reaction_for(RIGHT).user_ids.append(world.ann.id)  # with no event
    await world.restart()
    await world.wait(18 * HOUR)
    assert (await world.car(world.ann)).moves == 0
    assert {reaction.count for reaction in world.board().reactions} == {1}


async def test_a_pause_takes_a_majority_stops_the_clock_and_expires(world):
    first, second = await two_drivers(world)
    ballot = answer(await world.slash(first, "race pause", days=5))
    assert "needs 1 more driver" in ballot.content and not ballot.ephemeral
    await world.press(first, "Agree", ballot)
    assert "or a moderator" in answer(await world.press(world.cat, "Agree", ballot)).content
    assert "Paused" not in world.board().content
    await world.press(second, "Agree", ballot)
    assert "paused the race for 5 days" in ballot.content
    await first.react(world.board(), RIGHT)
    await world.wait(5 * DAY - HOUR)
    assert "Paused" in world.board().content and (await world.car(first)).moves == 0
    await world.wait(2 * HOUR)
    assert "to move" in world.board().content and world.pings(first) == 1


async def test_the_autopilot_drives_at_once_for_someone_away(world):
    first, second = await two_drivers(world, preset="Kids")
    await world.slash(first, "race away", days=2)
    await world.drive(second, moves=5)
    assert (await world.car(first)).moves == 5 and world.pings(first) == 0
    other = world.guild.create_text_channel("other")
    assert "days:0" in answer(await world.slash(first, "race new", other)).content
    await world.slash(first, "race away", days=0)
    await world.drive(second, moves=1)
    assert first.mention in world.board().content


async def test_a_race_waits_when_all_its_people_are_away(world):
    await world.start_race(world.ann, computers=1)
    await world.slash(world.ann, "race away", days=10)
    await world.wait(10 * DAY - HOUR)
    assert (await world.car(world.ann)).moves == 0 and world.pings(world.ann) == 0
    await world.wait(2 * HOUR)
    assert world.pings(world.ann) == 1


async def test_direct_messages_silence_and_closed_direct_messages(world):
    await world.start_race(world.ann, rules={"clock": "0"})
    inbox = world.ann.user.dm_channel

    async def a_turn_goes_by(notify):
        await world.slash(world.ann, "race notify", by=notify)
        await world.press(world.ann, KEEP)
        await world.wait(5 * MINUTE)
        return len(inbox.history()), world.pings(world.ann)

    assert await a_turn_goes_by("dm") == (1, 0)
    assert f"/{world.channel.id}" in inbox.last_message.content
    assert await a_turn_goes_by("silence") == (1, 0)
    world.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007)
    assert await a_turn_goes_by("dm") == (1, 1)


async def test_my_races_come_with_links_and_those_waiting_first(world):
    other = world.guild.create_text_channel("other")
    await world.start_race(world.ann)
    await world.wait(40)
    await world.slash(world.ann, "race new", other)
    listing = answer(await world.slash(world.ann, "race mine"))
    waiting, lobby = listing.content.strip().splitlines()
    assert listing.ephemeral and "Your move" in waiting and "lobby" in lobby
    assert waiting.endswith(f"/{world.channel.id}/{world.board().id}")
    assert "no race" in answer(await world.slash(world.bob, "race mine")).content


async def test_a_forgotten_race_frees_its_channel(world):
    await world.start_race(world.ann, rules={"clock": "0"})
    await world.wait(31 * DAY)
    assert await world.heat() is None and world.boards() == []
    assert world.pings(world.ann) == 2


async def test_a_three_week_race_with_restarts_a_vanished_driver_and_a_holiday(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.member("Dan")
    await world.start_race(ann, bob, cat, dan, preset="Play-by-post", rules={"contact": "ghost"})
    turns = dict.fromkeys((ann, bob, cat), 0)
    for day in range(1, 40):
        await world.wait(HOUR)
        if day == 5:
            await world.slash(cat, "race away", days=7)
        if day % 6 == 0:
            await world.restart(down_for=HOUR)
        # Each looks in once a day, except Cat while on holiday and Dan, who never comes back.
        for driver in (ann, bob) if 5 <= day < 13 else (cat, ann, bob):
            turns[driver] += await world.drive(driver, moves=1)
        if not await world.heat():
            break
        assert len(world.boards()) == 1
        await world.wait(23 * HOUR - 10 * MINUTE - (day % 6 == 0) * HOUR)

    assert 18 <= day <= 24
    result = world.result().content
    assert "Dan · ran out of time in round 3" in result and re.search(
        r"Cat · \d+ squares to go", result
    )
    assert world.pings(dan) == 3 * 2
    # A day passes between looks, so a turn brings its ping and its reminder, and never more.
    for driver, made in turns.items():
        assert made <= world.pings(driver) <= 2 * (made + 2)
    assert world.pings(cat) <= world.pings(ann) - 2 * 6


async def test_someone_who_left_is_not_waiting_for_those_who_are_away(world):
    await world.start_race(world.ann, world.bob, world.cat)
    await world.press(
        world.cat, "Retire my car", answer(await world.slash(world.cat, "race leave"))
    )
    for driver in (world.ann, world.bob):
        await world.slash(driver, "race away", days=3)
    assert (await world.heat()).the_race.round <= 2


async def test_a_pause_lasts_as_long_as_all_its_backers_want(world):
    await world.start_race(world.ann, world.bob)
    await world.slash(world.ann, "race pause", days=2)
    told = answer(await world.slash(world.bob, "race pause", days=9))
    assert "for 2 days" in told.content
    assert (await world.heat()).paused_until == world.bot.service.now() + 2 * DAY
