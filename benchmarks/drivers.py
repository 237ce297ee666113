"""Races between the computer levels, a model of a careful beginner and the autopilot.

Name the reports wanted, or none for all: strength, seats, medals, highlights.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from math import sqrt
from random import Random
from statistics import mean

from bot.drivers.autopilot import autopilot
from bot.drivers.choosing import generated
from bot.drivers.computer import Level, choose
from bot.drivers.outlook import Outlook
from bot.drivers.solver import Solution, solve
from bot.game.highlights import highlight
from bot.game.medals import Medal, medal_for
from bot.game.play import Played, play, rewind, start
from bot.game.race import Car, Event, Pick, Race, Status
from bot.game.referee import Ruling, Verdict, rulings, to_move
from bot.game.result import places, winners
from bot.game.rules import PRESETS, Preset, Rules
from tracks.generate import Kind, Spec
from tracks.library import library
from tracks.track import Track

Driver = Callable[[Race, int, Solution, int], Pick]
Solved = list[tuple[Track, Solution]]


def beginner(race: Race, seat: int, solution: Solution, seed: int) -> Pick:
    """Sees where the road goes, keeps to three squares a move, and always leaves room to brake.

    It knows nothing of moves to go: only the distance along the route.
    """
    dice, route_left = Random(f"{seed} {race.round}"), Outlook(race, seat, solution).route_left

    def speed(car: Car) -> int:
        return max(map(abs, car.velocity))

    def can_brake(car: Car, moves: int = 4) -> bool:
        onward = [r.after for r in rulings(race.alone(car), 0) if r.after]
        return not car.running or any(
            speed(after) <= speed(car) and (moves == 1 or can_brake(after, moves - 1))
            for after in sorted(onward, key=speed)
        )

    def cost(ruling: Ruling) -> tuple[float, ...]:
        if not (car := ruling.after):
            return 2, ruling.verdict is Verdict.REFUSED
        if not can_brake(car):
            return 1, speed(car)
        ahead = [r.after for r in rulings(race.alone(car), 0) if r.after] if car.running else [car]
        left = min(route_left(after) for after in ahead if speed(after) <= max(1, speed(car)))
        return 0, max(3, speed(car)), route_left(car) + left + dice.uniform(0, 2)

    return min(rulings(race, seat), key=cost).pick


def _computer(level: Level) -> Driver:
    return lambda race, seat, solution, seed: choose(race, seat, solution, level, seed)


DRIVERS: dict[str, Driver] = {
    "champion": _computer(Level.CHAMPION),
    "club": _computer(Level.CLUB),
    "beginner": beginner,
    "rookie": _computer(Level.ROOKIE),
    "autopilot": lambda race, seat, solution, _: autopilot(race, seat, solution),
}


def run(track: Track, rules: Rules, solution: Solution, names: Sequence[str], seed: int) -> Played:
    """A whole race, from start points drawn by lot among the foremost."""
    grid = track.starts[: max(len(names), len(track.front_row))]
    return drive(start(track, rules, Random(seed).sample(grid, len(names))), solution, names, seed)


def drive(race: Race, solution: Solution, names: Sequence[str], seed: int) -> Played:
    events: list[Event] = []
    while not race.over:
        seat = to_move(race)[0]
        race, more = play(race, seat, DRIVERS[names[seat]](race, seat, solution, seed))
        events += more
    return race, events


def _solved(tracks: Iterable[Track], rules: Rules) -> Solved:
    return [(track, solve(track, rules)) for track in tracks]


def strength(preset: Preset, seeds: int) -> None:
    rules = PRESETS[preset]
    solved = _solved(library().values(), rules)
    print(f"\n{preset}: {len(solved)} tracks, {seeds} seeds\n\nalone       rounds/par  crashed")
    for name in DRIVERS:
        ratios, crashed = [], []
        for track, solution in solved:
            for seed in range(seeds):
                race, events = run(track, rules, solution, [name], seed)
                crashed.append(any(event.crash for event in events))
                if race.cars[0].status is Status.FINISHED and solution.par:
                    ratios.append(race.round / solution.par)
        print(f"{name:12}{mean(ratios):10.2f}{mean(crashed):9.0%}")

    print("\nfield of champions  cars  crashed")
    for size in (4, 8):
        fields = [
            run(track, rules, solution, ["champion"] * size, seed)[1]
            for track, solution in solved
            for seed in range(seeds)
        ]
        cars = sum(len({event.seat for event in events if event.crash}) for events in fields)
        print(f"{size:<18}{size * len(fields):6}{cars:9}")

    print("\nhead to head            first wins  second wins  second crashed")
    for pair in combinations(DRIVERS, 2):
        tally: Counter[str] = Counter()
        for track, solution in solved:
            for seed in range(seeds):
                names = pair[::-1] if seed % 2 else pair
                race, events = run(track, rules, solution, names, seed)
                if (order := places(race)) != [1, 1]:
                    tally[names[order.index(1)]] += 1
                tally["crash"] += any(e.crash and names[e.seat] == pair[1] for e in events)
        won, lost, crashed_in = (tally[key] / (seeds * len(solved)) for key in (*pair, "crash"))
        print(f"{' v '.join(pair):24}{won:10.0%}{lost:13.0%}{crashed_in:16.0%}")


def seats(label: str, solved: Solved, rules: Rules, names: Sequence[str], seeds: int) -> None:
    """Win share by seat. A shared win is split, and the margin is the 95% one for a fair share."""
    wins, crashed, races = [0.0] * len(names), 0, seeds * len(solved)
    for number, (track, solution) in enumerate(solved):
        for seed in range(seeds):
            race, _ = run(track, rules, solution, names, seed=1000 * number + seed)
            for seat in (won := winners(race)):
                wins[seat] += 1 / len(won)
            crashed += sum(car.status is Status.OUT for car in race.cars)
    fair, cars = 1 / len(names), races * len(names)
    margin = 1.96 * sqrt(fair * (1 - fair) / races)
    print(
        f"{len(names)} x {names[0]}, {rules.order}, {label}, {races} races: "
        f"{' '.join(f'{won / races:.1%}' for won in wins)} (margin {margin:.1%}); "
        f"out {crashed} of {cars} ({crashed / cars:.2%})",
        flush=True,
    )


def report_seats() -> None:
    rotating = Rules(order="rotating")
    solved = _solved(library().values(), rotating)
    for size, seeds in ((2, 60), (4, 30), (8, 15)):
        seats("library", solved, rotating, ["champion"] * size, seeds)
    for size, seeds in ((2, 20), (4, 14), (8, 8)):
        seats("library", solved, rotating, ["club"] * size, seeds)
    seats("library", solved, Rules(order="turns"), ["champion"] * 2, 5)
    # Between two champions each track favours a seat, so many tracks say more than many races.
    tracks = (generated(seed, Spec(), Kind.CIRCUIT).track for seed in range(200))
    seats("generated", _solved(tracks, rotating), rotating, ["champion"] * 2, 1)


def report_medals() -> None:
    rules = Rules(crash="respawn")
    solved = _solved(library().values(), rules)
    print(f"\n{len(solved)} library tracks, 3 seeds:", *Medal, "none")
    for name in ("club", "beginner", "rookie"):
        earned: Counter[Medal | None] = Counter()
        for (track, solution), seed in product(solved, range(3)):
            assert solution.start and solution.par
            race, _ = drive(start(track, rules, [solution.start]), solution, [name], seed)
            earned[medal_for(race.round, solution.par)] += 1
        shares = (earned[medal] / earned.total() for medal in (*Medal, None))
        print(f"{name:12}", *(f"{share:6.0%}" for share in shares))


def report_highlights() -> None:
    rules = Rules(order="rotating")
    solved = _solved(library().values(), rules)
    for size in (2, 4, 8):
        told: Counter[str] = Counter()
        for (track, solution), seed in product(solved, range(2)):
            race, events = run(track, rules, solution, ["club"] * size, seed)
            for last in range(1, race.round + 1):
                past = [event for event in events if event.round <= last]
                told["rounds"] += 1
                if found := highlight(rewind(race, events[len(past) :]), past):
                    told[type(found).__name__] += 1
        counts = (f"{count / (2 * len(solved)):.1f} {kind}" for kind, count in told.most_common())
        print(f"a race of {size} club drivers:", ", ".join(counts))


def report_strength() -> None:
    for preset in (Preset.STANDARD, Preset.FULL_CONTACT, Preset.KIDS):
        strength(preset, seeds=2)


REPORTS = {
    "strength": report_strength,
    "seats": report_seats,
    "medals": report_medals,
    "highlights": report_highlights,
}

if __name__ == "__main__":
    for report in sys.argv[1:] or REPORTS:
        REPORTS[report]()
