"""What a series has when its fixtures are trials: a timetable that never drifts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.core.times import DAY
from bot.grand_prix.model.fixtures import Fixture
from bot.grand_prix.model.scoring import StageScoring, Standing
from bot.servers.model import hour_on, local_date, next_hour

ORGANISER = 0  # their number among the entrants
PATIENCE = 3  # stages missed in a row, after which reminders stop or, by everyone, the season


class Cadence(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"

    @property
    def days(self) -> int:
        return 1 if self is Cadence.DAILY else 7

    @property
    def seconds(self) -> int:
        return self.days * DAY


class Tracks(StrEnum):
    FRESH = "fresh"
    LIBRARY = "library"
    WORLD_TOUR = "tour"


class Plan(NamedTuple):
    """What the organiser chooses."""

    cadence: Cadence
    stages: int
    hour: int  # in the server's time zone
    tracks: Tracks
    seed: int  # draws the library's tracks


class Phase(StrEnum):
    BETWEEN = "between"  # the next stage has yet to open
    OPEN = "open"
    SCORED = "scored"  # a stage has closed, and its results are owed


class StageNews(StrEnum):
    OPENED = "opened"
    EXTENDED = "extended"
    REMINDER = "reminder"


@dataclass
class Season:
    cadence: Cadence
    zone: str  # the server's, when it started
    hour: int
    first_close: int  # every stage is due to close a whole number of days or weeks after this
    format: Literal["season"] = "season"
    phase: Phase = Phase.BETWEEN
    closes: int = 0  # the latest stage
    news: StageNews = StageNews.OPENED  # what the open stage's latest notice says
    reminding: list[int] = field(default_factory=list)  # the entrants in its latest reminder
    reminded: bool = False  # whether everyone has had theirs
    mended: int = 0  # how many stages' posts say that they have closed

    @classmethod
    def starting(cls, plan: Plan, zone: str, now: int) -> "Season":
        """Its first close is within half a day of one full stage from now."""
        first_close = next_hour(zone, plan.hour, now + plan.cadence.seconds - DAY // 2 - 1)
        return cls(plan.cadence, zone, plan.hour, first_close)

    @property
    def in_lobby(self) -> bool:
        return False

    @property
    def reminds_at(self) -> int:
        return self.closes - min(self.cadence.seconds // 4, DAY)

    def close_number(self, number: int) -> int:
        """The timetable's closes count from 0."""
        day = local_date(self.zone, self.first_close) + timedelta(number * self.cadence.days)
        return hour_on(self.zone, self.hour, day)

    def close_for(self, opening: int) -> int:
        """The first of those that leaves a stage at least half of its usual length."""
        earliest = opening + self.cadence.seconds // 2
        number = max((earliest - self.first_close) // self.cadence.seconds - 1, 0)
        while self.close_number(number) < earliest:
            number += 1
        return self.close_number(number)

    def hour_from(self, earliest: int) -> int:
        """Its closing hour, on the first day that is not too early."""
        return next_hour(self.zone, self.hour, earliest - 1)

    def scoring(self, length: int) -> StageScoring:
        return StageScoring(length)

    def tie_break(self, fixtures: Sequence[Fixture], driver: int) -> None:
        """Everyone drove every stage against everyone, so points and wins say it all."""

    def is_settled(self, table: Sequence[Standing], left: int) -> bool:
        """However early it stops, its title goes on the points so far."""
        return bool(table)

    def livery_of(self, entrant: int) -> None:
        """Nobody keeps a car from stage to stage."""
