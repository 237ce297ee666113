"""A trial, one person's run in it, and a line of its table."""

import datetime
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.core.outages import Outages
from bot.core.times import MINUTE
from bot.game.medals import Medal, medal_for
from bot.game.race import Car, Event, Race, Status
from bot.game.rules import Rules
from tracks.geometry import Point
from tracks.track import Track

RULES = Rules(crash="respawn", penalty=2)

GRACE = 5 * MINUTE  # after the close, in which a run that is under way may still finish

NO_GHOST = 0  # but one's own best

# What a trial is for.
DAILY, CHALLENGE, STAGE, LESSON = "daily", "challenge", "stage", "lesson"

CLOSE = Job("trial-close", "trials")
CHALLENGE_POST = Job("challenge", "trials", keeps_backing_off=True)
RESULTS = Job("trial-results", "trials")


class Course(NamedTuple):
    """A track made ready for a trial."""

    track: Track
    par: int
    start: Point  # everyone's, and par can be driven from it
    rules: Rules = RULES


class Title(NamedTuple):
    """The facts from which a trial's name is worded."""

    purpose: str
    number: int | None  # of a lesson or a stage
    of: int | None  # how many stages there are
    date: datetime.date | None


@dataclass(frozen=True)
class Trial:
    server: int
    purpose: str
    course: Course
    closes: int
    channel: int | None = None
    _: KW_ONLY
    number: int | None = None  # a daily's or a lesson's: a server has one of each number
    stage: int | None = None  # of a season, counting from 1
    stages: int | None = None
    date: datetime.date | None = None  # a daily's, in its server's time zone
    setter: int | None = None  # of a challenge
    message: int | None = None
    opened: int = 0
    length: int = 0  # the seconds of driving that it is owed
    given_back: int = 0  # the seconds by which it has been extended
    final: bool = False  # whether its close has run, after which nothing counts
    id: int = 0  # until it is stored

    @property
    def title(self) -> Title:
        return Title(self.purpose, self.stage or self.number, self.stages, self.date)

    def is_open(self, now: int) -> bool:
        """Whether a run may start."""
        return not self.final and now < self.closes

    def last_chance(self, outages: Outages) -> int:
        """When time is up for a run that is under way. No outage since the close uses it up."""
        return outages.excuse(self.closes) + GRACE


class Worth(StrEnum):
    COUNTED = "counted"
    STRUCK = "struck"
    PRACTICE = "practice"


@dataclass(frozen=True)
class Run:
    id: int
    trial: Trial
    user: int | None
    name: str
    worth: Worth
    race: Race  # of one car
    events: tuple[Event, ...] = ()
    in_time: bool = False  # whether it finished before the table was final
    shared: bool = False
    ghost: int | None = None  # the run that practice chases, if not the leader's, or `NO_GHOST`

    @property
    def car(self) -> Car:
        return self.race.cars[0]

    @property
    def is_practice(self) -> bool:
        return self.worth is Worth.PRACTICE

    @property
    def finished(self) -> bool:
        return self.car.status is Status.FINISHED

    @property
    def score(self) -> tuple[int, float]:
        """Of a finished run. Lower is better."""
        return self.car.round, -float(self.car.overshoot)

    @property
    def counts(self) -> bool:
        """Whether it has a result: for a place, a medal, a streak and Share."""
        return self.in_time and self.worth is Worth.COUNTED

    @property
    def medal(self) -> Medal | None:
        return medal_for(self.car.round, self.trial.course.par) if self.counts else None


class ListedRun(NamedTuple):
    """A finished run as a moderator is offered it."""

    run: int
    name: str
    title: Title
    track: str
    closes: int
    channel: int | None


class UnfinishedRun(NamedTuple):
    title: Title
    track: str
    closes: int
    server: int
    channel: int | None
    message: int | None


class Placing(NamedTuple):
    place: int  # runs that are level share one: 1, 1, 3
    run: int
    user: int | None  # None once they have erased their data
    name: str
    rounds: int
    overshoot: float  # past the finish, which ranks runs that are level on rounds
    medal: Medal | None
    by_overshoot: bool = False  # whether that set it apart from another run
