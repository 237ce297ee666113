"""What a player may ask of a generated track."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    CIRCUIT = auto()
    EIGHT = auto()
    SPEEDWAY = auto()
    SLALOM = auto()
    FORK = auto()
    SHORTCUT = auto()
    ISLANDS = auto()
    TOWN = auto()


class Length(StrEnum):
    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()


class Twist(StrEnum):
    GENTLE = auto()
    TWISTY = auto()
    WILD = auto()


class Hazards(StrEnum):
    NONE = auto()
    OIL = auto()
    HILL = auto()
    BOTH = auto()


class Spec(NamedTuple):
    """What a track of any kind is made to."""

    length: Length = Length.MEDIUM
    twist: Twist = Twist.TWISTY
    hazards: Hazards = Hazards.NONE

    def by_length(self, short: float, long: float) -> float:
        return short + (long - short) * list(Length).index(self.length) / 2

    def by_twist(self, gentle: float, wild: float) -> float:
        return gentle + (wild - gentle) * list(Twist).index(self.twist) / 2
