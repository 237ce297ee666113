"""What a finished race leaves behind."""

import json
from dataclasses import astuple, dataclass
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.game.rules import Rules

RECOUNT = Job("recount")  # a server whose ratings are being worked out again

OWN_MOVES_TO_BE_RATED = 3
IDLE_DAYS = 90  # without a rated race, after which a rating rests
FAIR_PENALTY = 2  # under this, a wall is a better brake than braking


class Result(NamedTuple):
    seat: int
    rated: bool
    place: int
    win: bool
    crashes: int
    rounds: int | None
    best_lap: int | None
    autopilot: bool  # it made a move, so the time is no record
    coasted: bool  # it made most of them


@dataclass(frozen=True)
class RuleClass:
    """Rules under which times can be compared."""

    speed_cap: int | None
    stopping: bool
    laps: int
    brake: int | None  # the penalty, where it makes a wall worth using as a brake

    @property
    def key(self) -> str:
        return json.dumps(astuple(self), separators=(",", ":"))

    @classmethod
    def under(cls, rules: Rules) -> "RuleClass":
        """Other cars only get in the way, so contact and the order of play make no difference."""
        brakes = rules.crash == "respawn" and rules.penalty < FAIR_PENALTY
        return cls(rules.speed_cap, rules.stopping, rules.laps, rules.penalty if brakes else None)

    @classmethod
    def of(cls, key: str) -> "RuleClass":
        return cls(*json.loads(key))


class Record(NamedTuple):
    heat: int
    channel: int
    place: int
    layout: str
    rules: RuleClass
    rounds: int
    par: int
    holders: list[str]  # more than one after a dead heat
    finish: int  # its race's number in the order of finishing


class Best(NamedTuple):
    """One driver's best time in a class."""

    layout: str
    rules: RuleClass
    rounds: int
    par: int
    best_lap: int
