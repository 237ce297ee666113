"""What a server's dailies add up to, and when they are announced."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.core.outages import Outages
from bot.core.times import DAY
from bot.game.medals import Medal
from bot.servers.model import Day

TURN = Job("daily-turn", "bulletins")
BULLETIN = Job("daily-post", "bulletins")

POINTS = {Medal.DIAMOND: 5, Medal.GOLD: 4, Medal.SILVER: 3, Medal.BRONZE: 2}
POINTS_FOR_FINISHING = 1


class Bulletin(NamedTuple):
    """A server's daily post."""

    id: int
    server: int
    posted: int  # the last day that it announced
    wanted: int  # the last day on which someone drove, or its channel was chosen


class Streak(NamedTuple):
    days: int
    best: int


class MonthLine(NamedTuple):
    place: int
    user: int
    name: str
    points: int
    days: int


def streak(driven: Sequence[Day], today: Day, outages: Outages) -> Streak:
    """A streak stands until a whole day has been missed that was not mostly lost to an outage."""
    days = best = 0
    for day, following in pairwise([*driven, today]):
        days += 1
        best = max(best, days)
        if not _all_excused(day, following, outages):
            days = 0
    return Streak(days, best)


def _all_excused(driven: Day, following: Day, outages: Outages) -> bool:
    """Whether every day between these two was mostly lost."""
    dawns = (driven.ends + missed * DAY for missed in range(following.number - driven.number - 1))
    return all(outages.lost(dawn, dawn + DAY) > DAY // 2 for dawn in dawns)
