"""How long a race takes by post, in each way of playing.

Drivers look at Discord at random in their sixteen waking hours, in time zones up to eight hours
apart. They act only when awaited or pinged, and queue moves only in a planner that the bot has
opened for them. They drive the real service, on a real file, with a made-up clock.
"""

import asyncio
import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.app import FEATURES
from bot.core.refusal import Person
from bot.core.service import Service
from bot.core.times import DAY, HOUR
from bot.core.workers import Workers
from bot.drivers.options import options
from bot.drivers.solver import Solution
from bot.game.race import Race
from bot.game.referee import picks, rulings
from bot.game.rules import PRESETS, Preset
from bot.races import store as heats
from bot.races.model.heat import Heat
from bot.races.service import lobby, moves
from bot.races.service.estimate import time_by_post
from tracks.library import library

TRACK, RACES = "jellybean", 100
EPOCH = 1_800_000_000


class Way(NamedTuple):
    preset: Preset
    ahead: int  # the most moves that a driver has queued at once
    looks: int = 5  # a day


WAYS = [
    *(Way(Preset.STANDARD, ahead) for ahead in (0, 3, 4)),
    *(Way(Preset.BY_POST, ahead) for ahead in (0, 3, 6, 7, 8)),
    *(Way(Preset.STANDARD, ahead, looks=1) for ahead in (0, 3)),
    *(Way(Preset.BY_POST, ahead, looks=1) for ahead in (0, 8)),
]


def looks(people: list[Person], a_day: int, dice: random.Random) -> Iterator[tuple[float, Person]]:
    zones = [dice.uniform(0, 8 * HOUR) for _ in people]
    for day in count():
        today = [
            (day * DAY + zone + dice.uniform(0, 16 * HOUR), person)
            for person, zone in zip(people, zones, strict=True)
            for _ in range(a_day)
        ]
        yield from sorted(today, key=lambda look: look[0])


def best_button(race: Race, seat: int, solution: Solution) -> int | None:
    """Any of the best, by lot: drivers who all broke ties alike would fight over one line."""
    ways = options(race, seat, solution)
    best = min(ways, key=lambda way: (way.to_go, random.random()), default=None)
    return best and picks(race.track, race.cars[seat]).index(best.pick)


async def visit(service: Service, heat: Heat, person: Person, ahead: int) -> Heat:
    """Move on the board while awaited, and then fill the planner if it opens."""
    seat, solution = heat.seat_of(person.id), await service.solutions.get(heat.track, heat.rules)
    assert seat is not None
    while seat in heat.awaited:
        race = heat.the_race
        button = best_button(race, seat, solution)
        if button is None:  # boxed in, with a crash to come
            button = next(n for n, ruling in enumerate(rulings(race, seat)) if ruling.safe)
        sight = moves.Sight(race.round, race.played)
        heat = await moves.move(service, heat.id, person, sight, button)
    # A ping ahead of their turn has one button, which opens the planner.
    planning = heat.seats[seat].pinged_ahead or await moves.offer_planner(service, heat, person)
    for _ in range(ahead - len(heat.seats[seat].plan) if planning else 0):
        tip = moves.plan_tip(heat, seat)
        if (
            not tip.running
            or (button := best_button(heat.the_race.alone(tip), 0, solution)) is None
        ):
            break
        heat = await moves.extend_plan(
            service, heat.id, person, moves.plan_mark(heat, seat), button
        )
    return heat


async def one_race(
    folder: Path, workers: Workers, way: Way, drivers: int, seed: int
) -> tuple[float, float, int, float]:
    """Days taken, each driver's visits, rounds, and the lobby's estimate."""
    random.seed(seed)
    now = -float(HOUR)  # they join well before the host starts
    service = Service(folder / "races.db", FEATURES, lambda: EPOCH + now, workers)
    await service.db.open()
    people = [Person(number, f"Driver {number}") for number in range(1, drivers + 1)]
    track, rules = library()[TRACK], PRESETS[way.preset]
    heat = await lobby.open_lobby(service, 1, 1, people[0], track, rules, None)
    for person in people[1:]:
        await lobby.join(service, heat.id, person)
    now = 0.0
    await lobby.start(service, heat.id, people[0])
    heat = await heats.load(service.db, heat.id)
    heat, visits = await visit(service, heat, people[0], way.ahead), 1  # the host is still there
    for now, person in looks(people, way.looks, random.Random(seed)):  # noqa: B007 - for the clock
        [seat] = (seat for seat in heat.seats if seat.user == person.id)
        if seat.turn or (way.ahead and seat.pinged_ahead):
            heat, visits = await visit(service, heat, person, way.ahead), visits + 1
        if not heat.live:
            break
    await service.close()
    estimate = time_by_post(heat, queueing=way.ahead > 0)
    return now / DAY, visits / drivers, heat.the_race.round, estimate / DAY


async def main(drivers: int) -> None:
    workers = Workers()
    print(f"{drivers} drivers on {TRACK}, the mean of {RACES} races")
    print(" " * 17 + "looks  queued    days     ±  visits  rounds  lobby says")
    for way in WAYS:
        with tempfile.TemporaryDirectory() as folder:
            races = [await one_race(Path(folder), workers, way, drivers, n) for n in range(RACES)]
        days, visits, rounds, estimate = map(statistics.mean, zip(*races, strict=True))
        said = f"{estimate:.1f}" if way.looks == 5 and way.ahead in (0, 3) else ""
        margin = 1.96 * statistics.stdev(race[0] for race in races) / RACES**0.5
        figures = f"{days:8.1f}{margin:6.1f}{visits:8.1f}{rounds:8.1f}{said:>12}"
        print(f"{way.preset:14}{way.looks:8}{way.ahead:8}{figures}", flush=True)
    workers.close()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 4))
