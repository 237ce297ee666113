"""A Grand Prix: its scoring, its calendar and whose turn it is. Drivers are known by number."""

import random
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TypeVar

from bot.core.refusal import Refusal
from bot.game.race import Race
from bot.game.result import places
from bot.game.rules import MAX_CARS
from bot.grand_prix.model.reasons import No

T = TypeVar("T")

MIN_RACES, MAX_RACES = 3, 12
MAX_POINTS = 99

Points = tuple[int, ...]  # for first place, second place and so on
Places = Mapping[int, int | None]  # each starter's place, or None; empty for a void race

CLASSIC: Points = (3, 1)
LONG: Points = (6, 4, 3, 2, 1)
LONGEST: Points = (10, 8, 6, 5, 4, 3, 2, 1)


# A stage's first ten places. Those behind them go on down from the last of these.
TOP_TEN: Points = (100, 85, 75, 67, 60, 54, 49, 45, 42, 40)


@dataclass(frozen=True)
class RaceScoring:
    """One table for every race, and every race counts."""

    table: Points
    counted: int = MAX_RACES

    def table_for(self, result: Places) -> Points:
        return self.table


@dataclass(frozen=True)
class StageScoring:
    """Every finisher scores, and each driver's worst stages are dropped."""

    stages: int

    @property
    def counted(self) -> int:
        return self.stages - (self.stages + 1) // 4

    def table_for(self, result: Places) -> Points:
        """A point less for each place after tenth, or more slowly if the last would get none."""
        tenth, field = TOP_TEN[-1], max((place or 0 for place in result.values()), default=0)
        behind = max(field - len(TOP_TEN), tenth - 1)
        return (*TOP_TEN, *(tenth - ceil((tenth - 1) * n / behind) for n in range(1, behind + 1)))


Scoring = RaceScoring | StageScoring


@dataclass(frozen=True)
class Standing:
    driver: int
    place: int
    points: int
    wins: int
    scores: Sequence[int | None] = ()  # by fixture; None where they did not take part
    dropped: Collection[int] = ()  # the fixtures that are left out of their points
    moves: int | None = None  # in all, where that breaks a tie


def scoring_places(race: Race) -> list[int | None]:
    """Each seat's place in a race that is over, or None for a car that is out or retired."""
    placed = zip(places(race), race.cars, strict=True)
    return [place if car.classified else None for place, car in placed]


def score(place: int | None, table: Points) -> int:
    return table[place - 1] if place and place <= len(table) else 0


def standings(
    results: Sequence[Places],
    scoring: Scoring,
    unplaced: Collection[int] = (),
    moves_of: Callable[[int], int | None] = lambda _: None,
    walkovers: Sequence[int] = (),
) -> list[Standing]:
    """Everyone who has a result, by points, then wins, then moves. Drivers still level share.

    The `unplaced` come last, in place 0. A driver is in `walkovers` once for each heat of a split
    race that they won with no rival in it.
    """
    tables = [scoring.table_for(result) for result in results]
    rows = [
        replace(_standing(driver, results, tables, scoring.counted), moves=moves_of(driver))
        for driver in sorted({driver for result in results for driver in result})
    ]
    rows = [replace(row, wins=row.wins - walkovers.count(row.driver)) for row in rows]

    def rank(row: Standing) -> tuple[bool, int, int, int]:
        return row.driver in unplaced, -row.points, -row.wins, row.moves or 0

    rows.sort(key=rank)
    return [
        replace(row, place=0 if rank(row)[0] else 1 + bisect_left(rows, rank(row), key=rank))
        for row in rows
    ]


def parted_by_wins(table: Sequence[Standing]) -> set[int]:
    """The drivers who are level on points with someone who has more wins, or fewer."""
    return _parted(table, lambda row: row.points, lambda row: row.wins)


def parted_by_moves(table: Sequence[Standing]) -> set[int]:
    return _parted(table, lambda row: (row.points, row.wins), lambda row: row.moves)


def _parted(
    table: Sequence[Standing],
    level: Callable[[Standing], object],
    tie_break: Callable[[Standing], object],
) -> set[int]:
    placed, found = [row for row in table if row.place], defaultdict(set)
    for row in placed:
        found[level(row)].add(tie_break(row))
    return {row.driver for row in placed if len(found[level(row)]) > 1}


def places_without(places: Mapping[int, int], gone: Collection[int]) -> dict[int, int]:
    """A stage's places with some drivers taken out, so that those behind them move up."""
    kept = {driver: place for driver, place in places.items() if driver not in gone}
    lost = [places[driver] for driver in places.keys() - kept.keys()]
    return {driver: place - sum(it < place for it in lost) for driver, place in kept.items()}


def _standing(
    driver: int, results: Sequence[Places], tables: Sequence[Points], counted: int
) -> Standing:
    scores = [
        score(result[driver], table) if driver in result else None
        for result, table in zip(results, tables, strict=True)
    ]
    best_first = sorted(range(len(scores)), key=lambda fixture: -(scores[fixture] or 0))
    points = sum(scores[fixture] or 0 for fixture in best_first[:counted])
    wins = sum(result.get(driver) == 1 and len(result) > 1 for result in results)
    return Standing(driver, 0, points, wins, scores, best_first[counted:])


def champions(table: Sequence[Standing]) -> list[int]:
    """Nobody, if nobody scored or there was no rival."""
    return [row.driver for row in table if row.place == 1 and row.points and len(table) > 1]


def is_clinched(table: Sequence[Standing], races_left: int, for_a_win: int) -> bool:
    """Whether the leader stays ahead even if the next best, or a newcomer, wins all the rest."""
    if not champions(table):
        return False
    leader, *others = table
    points, wins = max(((row.points, row.wins) for row in others if row.place), default=(0, 0))
    return (leader.points, leader.wins) > (points + races_left * for_a_win, wins + races_left)


def in_turn(drivers: Iterable[int], after: int) -> list[int]:
    """The drivers in rotation, from the one who follows `after`, whoever has come or gone."""
    return sorted(drivers, key=lambda driver: (driver <= after, driver))


def draw(tracks: Mapping[str, T], used: Collection[str], seed: str) -> list[T]:
    """The tracks in an order drawn by lot, those whose key is in `used` last."""
    keys = random.Random(seed).sample(sorted(tracks), len(tracks))
    return [tracks[key] for key in sorted(keys, key=lambda key: key in used)]


def suggested_points(field: int) -> Points:
    """A table under which most of the field has something to race for."""
    return CLASSIC if field <= 4 else LONG if field <= 6 else LONGEST


def read_points(typed: str) -> Points:
    """A table as people type it: "10-6-3", "10, 6, 3" or "10 6 3"."""
    words = re.split(r"\s*[-–,]\s*|\s+", typed.strip())
    if len(words) > MAX_CARS or not all(re.fullmatch(r"\d{1,2}", word) for word in words):
        raise Refusal(No.POINTS_UNREADABLE, places=MAX_CARS, most=MAX_POINTS)
    table = [int(word) for word in words]
    if table != sorted(table, reverse=True) or not table[0]:
        raise Refusal(No.POINTS_RISE)
    return tuple(points for points in table if points)
