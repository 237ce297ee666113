"""A trial, one person's run in it, and a line of its table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.game.medals import Medal, medal_for
from bot.game.race import Car, Event, Race, Status
from bot.game.rules import Rules
from tracks.geometry import Point
from tracks.track import Track

RULES = Rules(crash="respawn", penalty=2)

# What a trial is for. A higher feature may have a purpose of its own.
DAILY, CHALLENGE, LESSON = "daily", "challenge", "lesson"

CLOSE = Job("trial-close", "trials")
CHALLENGE_POST = Job("challenge", "trials", keeps_backing_off=True)
RESULTS = Job("trial-results", "trials")


class Course(NamedTuple):
    """A track made ready for a trial."""

    track: Track
    par: int
    start: Point  # everyone's, and par can be driven from it
    rules: Rules = RULES


@dataclass(frozen=True)
class Trial:
    server: int
    purpose: str
    title: str  # short enough for a picture's heading, such as "Stage 2 of 5"
    course: Course
    closes: int
    channel: int | None = None
    number: int | None = None  # no two in a server have the same purpose and number
    message: int | None = None
    id: int = 0  # until it is stored

    def is_open(self, now: int) -> bool:
        return now < self.closes


class Worth(StrEnum):
    COUNTED = "counted"
    SECOND_TRY = "second_try"  # by someone who erased their first
    STRUCK = "struck"
    PRACTICE = "practice"


class Sharing(StrEnum):
    UNSHARED = "unshared"
    SENDING = "sending"  # begun, and never confirmed
    SHARED = "shared"


@dataclass(frozen=True)
class Run:
    id: int
    trial: Trial
    user: int | None
    name: str
    worth: Worth
    race: Race  # of one car
    events: tuple[Event, ...] = ()
    in_time: bool = False  # whether it finished before the close
    sharing: Sharing = Sharing.UNSHARED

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
    title: str
    track: str
    closes: int
    channel: int | None


class Placing(NamedTuple):
    place: int  # runs that are level share one: 1, 1, 3
    run: int
    user: int | None  # None once they have erased their data
    name: str
    rounds: int
    medal: Medal | None
