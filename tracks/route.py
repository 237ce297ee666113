"""Distance along the route, by flood fill: cheap enough to rank cars on every board."""

from collections import defaultdict
from collections.abc import Sequence
from threading import Condition

from cachetools import LRUCache, cached

from tracks.flood import FINE_STEPS, NO_WAY, SINGLE_STEPS, SQUARE, Flood, Lengths, length
from tracks.geometry import Point, Vector, dot, plus
from tracks.progress import Progress
from tracks.track import Line, Track

CACHE_BYTES = 8 * 2**20

_fields: LRUCache[tuple[str, bool], Lengths] = LRUCache(CACHE_BYTES, lambda field: field.nbytes)


def squares_to_go(track: Track, point: Point, progress: Progress, laps: int) -> int:
    """About how many squares of the route are left. A car with no way on has the most."""
    laps_left = (laps if track.line else 1) - progress.laps
    if laps_left <= 0:
        return 0
    if point not in track.road:
        return NO_WAY // SQUARE
    field = _field(track, laps_left > 1)
    left = field.item(_plane(track, progress.checkpoints, progress.behind), point[1], point[0])
    if laps_left > 2:
        # Earlier laps all take the same line, so each only adds a lap's length.
        x, y = track.front_row[0]
        left += (laps_left - 2) * (field.item(0, y, x) - _field(track, False).item(0, y, x))
    return round(min(left, NO_WAY) / SQUARE)


def is_measured(track: Track, laps: int) -> bool:
    """Whether `squares_to_go` can answer at once, without first flooding the track."""
    return (track.digest, laps > 1) in _fields


def route(track: Track) -> tuple[Point, ...] | None:
    """A shortest way round one lap, or from start to finish, in steps to a neighbouring point."""
    flood = _flood(track, SINGLE_STEPS, None)
    start = min((flood.node(0, point) for point in track.front_row), key=flood.lengths.item)
    return flood.way(start) if flood.lengths.item(start) < NO_WAY else None


@cached(
    _fields,
    key=lambda track, lap_follows: (track.digest, lap_follows),
    condition=Condition(),
)
def _field(track: Track, lap_follows: bool) -> Lengths:
    """The length left from every node, on the last lap or on the one before it."""
    return _flood(track, FINE_STEPS, _field(track, False) if lap_follows else None).lengths


def _plane(track: Track, checkpoints: int, behind: bool) -> int:
    return checkpoints + behind * (len(track.checkpoints) + 1)


def _flood(track: Track, steps: Sequence[Vector], next_lap: Lengths | None) -> Flood:
    """Flood back from the end of a lap, with a plane for each kind of progress within it."""
    last = len(track.checkpoints)
    flags = (False, True) if track.line else (False,)
    done = (last + 1) * len(flags)  # one more plane, for where the lap's last step lands
    flood = Flood(track.road, steps, done + 1)

    def node(checkpoints: int, behind: bool, point: Point) -> int:
        return flood.node(_plane(track, checkpoints, behind), point)

    goals = {node(last, False, point): 0 for point in track.finish}
    links: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for taken, area in enumerate(track.checkpoints):
        for point in area:
            for behind in flags:
                links[node(taken + 1, behind, point)].append((node(taken, behind, point), 0))
    for before, past, cost in _cut(flood, track.line) if track.line else ():
        for taken in range(last + 1):
            for behind in flags:
                links[node(taken, False, past)].append((node(taken, behind, before), cost))
                links[node(taken, True, before)].append((node(taken, behind, past), cost))
        left = cost + (0 if next_lap is None else next_lap.item(0, past[1], past[0]))
        if left < goals.get(goal := node(last, False, before), NO_WAY):
            goals[goal], flood.onward[goal] = left, flood.node(done, past)
    flood.fill(goals, links)
    return flood


def _cut(flood: Flood, line: Line) -> list[tuple[Point, Point, int]]:
    """Take the steps across the line out of a flood: each one's ends, and its length."""
    near = {plus(p, (x, y)) for p in line.points for x in range(-2, 3) for y in range(-2, 3)}
    crossings = []
    for x, y in sorted(near):
        if line.past((x, y)) >= 0 or not (0 <= x < flood.width and 0 <= y < flood.height):
            continue
        for n, step in enumerate(flood.steps):
            forward = dot(step, line.direction) > 0 and flood.clear[y, x, n]
            if forward and line.crossing((x, y), step) is not None:
                past, back = plus((x, y), step), flood.steps.index((-step[0], -step[1]))
                flood.clear[y, x, n] = flood.clear[past[1], past[0], back] = False
                crossings.append(((x, y), past, length(step)))
    return crossings
