"""What a player may ask of a generated circuit."""

from enum import StrEnum, auto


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
