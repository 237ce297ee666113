from bot.drivers.options import options
from bot.drivers.solver import best_line, solve
from bot.driving.chat.coach import analysis_post
from bot.driving.chat.pad import EMOJI
from bot.game.play import retire, start
from bot.game.referee import picks
from bot.game.rules import Rules
from tests.support.world import answer
from tracks.track import build_track


async def test_a_drive_that_lost_on_overshoot_is_not_called_perfect(world):
    await world.start_race(world.ann, world.bob, track="jellybean", rules={"contact": "ghost"})
    race = (await world.heat()).the_race
    solution, lines, further = solve(race.track, race.rules), {}, None
    while heat := await world.heat():
        driver, _ = await world.to_move(world.ann, world.bob)
        race, seat = heat.the_race, heat.seat_of(driver.id)
        arrows = dict(zip(picks(race.track, race.cars[seat]), EMOJI, strict=False))
        lines[seat] = lines.get(seat) or best_line(race, race.cars[seat], solution)
        pick = lines[seat].pop(0).pick
        if driver is world.ann and not lines[seat]:
            finishes = [option for option in options(race, seat, solution) if not option.to_go]
            further = arrows[max(finishes, key=lambda option: option.after.overshoot).pick]
            pick = min(finishes, key=lambda option: option.after.overshoot).pick
        await world.press(driver, arrows[pick])

    ann, bob = [
        answer(await world.press(driver, "Analyse", world.result())).content
        for driver in (world.ann, world.bob)
    ]
    assert f"{further} would have gone further past the line. That cost you a place" in ann
    assert "perfect" not in ann + bob and "cost you" not in bob


def test_the_last_car_running_is_not_told_that_it_failed_to_finish():
    track = build_track(["S.....F", "S.....F"])
    race, events = retire(start(track, Rules(), track.starts), 0)
    solution = solve(track, race.rules)
    left, stayed = (str(analysis_post(race, "AB", events, n, solution).text) for n in (0, 1))
    assert "You did not finish" in left and "The race ended before you finished" in stayed
