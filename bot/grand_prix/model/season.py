"""What a series has when its fixtures are trials: a timetable that never drifts."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.core.times import DAY, HOUR

STAGE = "stage"  # the purpose of its trials
ORGANISER = 0  # their number among the entrants
PATIENCE = 3  # stages missed in a row, after which reminders stop or, by everyone, the season
HALF_DAY = DAY // 2


class Cadence(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"

    @property
    def seconds(self) -> int:
        return DAY if self is Cadence.DAILY else 7 * DAY


class Tracks(StrEnum):
    FRESH = "fresh"
    LIBRARY = "library"
    WORLD_TOUR = "tour"


class Plan(NamedTuple):
    """What the organiser chooses."""

    cadence: Cadence
    stages: int
    hour: int  # in UTC
    tracks: Tracks
    seed: int  # draws the library's tracks


class StageNews(StrEnum):
    OPENED = "opened"
    EXTENDED = "extended"
    REMINDER = "reminder"


@dataclass
class Season:
    cadence: Cadence
    first_close: int  # every stage is due to close a whole number of days or weeks after this
    closes: int = 0  # the latest stage
    looked: int = 0  # when the bot was last known to be up
    driveable_for: int = 0  # seconds for which the latest stage could be driven, until then
    news: StageNews = StageNews.OPENED  # what the open stage's latest notice says
    reminding: list[int] = field(default_factory=list)  # the entrants in its latest reminder
    reminded: bool = False  # whether everyone has had theirs

    @property
    def reminds_at(self) -> int:
        return self.closes - min(self.cadence.seconds // 4, DAY)

    def close_for(self, opening: int) -> int:
        """The first fixed time that leaves a stage at least half of its usual length."""
        return _first_from(opening + self.cadence.seconds // 2, self.first_close, self.cadence)

    def close_making_up(self, lost: int, now: int) -> int:
        """The close that gives back lost time, up to half a day of it, at the usual hour.

        A stage that has had its full length gets no more, or a bot that is off every night
        might never close one.
        """
        if self.driveable_for >= self.cadence.seconds:
            return self.closes
        return _first_from(now + min(lost, HALF_DAY), self.closes, Cadence.DAILY)


def first_close(plan: Plan, now: int) -> int:
    """The chosen hour, within half a day of one full stage from now."""
    return _first_from(now + plan.cadence.seconds - HALF_DAY, plan.hour * HOUR, Cadence.DAILY)


def _first_from(earliest: int, start: int, cadence: Cadence) -> int:
    """The first of a row of times, a day or a week apart, that is not before `earliest`."""
    return max(start, earliest + (start - earliest) % cadence.seconds)
