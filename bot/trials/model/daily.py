"""Streaks, the daily post and reminders."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.core.outages import Outages
from bot.core.times import DAY
from bot.game.medals import Medal
from bot.servers.model import Day

TURN = Job("daily-turn", "bulletins")
NEXT_TRACK = Job("daily-track", "bulletins")
BULLETIN = Job("daily-post", "bulletins")
REMINDER = Job("daily-reminder", "reminders")

WEEK = 7  # days, of which a streak may miss one
MOST_IGNORED = 3  # reminders in a row, after which they stop


class Bulletin(NamedTuple):
    """A server's daily post."""

    id: int
    server: int
    posted: int  # the last day that it announced
    wanted: int  # the last day on which someone drove, or its channel was chosen


class Reminder(NamedTuple):
    id: int
    server: int
    user: int
    channel: int
    ignored: int


class PastDay(NamedTuple):
    """A daily that is over, as one person is offered it."""

    trial: int
    date: date
    track: str
    rounds: int | None  # theirs, if they have a result
    medal: Medal | None


class Streak(NamedTuple):
    days: int  # on which they drove
    best: int
    forgives_from: date | None = None  # if it has forgiven a day too lately to forgive tomorrow

    @property
    def is_milestone(self) -> bool:
        return self.days in (7, 14, 30) or (
            self.days > 0 and 0 in (self.days % 50, self.days % 365)
        )


def streak(driven: Sequence[Day], today: Day, outages: Outages) -> Streak:
    """It ends when two days in seven are missed, leaving out any mostly lost to an outage."""
    days = best = 0
    forgiven: int | None = None  # the last day that this streak missed
    for day, following in pairwise([*driven, today]):
        days += 1
        best = max(best, days)
        for number in range(day.number + 1, following.number):
            dawn = day.ends + (number - day.number - 1) * DAY
            if outages.lost(dawn, dawn + DAY) > DAY // 2:
                continue
            if forgiven is not None and number - forgiven < WEEK:
                days, forgiven = 0, None
                break
            forgiven = number
    wait = 0 if forgiven is None else forgiven + WEEK - today.number
    return Streak(days, best, today.date + timedelta(wait) if wait > 1 else None)
