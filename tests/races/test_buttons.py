import json
import sqlite3
from contextlib import closing

from bot.driving.chat.pad import ARROWS, EMOJI
from bot.driving.chat.view import advice
from bot.game.record import read_record, referee_record
from bot.game.referee import is_stuck, on_oil, roll_step, rulings
from bot.game.result import places
from bot.races import store as heats
from tests.support.paddock import confirm
from tests.support.world import DOWN, KEEP, LEFT, RIGHT, UP, answer, control, controls

RED = 4


async def drive_up_to_the_wall(world, driver):
    """Until going up again would crash."""
    await world.press(driver, UP)
    while control(world.board(), KEEP)["style"] != RED:
        await world.press(driver, KEEP)


async def start_low(world, **given):
    await world.slash(world.ann, "race new", **given)
    await world.pick_start(world.ann, "D")
    await world.press(world.ann, "Start")


async def test_a_whole_race_with_a_restart_in_the_middle(world):
    await world.start_race(world.ann, world.bob)
    assert "Arrows change your **speed**" in world.board().content
    assert await world.drive(world.ann, world.bob, moves=15) == 15
    assert "Arrows change" not in world.board().content
    await world.wait(20)  # for news of the lobby to be cleared away
    before = len(world.env.http_requests)
    await world.restart()
    asked = [r.method for r in world.env.http_requests[before:] if r.path.startswith("/channels")]
    assert asked == ["GET"]  # to see that the board is still there
    await world.drive(world.ann, world.bob)

    result, replay = world.posts()
    assert result.reactions == [] and "🥇" in result.content and "(par" in result.content
    assert [c["label"] for c in controls(result)] == ["Rematch", "Analyse", "Drive home"]
    assert (await replay.attachments[0].read()).startswith(b"GIF89a")
    assert world.pings(world.ann) == world.pings(world.bob) == 0

    exported = answer(await world.slash(world.cat, "race export")).attachments[0]
    record = read_record(await exported.read())
    race, _ = referee_record(record)
    winner = record.names[places(race).index(1)]
    assert race.over and winner in result.content.splitlines()[0]
    assert "#" in json.loads(await exported.read())["track"]


async def test_a_live_move_costs_one_request_with_the_computers_moves_in_it(world):
    await world.start_race(world.ann, computers=2, preset="Casual")
    for _ in range(4):
        before, board = len(world.env.http_requests), world.board()
        await world.drive(world.ann, moves=1)
        assert [r.path.split("/")[-1] for r in world.env.http_requests[before:]] == ["callback"]
        assert await world.board().attachments[0].read() != await board.attachments[0].read()
    assert all(car.moves >= 3 for car in (await world.heat()).the_race.cars)


async def test_a_double_tap_moves_once(world):
    await world.start_race(world.ann)
    board = world.board()
    _, second = await world.taps((world.ann, RIGHT, board), (world.ann, RIGHT, board))
    assert answer(second).ephemeral and "earlier round" in answer(second).content
    assert (await world.car(world.ann)).velocity == (1, 0)


async def test_bystanders_and_drivers_out_of_turn_change_nothing(world):
    await world.start_race(world.ann, world.bob)
    first, second = await world.in_seat_order(world.ann, world.bob)
    assert "not in this race" in answer(await world.press(world.cat, RIGHT)).content
    assert "not your turn" in answer(await world.press(second, RIGHT)).content
    assert (await world.heat()).the_race.played == 0
    await world.press(first, RIGHT)
    refusal = answer(await world.press(first, KEEP))
    assert refusal.ephemeral and "already moved" in refusal.content
    assert len(world.posts()) == 1


async def test_a_refused_pick_is_disabled_and_a_crash_asks_first(world):
    await start_low(world, preset="Standard")
    await drive_up_to_the_wall(world, world.ann)
    assert control(world.board(), DOWN)["disabled"]  # it would stop dead
    assert "keep: crash" in world.board().attachments[0].description
    car = await world.car(world.ann)

    question = answer(await world.press(world.ann, KEEP))
    assert question.ephemeral and "crashes into the wall" in question.content
    await world.press(world.ann, "Go back", question)
    assert await world.car(world.ann) == car

    await world.press(world.ann, "Crash anyway", answer(await world.press(world.ann, KEEP)))
    assert "Nobody finished" in world.result().content
    coach = answer(await world.press(world.ann, "Analyse", world.result()))
    assert coach.ephemeral and "crashed your car" in coach.content
    assert coach.attachments
    assert "drivers" in answer(await world.press(world.cat, "Analyse", world.result())).content


async def test_a_casual_crash_costs_turns_and_the_board_says_so(world):
    await start_low(world, preset="Casual")
    await drive_up_to_the_wall(world, world.ann)
    crashed_in = (await world.heat()).the_race.round
    await world.press(world.ann, "Crash anyway", answer(await world.press(world.ann, KEEP)))
    assert "Ann is back after a crash." in world.board().content
    assert f"Round {crashed_in + 3}" in world.board().content
    assert "You missed 2 moves." in answer(await world.press(world.ann, "My car")).content


async def test_two_channels_race_at_once(world):
    other = world.guild.create_text_channel("other")
    await world.start_race(world.ann)
    await world.start_race(world.ann, channel=other)
    await world.taps((world.ann, RIGHT, world.board()), (world.ann, LEFT, world.board(other)))
    assert (await world.car(world.ann)).velocity == (1, 0)
    assert (await world.car(world.ann, other)).velocity == (-1, 0)


async def test_the_winner_is_announced_while_the_rest_race_on(world):
    await world.start_race(world.ann, world.bob, world.cat, preset="Kids", rules={"order": "open"})
    while (await world.car(world.ann)).running:
        await world.drive(world.ann, moves=1)
        assert "wins" not in world.board().content  # not until the round is complete
        await world.press(world.bob, KEEP)
        await world.press(world.cat, KEEP)
    assert "Ann wins!" in world.board().content


async def test_a_race_with_no_humans_left_plays_out_and_can_be_run_again(world):
    await world.start_race(world.ann, computers=2, preset="Casual")
    question = answer(await world.slash(world.ann, "race leave"))
    await world.press(world.ann, "Retire my car", question)
    result = world.result()
    assert "wins!" in result.content or "share the win" in result.content
    assert "Ann · retired in round 1" in result.content

    await world.press(world.bob, "Rematch", result)
    await world.press(world.ann, "Rematch", result)
    heat = await world.heat()
    assert heat.names == ["Bob", "Axle", "Bolt", "Ann"] and heat.rules.speed_cap == 5

    [choice] = await world.cat.autocomplete(world.channel, "race replay", "race", "oval")
    replay = answer(await world.slash(world.cat, "race replay", race=choice["value"]))
    assert replay.attachments[0].filename == "race-1.gif"
    elsewhere = world.env.create_guild("Other")
    channel, dan = elsewhere.create_text_channel("racing"), world.member("Dan", elsewhere)
    assert await dan.autocomplete(channel, "race replay", "race", "") == []
    for command in ("race replay", "race export"):
        assert not answer(await world.slash(dan, command, channel, race="1")).attachments


async def test_a_slide_on_oil_is_played_at_once(world):
    await world.start_race(world.ann, track="black-gold", preset="Kids")
    while "oil" not in world.board().content:
        race = (await world.heat()).the_race
        assert not on_oil(race.track, race.cars[0])
        oily = [
            arrow
            for arrow, ruling in zip(ARROWS, rulings(race, 0), strict=True)
            if ruling.after
            and on_oil(race.track, ruling.after)
            and not is_stuck(race.alone(ruling.after), 0)
        ]
        await (world.press(world.ann, oily[0]) if oily else world.drive(world.ann, moves=1))
    assert "slid on oil" in world.board().content


async def test_a_roll_can_be_reached_by_button_and_by_reaction(world):
    await world.start_race(world.ann, track="camelback")
    while len(controls(world.board())) == 10:
        await world.drive(world.ann, moves=1)
    race = (await world.heat()).the_race
    assert roll_step(race.track, race.cars[0])
    assert [r.emoji for r in world.board().reactions] == list(EMOJI)
    rolls = zip(EMOJI[9:], rulings(race, 0)[9:], strict=True)
    letter, ruling = next((letter, ruling) for letter, ruling in rolls if ruling.safe)
    assert not control(world.board(), letter)["disabled"]
    await world.ann.react(world.board(), letter)
    [event] = await heats.events(
        world.bot.service.db, await heats.load(world.bot.service.db, 1), race.played
    )
    assert event.pick.roll and event.landing == ruling.landing


async def test_names_stay_plain_text_and_ping_nobody(world):
    names = ("@everyone", "**x**", "[a](https://b.example)", "<@1> # \u202eevil")
    host, *others = map(world.member, names)
    await world.slash(host, "race new")
    for other in others:
        await world.press(other, "Join")
    text = world.board().content
    await world.press(host, "Start")
    for driver in others:
        await confirm(world, driver, "race leave", "Retire my car")
    text += world.result().content
    assert "@everyone" not in text and "\u202e" not in text and "<@1>" not in text
    assert r"\*\*x\*\*" in text and r"\[a\](https\:\/\/b.example)" in text
    sent = [r.json.get("data", r.json) for r in world.env.http_requests if isinstance(r.json, dict)]
    assert {str(body["allowed_mentions"]["parse"]) for body in sent if "content" in body} == {"[]"}


async def test_a_move_that_cannot_be_stored_is_reported_as_not_made(world):
    await world.start_race(world.ann)
    with closing(sqlite3.connect(world.database)) as other:
        other.execute("CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT no_room(); END")
        result = await world.press(world.ann, RIGHT)
        other.execute("DROP TRIGGER full")
    assert "nothing changed" in answer(result).content
    assert (await world.car(world.ann)).moves == 0
    await world.press(world.ann, RIGHT)
    assert (await world.car(world.ann)).moves == 1


async def test_a_driver_is_warned_and_then_told_why_they_crashed(world):
    await world.start_race(world.ann)
    await world.press(world.ann, LEFT)
    assert "Wrong way" in world.board().content
    assert f"Not {RIGHT}. You may not stop" in str(
        advice((await world.heat()).the_race, 0, first_hint=False)[1]
    )
    while await world.heat():
        board = world.board()
        arrow = next(a for a in (LEFT, KEEP, *ARROWS) if control(world.board(), a)["style"] == 1)
        await world.press(world.ann, arrow)
    warnings = [line for line in board.content.splitlines() if "lead to a crash" in line]
    assert [arrow in line for line in warnings] == [True]
    assert "too fast to miss the wall" in world.result().content
    coach = answer(await world.press(world.ann, "Analyse", world.result()))
    assert "made a crash certain" in coach.content
