"""How long a race takes by post, in each of the four ways of playing.

Four drivers look at Discord five times a day, at random in their sixteen waking hours, in time
zones up to eight hours apart. They drive the real service, on a real file, with a made-up clock.
"""

import asyncio
import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from bot.app import FEATURES
from bot.core.refusal import Person
from bot.core.service import Service
from bot.core.times import DAY, HOUR
from bot.core.workers import Workers
from bot.drivers.options import options
from bot.drivers.solver import Solution
from bot.game.race import Race
from bot.game.referee import picks, rulings
from bot.game.rules import Rules
from bot.races import store as heats
from bot.races.model.heat import Heat
from bot.races.service import lobby, moves
from bot.races.service.estimate import time_by_post
from tracks.library import library

TRACK, RACES, LOOKS = "jellybean", 20, 5
WAYS = {
    "strict turns": (Rules(crash="respawn"), 0),
    "strict turns, 3 moves queued": (Rules(crash="respawn"), 3),
    "open order": (Rules(crash="respawn", order="open"), 0),
    "open order, 3 moves queued": (Rules(crash="respawn", order="open"), 3),
}
EPOCH = 1_800_000_000


def looks(people: list[Person], dice: random.Random) -> Iterator[tuple[float, Person]]:
    zones = [dice.uniform(0, 8 * HOUR) for _ in people]
    for day in count():
        today = [
            (day * DAY + zone + dice.uniform(0, 16 * HOUR), person)
            for person, zone in zip(people, zones, strict=True)
            for _ in range(LOOKS)
        ]
        yield from sorted(today, key=lambda look: look[0])


def best_button(race: Race, seat: int, solution: Solution) -> int | None:
    ways = options(race, seat, solution)
    best = min(ways, key=lambda way: way.to_go, default=None)
    return best and picks(race.track, race.cars[seat]).index(best.pick)


async def visit(service: Service, heat: Heat, person: Person, ahead: int) -> Heat:
    """Move for as long as it is this driver's turn, then top up the plan."""
    seat, solution = heat.seat_of(person.id), await service.solutions.get(heat.track, heat.rules)
    assert seat is not None
    while heat.live and heat.the_race.cars[seat].running:
        race, tip = heat.the_race, moves.plan_tip(heat, seat)
        if seat in heat.awaited:
            button = best_button(race, seat, solution)
            if button is None:  # boxed in, with a crash to come
                button = next(n for n, ruling in enumerate(rulings(race, seat)) if ruling.safe)
            sight = moves.Sight(race.round, race.played)
            heat = await moves.move(service, heat.id, person, sight, button)
        elif len(heat.seats[seat].plan) < ahead and tip.running:
            if (button := best_button(race.alone(tip), 0, solution)) is None:
                break
            mark = moves.plan_mark(heat, seat)
            heat = await moves.extend_plan(service, heat.id, person, mark, button)
        else:
            break
    return heat


async def one_race(
    folder: Path, workers: Workers, rules: Rules, ahead: int, drivers: int, seed: int
) -> tuple[float, float, int, float]:
    """Days taken, each driver's visits with something to do, rounds, and the lobby's estimate."""
    random.seed(seed)
    now = 0.0
    service = Service(folder / "races.db", FEATURES, lambda: EPOCH + now, workers)
    await service.db.open()
    people = [Person(number, f"Driver {number}") for number in range(1, drivers + 1)]
    heat = await lobby.open_lobby(service, 1, 1, people[0], library()[TRACK], rules, None)
    for person in people[1:]:
        await lobby.join(service, heat.id, person)
    await lobby.start(service, heat.id, people[0])
    heat, visits = await heats.load(service.db, heat.id), 0
    for now, person in looks(people, random.Random(seed)):  # noqa: B007 - the clock reads it
        before, heat = heat, await visit(service, heat, person, ahead)
        visits += heat is not before
        if not heat.live:
            break
    await service.close()
    return now / DAY, visits / drivers, heat.the_race.round, time_by_post(heat) / DAY


async def main(drivers: int) -> None:
    workers = Workers()
    print(f"{drivers} drivers on {TRACK}, the mean of {RACES} races")
    print(f"{'':30}{'days':>8}{'visits':>8}{'rounds':>8}{'lobby says':>12}")
    for way, (rules, ahead) in WAYS.items():
        with tempfile.TemporaryDirectory() as folder:
            races = [
                await one_race(Path(folder), workers, rules, ahead, drivers, seed)
                for seed in range(RACES)
            ]
        days, visits, rounds, estimate = map(statistics.mean, zip(*races, strict=True))
        said = "" if ahead else f"{estimate:.1f}"
        print(f"{way:30}{days:8.1f}{visits:8.1f}{rounds:8.1f}{said:>12}")
    workers.close()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 4))
