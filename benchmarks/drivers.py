"""The computer levels, a model of a careful beginner and the autopilot, over the library."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from statistics import mean

from bot.drivers.autopilot import autopilot
from bot.drivers.computer import Level, choose
from bot.drivers.outlook import Outlook
from bot.drivers.solver import Solution, solve
from bot.game.play import play, start
from bot.game.race import Car, Event, Pick, Race, Status
from bot.game.referee import Ruling, Verdict, is_stuck, rulings, to_move
from bot.game.result import places
from bot.game.rules import PRESETS, Rules
from tracks.library import library
from tracks.track import Track

Driver = Callable[[Race, int, Solution, int], Pick]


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


def run(
    track: Track, rules: Rules, solution: Solution, names: Sequence[str], seed: int
) -> tuple[Race, list[Event]]:
    """A whole race, from start points drawn by lot among the foremost."""
    grid = track.starts[: max(len(names), len(track.front_row))]
    race, events = start(track, rules, Random(seed).sample(grid, len(names))), []
    while not race.over:
        seat = next(seat for seat in to_move(race) if not is_stuck(race, seat))
        race, more = play(race, seat, DRIVERS[names[seat]](race, seat, solution, seed))
        events += more
    return race, events


def report(preset: str, seeds: int) -> None:
    rules = PRESETS[preset]
    solved = [(track, solve(track, rules)) for track in library().values()]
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


if __name__ == "__main__":
    for preset in sys.argv[1:] or PRESETS:
        report(preset, seeds=4)
