"""A race at one moment, and the events that lead from one moment to the next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from bot.game.order import Order, order_of
from bot.game.rules import Rules
from tracks.geometry import STILL, Point, Vector
from tracks.progress import Progress
from tracks.track import Track


class Status(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    SURVIVED = "survived"
    FLAGGED = "flagged"  # still running when the race was stopped
    OUT = "out"
    RETIRED = "retired"


@dataclass(frozen=True, slots=True)
class Pick:
    adjust: Vector
    roll: bool = False


@dataclass(frozen=True, slots=True)
class Car:
    position: Point
    velocity: Vector = STILL
    progress: Progress = Progress()  # noqa: RUF009 - frozen
    status: Status = Status.RUNNING
    round: int = 1  # in which it moves next or, once it has stopped running, in which it did
    moves: int = 0
    shaken: bool = False  # crashed with no safe move since, so a hit does nothing to it
    overshoot: Fraction = Fraction(0)  # squared, which keeps a sprint's exact

    @property
    def running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def classified(self) -> bool:
        """Whether its place can score."""
        return self.status in (Status.FINISHED, Status.SURVIVED, Status.FLAGGED)


class Outcome(StrEnum):
    MOVED = "moved"
    FINISHED = "finished"
    CRASHED = "crashed"
    STUCK = "stuck"
    HIT = "hit"
    RETIRED = "retired"
    CALLED_OFF = "called_off"
    SURVIVED = "survived"
    FLAGGED = "flagged"


class Hand(StrEnum):
    """Who made a pick."""

    DRIVER = "driver"
    PLAN = "plan"
    FORCED = "forced"
    COMPUTER = "computer"
    AUTOPILOT = "autopilot"


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened to one car."""

    round: int
    seat: int
    outcome: Outcome
    before: Car
    after: Car
    pick: Pick | None = None
    landing: Point | None = None  # where the pick aimed, reached or not
    moment: Fraction | None = None  # how far along its path it crashed or finished
    other: int | None = None  # the seat that it hit, or was hit by
    hand: Hand = Hand.DRIVER

    @property
    def crash(self) -> bool:
        return self.outcome in (Outcome.CRASHED, Outcome.STUCK, Outcome.HIT)


@dataclass(frozen=True, slots=True)
class Race:
    track: Track
    rules: Rules
    cars: tuple[Car, ...]  # in seat order
    round: int = 1
    played: int = 0  # events so far
    over: bool = False

    @property
    def order(self) -> Order:
        return order_of(self.rules)

    @property
    def due(self) -> list[int]:
        """The seats yet to move in this round, in sequence."""
        return self.due_in(self.round)

    def due_in(self, round: int) -> list[int]:
        """The seats that will move in this round or a later one as things stand, in sequence."""
        if self.over:
            return []
        sequence = self.order.sequence(len(self.cars), round)
        return [s for s in sequence if self.cars[s].running and self.cars[s].round <= round]

    def with_car(self, seat: int, car: Car) -> "Race":
        return replace(self, cars=(*self.cars[:seat], car, *self.cars[seat + 1 :]))

    def alone(self, car: Car) -> "Race":
        """`car` in seat 0 with the track to itself, and due."""
        return replace(self, cars=(car,), round=car.round, over=False)
