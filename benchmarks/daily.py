"""The daily track by weekday and by kind, and the medals that each model driver earns on it."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from statistics import mean
from time import process_time
from typing import NamedTuple

from benchmarks.drivers import drive
from bot.drivers.daily import candidates_for, daily_track, kind_on
from bot.game.medals import Medal, medal_for
from bot.game.play import start
from bot.trials.model.trial import RULES

FIRST_MONDAY = date(2027, 1, 4)
MODELS = "club", "beginner", "rookie"


class Day(NamedTuple):
    date: date
    seconds: float
    par: int
    loss: int
    top_speed: int
    gap: int | None
    medals: dict[str, Medal | None]


def measure(seed: str, day: date) -> Day:
    began = process_time()
    proof = daily_track(seed, day)
    seconds = process_time() - began
    found = next(it for it in candidates_for(seed, day) if it.track.digest == proof.track.digest)
    rounds = {"short-sighted": found.par + found.loss}
    for name in MODELS:
        race = start(proof.track, RULES, [proof.line[0]])
        rounds[name] = drive(race, found.solution, [name], day.toordinal())[0].round
    medals = {name: medal_for(taken, proof.par) for name, taken in rounds.items()}
    gap = found.gap if found.ways else None
    return Day(day, seconds, proof.par, found.loss, max(found.speeds), gap, medals)


def spread(values: list[int]) -> str:
    return f"{mean(values):.1f} ({min(values)}-{max(values)})"


def tracks_row(days: list[Day]) -> list[str]:
    gaps = [day.gap for day in days if day.gap is not None]
    seconds = [day.seconds for day in days]
    return [
        spread([day.par for day in days]),
        spread([day.loss for day in days]),
        spread([day.top_speed for day in days]),
        " / ".join(str(sum(map(test, gaps))) for test in GAPS),
        f"{mean(seconds):.2f} ({max(seconds):.2f})",
    ]


GAPS: list[Callable[[int], bool]] = [
    lambda gap: -2 <= gap < 0,
    lambda gap: gap == 0,
    lambda gap: 0 < gap <= 2,
    lambda gap: abs(gap) > 2,
]


def medals_row(days: list[Day]) -> list[str]:
    tallies = (Counter(day.medals[name] for day in days) for name in days[0].medals)
    return [" ".join(str(tally[medal]) for medal in (*Medal, None)) for tally in tallies]


def table(
    heading: str,
    days: list[Day],
    label: Callable[[date], str],
    row: Callable[[list[Day]], list[str]],
) -> None:
    groups = defaultdict(list)
    for day in days:
        groups[label(day.date)].append(day)
    print(f"\n{heading}")
    for name, group in (*groups.items(), ("All", days)):
        print("|", " | ".join([name, *row(group)]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=20)
    parser.add_argument("--seed", default="figures")
    given = parser.parse_args()
    days = [measure(given.seed, FIRST_MONDAY + timedelta(n)) for n in range(7 * given.weeks)]
    heading = (
        "par | loss | top speed | shorter way faster / level / slower / over two moves apart | "
        "seconds (most)"
    )
    table(heading, days, "{:%A}".format, tracks_row)
    table(heading, days, kind_on, tracks_row)
    medals = f"{' | '.join(days[0].medals)}, each as {' '.join(Medal)} none"
    table(medals, days, "{:%A}".format, medals_row)
    weeks = list(zip(days[::7], days[6::7], strict=True))
    steep = sum(sunday.loss >= max(3, 2 * monday.loss) for monday, sunday in weeks)
    print(f"\nSunday cost three moves and twice Monday's loss in {steep} weeks of {len(weeks)}")


if __name__ == "__main__":
    main()
