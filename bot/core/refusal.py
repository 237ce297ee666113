"""Who is asking, and how they are told no."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    moderator: bool = False
    username: str = ""


class Refusal(Exception):
    """Nothing changed. `reason` is from some feature's `No`, and its `chat` has the sentence."""

    def __init__(self, reason: Enum, **facts: Any) -> None:
        super().__init__(reason.name)
        self.reason, self.facts = reason, facts


class Gone(Refusal):
    """What was asked about is no longer stored."""


class No(Enum):
    WORKER_DIED = auto()
    SPRINT_HAS_ONE_LAP = auto()
    UNFINISHABLE = auto()
    TOO_LONG = auto()
    WORKERS_BUSY = auto()
