"""What a picture shows, as plain values. Positions are in squares.

A seat says which car is meant. How that car looks is `liveries[seat]`.
"""

from dataclasses import dataclass
from enum import Enum, auto

from renderers.kit.shapes import Spot
from renderers.palette import BY_SEAT, Livery
from tracks.geometry import Point, Vector
from tracks.track import Track
from words import Text


class Fate(Enum):
    """What comes of a pick."""

    SAFE = auto()
    FINISH = auto()
    DOOMED = auto()  # safe now, but every pick after it crashes
    CRASH = auto()
    REFUSED = auto()


class Stroke(Enum):
    DRIVEN = auto()
    PLANNED = auto()
    BEST = auto()
    GHOST = auto()


@dataclass(frozen=True, slots=True)
class Award:
    words: Text  # such as "Gold medal"
    colour: str
    stars: int


@dataclass(frozen=True, slots=True)
class Target:
    """Squares to aim for, as in a lesson."""

    squares: frozenset[Point]
    words: Text


@dataclass(frozen=True, slots=True)
class Token:
    """A car on the paper."""

    seat: int
    at: Spot
    wrecked: bool = False
    shaken: bool = False  # it has crashed and not yet driven on
    ghost: bool = False


@dataclass(frozen=True, slots=True)
class Trail:
    """A line with a dot at each point."""

    points: tuple[Spot, ...]
    stroke: Stroke = Stroke.DRIVEN
    seat: int = 0


@dataclass(frozen=True, slots=True)
class Crash:
    seat: int
    start: Point
    at: Spot


@dataclass(frozen=True, slots=True)
class Landing:
    at: Point
    sign: Vector | str  # its button's arrow, or a roll's letter
    fate: Fate


@dataclass(frozen=True, slots=True)
class Focus:
    """A car that is about to move, which gets a close-up."""

    seat: int
    name: Text
    at: Spot
    velocity: Vector
    landings: tuple[Landing, ...]
    braking: tuple[Spot, ...] = ()  # where it would land, up to where it would stop or crash
    brakes_too_late: bool = False
    checkpoint: int | None = None  # the index of its next one
    moment: Text = ""  # shown beside the name, such as "to move"


@dataclass(frozen=True, slots=True)
class CarRow:
    """A car's row in the list beside the paper."""

    seat: int
    name: Text
    detail: Text
    place: int | None = None  # once it is settled
    ghost: bool = False
    due: bool = False  # the race is waiting for it
    won: bool = False
    beyond: float | None = None  # squares past the line, where that breaks a tie


@dataclass(frozen=True, slots=True)
class Scene:
    track: Track
    title: Text
    note: Text = ""
    tokens: tuple[Token, ...] = ()
    trails: tuple[Trail, ...] = ()
    crashes: tuple[Crash, ...] = ()
    focus: tuple[Focus, ...] = ()
    standings: tuple[CarRow, ...] = ()
    starts: tuple[tuple[Point, str], ...] = ()  # start points with their letters
    remarks: tuple[tuple[Point, Text], ...] = ()
    narrow: tuple[Point, ...] = ()
    liveries: tuple[Livery, ...] = BY_SEAT
    target: Target | None = None
    award: Award | None = None


@dataclass(frozen=True, slots=True)
class Leg:
    """What one car did in one round."""

    round: int
    seat: int
    start: Point
    end: Spot
    crashed: bool = False
    last: bool = False  # its race ended here


@dataclass(frozen=True, slots=True)
class Replay:
    track: Track
    starts: tuple[Point, ...]  # in seat order
    legs: tuple[Leg, ...]
    standings: tuple[CarRow, ...]
    liveries: tuple[Livery, ...] = BY_SEAT
    caption: Text = ""
