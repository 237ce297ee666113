"""A track as it is listed, saved or generated."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tracks.generate.choices import Hazards, Kind, Length, Twist
from words import Brief, Later, joined

MAX_SEED = 999_999_999


class Recipe(NamedTuple):
    seed: int
    length: Length = Length.MEDIUM
    twist: Twist = Twist.TWISTY
    hazards: Hazards = Hazards.NONE
    kind: Kind = Kind.CIRCUIT


class Saved(NamedTuple):
    id: int
    server: int
    channel: int
    layout: str
    name: str
    par: int
    user: int | None
    author: str


@dataclass(frozen=True)
class Listing:
    key: str  # short, and free of colons, so that a button can carry it
    name: Brief | str  # a plain string is the track's own, and is not yet escaped
    about: Brief
    par: int | None = None  # under the standard rules; None until the track is made or loaded
    saved: Saved | None = None  # for a server's own

    @property
    def label(self) -> Later:
        """What autocomplete shows, and sometimes submits in place of the key."""
        return joined(": ", (self.name, self.about))


class No(Enum):
    TRACK_REMOVED = auto()
    COOLING_DOWN = auto()
    NO_SUCH_TRACK = auto()
    MISSPELT = auto()
    SEVERAL_TRACKS = auto()
    NAME_TAKEN = auto()
