"""Turn a Karopapier map, with its free order of checkpoints, into a track with one route."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import dist

from tracks.flood import NO_WAY, SINGLE_STEPS, SQUARE, Lengths, lengths_from
from tracks.geometry import Point, Road, dot, minus, plus
from tracks.route import route
from tracks.track import (
    ARROWS,
    CHECKPOINTS,
    FINISH,
    ROAD,
    START,
    WALL,
    Line,
    TrackError,
    build_track,
    line_through,
)
from words import say

Area = frozenset[Point]

RIGHT_BEHIND = 5 * SQUARE  # a finish this near the start closes a lap
STOPS = 5  # points tried in each checkpoint
_SIDES = SINGLE_STEPS[:4]


@dataclass(frozen=True)
class _Map:
    size: tuple[int, int]
    road: Area
    their_road: Area  # with all that a car can reach by touching corners
    starts: Area
    finish: Area
    checkpoints: tuple[Area, ...]

    def bitmap(self, closed: Area = frozenset()) -> Road:
        (width, height), road = self.size, self.road - closed
        pixels = bytes(255 * ((x, y) in road) for y in range(height) for x in range(width))
        return Road(1, self.size, pixels)

    def rows(self, checkpoints: Sequence[Area], line: Line | None = None) -> list[str]:
        squares = dict.fromkeys(self.road, ROAD)
        for digit, area in zip(CHECKPOINTS, checkpoints, strict=False):
            squares |= dict.fromkeys(area, digit)
        if line:
            arrow = next(arrow for arrow in ARROWS if ARROWS[arrow] == line.direction)
            squares |= dict.fromkeys(line.points, arrow)
        else:
            squares |= dict.fromkeys(self.starts, START) | dict.fromkeys(self.finish, FINISH)
        width, height = self.size
        return ["".join(squares.get((x, y), WALL) for x in range(width)) for y in range(height)]


def fix_route(rows: Sequence[str]) -> list[str]:
    """A map's rows, already in our squares, with checkpoints numbered along its shortest route."""
    map_ = _drivable_part(rows)
    road = map_.bitmap()
    from_start, from_finish = lengths_from(road, [map_.starts, map_.finish])
    gap = _nearest(from_start, map_.finish)
    road_goes_on = _furthest(from_finish) > 3 * gap
    if gap == SQUARE or (gap <= RIGHT_BEHIND and road_goes_on):
        return _lap(map_, from_start)
    return map_.rows(_in_order(road, map_.starts, map_.checkpoints, map_.finish))


def _drivable_part(rows: Sequence[str]) -> _Map:
    """The largest piece of road with a start and a finish. The rest is lettering and scenery."""
    squares = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != WALL}
    marked = {c: frozenset(p for p in squares if squares[p] == c) for c in set(squares.values())}
    if START not in marked:
        raise TrackError(say("This Karopapier map has no start: add S squares."))
    if FINISH not in marked:
        raise TrackError(say("This Karopapier map has no finish: add F squares."))
    pieces, starts = [], set(marked[START])
    while starts:
        pieces.append(_reach(squares, [starts.pop()]))
        starts -= pieces[-1]
    road = max(pieces, key=lambda p: (not p.isdisjoint(marked[FINISH]), len(p), min(p)))
    theirs = _reach(squares, road, corners=True)
    for square in (FINISH, *CHECKPOINTS):
        area = marked.get(square, frozenset())
        if not area & road and area & theirs:
            raise _corner_error(min(area & theirs))
    if not marked[FINISH] & road:
        raise TrackError(
            say("This map cannot be finished: no road leads from the start to this finish."),
            min(marked[FINISH]),
        )
    checkpoints = (marked[digit] & road for digit in CHECKPOINTS if digit in marked)
    return _Map(
        (len(rows[0]), len(rows)),
        road,
        theirs,
        marked[START] & road,
        marked[FINISH] & road,
        tuple(area for area in checkpoints if area),
    )


def _reach(
    road: Collection[Point],
    seeds: Iterable[Point],
    closed: Area = frozenset(),
    corners: bool = False,
) -> Area:
    """The road joined to some points. Karopapier's cars can also slip between `corners`."""
    found = list(seeds)
    seen = set(found)
    for x, y in found:
        for dx, dy in SINGLE_STEPS if corners else _SIDES:
            point = x + dx, y + dy
            fresh = point in road and point not in seen
            if fresh and closed.isdisjoint((point, (x + dx, y), (x, y + dy))):
                seen.add(point)
                found.append(point)
    return frozenset(seen)


def _corner_error(square: Point) -> TrackError:
    return TrackError(
        say(
            "This map cannot be finished: the only way round to this square touches a wall's "
            "corner. Karopapier allows that, but here it is a crash. Widen the gap to import the "
            "map."
        ),
        square,
    )


def _lap(map_: _Map, from_start: Lengths) -> list[str]:
    """A map whose finish is right behind its start: a circuit if a line fits, else a sprint."""
    line = _line(map_)
    closed = (map_.finish | frozenset(line.points if line else ())) - map_.starts
    road = map_.bitmap(closed)
    (away,) = lengths_from(road, [map_.starts])
    beside = frozenset(plus(p, side) for p in closed for side in _SIDES) & map_.road - closed
    cut_off = frozenset(p for p in beside if _nearest(away, [p]) == NO_WAY)
    # The far side of the finish is a long way round, once one may not drive through it.
    far_side = frozenset(
        p for p in beside - cut_off if _nearest(away, [p]) > _nearest(from_start, [p]) + 3 * SQUARE
    )
    behind = cut_off & _reach(map_.their_road, map_.starts, closed, corners=True)
    if behind and not far_side:
        raise _corner_error(min(behind))
    checkpoints = map_.checkpoints
    if not line and far_side and len(checkpoints) + 2 <= len(CHECKPOINTS):
        # With gates at the thirds, any way but forwards round is a third longer.
        lap = _nearest(away, far_side)
        checkpoints += _gates(map_, away, [lap // 3, lap * 2 // 3])
    elif not line and not checkpoints:
        checkpoints = _gates(map_, away, [_furthest(away) * 9 // 10])
    if not line and not checkpoints:
        raise TrackError(
            say("The finish is right beside the start, and there is no road for a lap."),
            min(closed),
        )
    if any(_nearest(away, area) == NO_WAY for area in checkpoints):
        road = map_.bitmap()  # a checkpoint beyond the finish
    return map_.rows(_in_order(road, map_.starts, checkpoints, far_side or beside - cut_off), line)


def _line(map_: _Map) -> Line | None:
    """A line along a straight finish, facing the start, if the road leads round to it again."""
    road = map_.bitmap()
    for direction in ARROWS.values():
        front = max(sorted(map_.finish), key=lambda point: dot(point, direction))
        line = line_through(road, front, direction)
        band = {
            minus(p, (direction[0] * n, direction[1] * n)) for p in line.points for n in range(3)
        }
        if (
            map_.finish <= band
            and all(line.past(start) > 0 for start in map_.starts)
            and all(area.isdisjoint(line.points) for area in map_.checkpoints)
            and route(build_track(map_.rows((), line)))
        ):
            return line
    return None


def _gates(map_: _Map, away: Lengths, places: Sequence[int]) -> tuple[Area, ...]:
    """New checkpoints from wall to wall, each at some length from the start."""
    free = map_.road.difference(map_.starts, map_.finish, *map_.checkpoints)
    gates: list[Area] = []
    for far in places:
        gate = frozenset((x, y) for x, y in free if far - SQUARE < away.item(y, x) <= far)
        gates.append(gate.difference(*gates))
    return tuple(gate for gate in gates if gate)


def _in_order(road: Road, starts: Area, areas: Sequence[Area], goal: Area) -> list[Area]:
    """Areas in the order of the shortest tour, by Held-Karp. A tie keeps the map's numbering."""
    # One number can lie in several places, so the tour calls at points, not at whole areas.
    stops = [_spread_over(area) for area in areas]
    points = [point for stop in stops for point in stop]
    *floods, from_start = lengths_from(road, [*([point] for point in points), starts])
    origins: dict[Point | None, Lengths] = dict(zip(points, floods, strict=True))
    origins[None] = from_start

    @cache
    def tour(at: Point | None, left: frozenset[int]) -> tuple[int, tuple[int, ...]]:
        if not left:
            return _nearest(origins[at], goal), ()
        options = []
        for n in left:
            rest = left - {n}
            for x, y in stops[n]:
                far, order = tour((x, y), rest)
                options.append((origins[at].item(y, x) + far, (n, *order)))
        return min(options)

    return [areas[n] for n in tour(None, frozenset(range(len(areas))))[1]]


def _spread_over(area: Area) -> list[Point]:
    """A few points of an area, each as far as can be from those before it."""
    points, chosen = sorted(area), [min(area)]
    while len(chosen) < min(len(area), STOPS):
        chosen.append(max(points, key=lambda point: min(dist(point, other) for other in chosen)))
    return chosen


def _nearest(lengths: Lengths, area: Iterable[Point]) -> int:
    return min((lengths.item(y, x) for x, y in area), default=NO_WAY)


def _furthest(lengths: Lengths) -> int:
    return int(lengths[lengths < NO_WAY].max())
