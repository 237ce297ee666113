"""A track as it is listed, saved or generated."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tracks.generate.choices import Hazards, Length, Twist

MAX_SEED = 999_999_999


class Recipe(NamedTuple):
    seed: int
    length: Length = Length.MEDIUM
    twist: Twist = Twist.TWISTY
    hazards: Hazards = Hazards.NONE


class Saved(NamedTuple):
    id: int
    channel: int
    layout: str
    name: str
    par: int
    user: int | None
    author: str


@dataclass(frozen=True)
class Listing:
    key: str  # short, and free of colons, so that a button can carry it
    name: str
    about: str
    saved: Saved | None = None  # for a server's own


class No(Enum):
    TRACK_REMOVED = auto()
    COOLING_DOWN = auto()
    NO_SUCH_TRACK = auto()
    NAME_TAKEN = auto()
