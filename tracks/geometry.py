"""Exact geometry: which squares a path touches, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from PIL import Image

Point = tuple[int, int]
Vector = tuple[int, int]

STILL: Vector = (0, 0)


def plus(point: Point, vector: Vector) -> Point:
    return point[0] + vector[0], point[1] + vector[1]


def minus(point: Point, other: Point) -> Vector:
    return point[0] - other[0], point[1] - other[1]


def dot(vector: Vector, other: Vector) -> int:
    return vector[0] * other[0] + vector[1] * other[1]


class Touch(NamedTuple):
    """A closed square that a path touches, between two moments from 0 (start) to 1 (landing)."""

    offset: Vector
    enter: Fraction
    leave: Fraction


@lru_cache(maxsize=2048)
def _samples_on(path: Vector, width: int) -> Callable[[memoryview], tuple[int, ...]]:
    """Picks a path's samples out of a bitmap that begins at the top left corner of the path."""
    left, top = min(0, path[0]), min(0, path[1])
    offsets = [(y - top) * width + x - left for x, y in walk(path)]
    return itemgetter(offsets[0], *offsets)  # given only one, it would not return a tuple


@lru_cache(maxsize=1024)
def walk(vector: Vector) -> tuple[Vector, ...]:
    """The closed unit squares touched on the way from (0, 0) to `vector`, in order of touch."""
    across, down = abs(vector[0]), abs(vector[1])
    sign_x, sign_y = (1 if vector[0] > 0 else -1), (1 if vector[1] > 0 else -1)
    x = y = 0
    squares = [(0, 0)]
    while (x, y) != (across, down):
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        if lead == 0:  # through a corner, which belongs to all four squares
            squares += [(x + 1, y), (x, y + 1)]
        x, y = x + (lead <= 0), y + (lead >= 0)
        squares.append((x, y))
    return tuple((x * sign_x, y * sign_y) for x, y in squares)


def _touch(offset: Vector, vector: Vector) -> Touch:
    enter, leave = Fraction(0), Fraction(1)
    for at, length in zip(offset, vector, strict=True):
        if length:
            enter = max(enter, Fraction(2 * abs(at) - 1, 2 * abs(length)))
            leave = min(leave, Fraction(2 * abs(at) + 1, 2 * abs(length)))
    return Touch(offset, enter, leave)


@lru_cache(maxsize=2048)
def touches(velocity: Vector) -> tuple[Touch, ...]:
    """`walk`, with the moments at which the path is on each square."""
    return tuple(_touch(offset, velocity) for offset in walk(velocity))


def meets(start: Point, velocity: Vector, point: Point) -> Fraction | None:
    """The moment at which a path passes exactly through a grid point."""
    offset = minus(point, start)
    if offset == STILL:
        return Fraction(0)
    if offset[0] * velocity[1] != offset[1] * velocity[0]:
        return None
    along, whole = dot(offset, velocity), dot(velocity, velocity)
    return Fraction(along, whole) if 0 < along <= whole else None


@dataclass(frozen=True)
class Road:
    """Where cars may drive: a bitmap, row by row, with 255 for road and 0 for wall.

    `samples` to the square is odd, so that every grid point is the centre of a sample.
    """

    samples: int
    size: tuple[int, int]
    pixels: bytes

    def __repr__(self) -> str:
        return f"Road(samples={self.samples}, size={self.size})"

    @classmethod
    def from_image(cls, image: Image.Image, samples: int) -> "Road":
        """White is road."""
        solid = image.convert("1", dither=Image.Dither.NONE)
        return cls(samples, image.size, solid.convert("L").tobytes())

    def image(self) -> Image.Image:
        return Image.frombytes("L", self.size, self.pixels)

    def centre(self, point: Point) -> Point:
        """The sample under a grid point."""
        half = self.samples // 2
        return point[0] * self.samples + half, point[1] * self.samples + half

    def has_sample(self, x: int, y: int) -> bool:
        width, height = self.size
        return 0 <= x < width and 0 <= y < height and self.pixels[y * width + x] != 0

    def __contains__(self, point: Point) -> bool:
        return self.has_sample(*self.centre(point))

    def wall_met(self, start: Point, velocity: Vector) -> Fraction | None:
        """The moment at which a path first touches a wall, if it does."""
        x, y = self.centre(start)
        path = velocity[0] * self.samples, velocity[1] * self.samples
        (width, height), pixels = self.size, self.pixels
        # Most paths are clear, and looking at all their samples at once is many times quicker.
        left, top = min(x, x + path[0]), min(y, y + path[1])
        on_sheet = 0 <= left < width - abs(path[0]) and 0 <= top < height - abs(path[1])
        if on_sheet and all(_samples_on(path, width)(memoryview(pixels)[top * width + left :])):
            return None
        for dx, dy in walk(path):
            column, row = x + dx, y + dy
            if not (0 <= column < width and 0 <= row < height and pixels[row * width + column]):
                return _touch((dx, dy), path).enter
        return None
