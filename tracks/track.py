"""A track: a road, and a grid of squares that says what lies on it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tracks.geometry import Point, Road, Vector, dot, minus, plus
from words import Text, say

MAX_SIDE = 200
SMOOTH_SAMPLES = 15
SIZE_LIMIT = say("A track can be at most {side}x{side} squares.", side=MAX_SIDE)
NO_GRID = say("There is no grid of squares. Draw one with # for wall and . for road.")
NOT_A_SQUARE = say("{character} is not a square.")
_ARROW_ROOM = 3  # squares to each side, where the road has them

WALL, ROAD, OIL, START, FINISH = "#", ".", "~", "S", "F"
ARROWS: dict[str, Vector] = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}
HILLS: dict[str, Vector] = {"R": (1, 0), "L": (-1, 0), "U": (0, -1), "D": (0, 1)}
CHECKPOINTS = "123456789"
SQUARES = frozenset((WALL, ROAD, OIL, START, FINISH, *ARROWS, *HILLS, *CHECKPOINTS))


class TrackError(ValueError):
    """Why something is not a usable track, in words for whoever made it.

    `message` has no markup, and may quote the file. `figure` goes under the words in
    fixed-width type: the faulty row, or an example.
    """

    def __init__(self, message: Text, square: Point | None = None, *, figure: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.square = square
        self.figure = figure


@dataclass(frozen=True)
class Line:
    """A circuit's start/finish line. It runs through `points`, on to the first wall each way."""

    direction: Vector
    points: tuple[Point, ...]
    ends: tuple[Fraction, Fraction]  # y for an upright line, x for a level one

    def past(self, point: Point) -> int:
        """How far a point is beyond the line; negative before it."""
        return dot(minus(point, self.points[0]), self.direction)

    def crossing(self, start: Point, velocity: Vector) -> Fraction | None:
        """The moment at which a path crosses, either way. A point on the line is past it."""
        before, gain = self.past(start), dot(velocity, self.direction)
        if (before < 0) == (before + gain < 0):
            return None
        moment = Fraction(-before, gain)
        axis = abs(self.direction[0])
        where = start[axis] + velocity[axis] * moment
        return moment if self.ends[0] <= where <= self.ends[1] else None


@dataclass(frozen=True)
class Track:
    """Made by `build_track`. Caches should key on `digest`, which leaves out name and author."""

    name: str
    author: str
    digest: str
    rows: tuple[str, ...] = field(compare=False, repr=False)
    road: Road = field(compare=False, repr=False)
    line: Line | None = field(compare=False, repr=False)
    starts: tuple[Point, ...] = field(compare=False, repr=False)  # the front row first
    checkpoints: tuple[frozenset[Point], ...] = field(compare=False, repr=False)
    finish: frozenset[Point] = field(compare=False, repr=False)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def smooth(self) -> bool:
        return self.road.samples > 1

    @property
    def has_oil(self) -> bool:
        return any(OIL in row for row in self.rows)

    @property
    def has_hill(self) -> bool:
        return any(hill in row for row in self.rows for hill in HILLS)

    @property
    def front_row(self) -> tuple[Point, ...]:
        """The start points that par is measured from."""
        return self.line.points if self.line else self.starts

    def square(self, point: Point) -> str:
        x, y = point
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else WALL


def build_track(
    rows: Sequence[str], road: Road | None = None, *, name: str = "", author: str = ""
) -> Track:
    """Check and compile a grid of `SQUARES`. Without `road`, its `#` squares are the walls."""
    width, height = max(map(len, rows), default=0), len(rows)
    if not width:
        raise TrackError(NO_GRID)
    if max(width, height) > MAX_SIDE:
        raise TrackError(SIZE_LIMIT)
    grid = tuple(row.ljust(width, WALL) for row in rows)
    if road is None:
        road = Road(1, (width, height), bytes(255 * (c != WALL) for c in "".join(grid)))
    if road.samples % 2 == 0 or road.size != (width * road.samples, height * road.samples):
        raise TrackError(say("The road's picture does not fit the grid. Export the track again."))
    marked: dict[str, list[Point]] = defaultdict(list)
    for y, row in enumerate(grid):
        for x, square in enumerate(row):
            if square not in SQUARES:
                raise TrackError(NOT_A_SQUARE.fill(character=repr(square)), (x, y))
            marked[square].append((x, y))

    arrows = [point for arrow in ARROWS for point in marked[arrow]]
    line = _line(grid, road, arrows) if arrows else None
    if line and (stray := marked[START] + marked[FINISH]):
        raise TrackError(
            say("A circuit has a line of arrows, a sprint has S and F; not both."), stray[0]
        )
    starts = _starting_grid(road, line) if line else _sprint_starts(road, marked)
    digest = hashlib.sha256("\n".join(grid).encode() + road.pixels).hexdigest()
    checkpoints = tuple(frozenset(marked[digit]) for digit in CHECKPOINTS if marked[digit])
    return Track(
        name, author, digest, grid, road, line, starts, checkpoints, frozenset(marked[FINISH])
    )


def line_through(road: Road, point: Point, direction: Vector) -> Line:
    """The line through a grid point on the road, from wall to wall."""
    axis = abs(direction[0])
    step = (1 - axis, axis)
    centre = road.centre(point)
    ends = []
    for sign in (-1, 1):
        reach = sign
        while road.has_sample(centre[0] + step[0] * reach, centre[1] + step[1] * reach):
            reach += sign
        ends.append(point[axis] + Fraction(2 * reach - sign, 2 * road.samples))
    along = range(-(-ends[0] // 1), ends[1] // 1 + 1)
    points = tuple((point[0], at) if axis else (at, point[1]) for at in along)
    return Line(direction, points, (ends[0], ends[1]))


def arrows_spot(track: Track, reach: float) -> tuple[float, float]:
    """Where to draw a circuit's arrows: `reach` squares past its line, or as far as the road goes.

    They follow a road that slants or bends, so that they never lie on the grass.
    """
    assert track.line
    road, direction, axis = track.road, track.line.direction, abs(track.line.direction[0])
    section, across = track.line, float(sum(track.line.ends)) / 2
    gone = 0
    while gone < reach:
        # An arrow needs road under its tip too.
        tip = 2 * direction[0], 2 * direction[1]
        onward = [point for point in section.points if road.wall_met(point, tip) is None]
        if not onward:
            break
        point = min(onward, key=lambda point: abs(point[axis] - across))
        section, gone = line_through(road, plus(point, direction), direction), gone + 1
        low, high = map(float, section.ends)
        room = min((high - low) / 2, _ARROW_ROOM)
        across = min(max(across, low + room), high - room)
    along = track.line.points[0][1 - axis] + direction[1 - axis] * min(gone, reach)
    return (along, across) if axis else (across, along)


def _line(grid: Sequence[str], road: Road, arrows: list[Point]) -> Line:
    on_road = sorted((point for point in arrows if point in road), key=lambda p: p[::-1])
    if not on_road:
        raise TrackError(say("The start line is not on the road."), arrows[0])
    # The line is where most of the arrows agree that it is, and the others are slips.
    votes = {(x, y): (grid[y][x], dot((x, y), ARROWS[grid[y][x]])) for x, y in on_road}
    counts = Counter(votes.values())
    x, y = max(on_road, key=lambda point: counts[votes[point]])
    arrow = grid[y][x]
    line = line_through(road, (x, y), ARROWS[arrow])
    for x, y in on_road:
        if grid[y][x] != arrow:
            raise TrackError(say("The start line's arrows must all point the same way."), (x, y))
        if (x, y) not in line.points:
            raise TrackError(
                say("The start line must be one straight run of arrows, across their direction."),
                (x, y),
            )
    for x, y in line.points:
        if grid[y][x] != arrow:
            raise TrackError(
                say(
                    "The start line must reach from wall to wall: put {arrow} here too.",
                    arrow=arrow,
                ),
                (x, y),
            )
    return line


def _starting_grid(road: Road, line: Line) -> tuple[Point, ...]:
    steps = [(-line.direction[0] * back, -line.direction[1] * back) for back in range(3)]
    return tuple(
        plus(point, step)
        for step in steps
        for point in line.points
        if road.wall_met(point, step) is None
    )


def _sprint_starts(road: Road, marked: dict[str, list[Point]]) -> tuple[Point, ...]:
    starts, finish = marked[START], marked[FINISH]
    if not starts and not finish:
        raise TrackError(
            say(
                "There is no start. Draw a line of arrows (> < ^ v) across the road for a circuit, "
                "or S and F squares for a sprint."
            )
        )
    if not finish:
        raise TrackError(
            say(
                "This sprint has a start but no finish: add F squares. For a circuit, draw a line "
                "of > < ^ or v across the road instead of S."
            ),
            starts[0],
        )
    if not starts:
        raise TrackError(say("This sprint has a finish but no start: add S squares."), finish[0])
    for point in starts:
        if point not in road:
            raise TrackError(say("This start point is inside a wall."), point)
    return tuple(starts)
