"""Where a road that cannot be finished is walled off."""

from itertools import product
from math import hypot

import numpy as np

from tracks.flood import NO_WAY, SQUARE, lengths_from
from tracks.geometry import Point, Road, plus, walk
from tracks.track import Line, Track

_THICKEST = 12  # squares of wall to look through
_WALL_COST = 3 * SQUARE  # a square of wall, against a square further along the road


def blockage(track: Track) -> Point | None:
    """The thin wall that, were it opened, would give the longest way from start to finish."""
    road, line = track.road, track.line
    (driven,) = lengths_from(_closed_behind(road, line) if line else road, [track.front_row])
    (to_go,) = lengths_from(road, [track.front_row if line else track.finish])
    half, step = road.samples // 2, road.samples
    reached = driven < NO_WAY
    beyond = (np.asarray(road.image())[half::step, half::step] > 0) & ~reached
    if line and track.starts == line.points:  # the wall is right behind the line
        for x, y in line.points:
            beyond[y, x] = True
    # Road that is cut off from both ends comes before any that leads to the finish.
    to_go = np.minimum(to_go, to_go[beyond & (to_go < NO_WAY)].max(initial=0))
    worth = np.pad(np.where(beyond, to_go, -NO_WAY), _THICKEST, constant_values=-NO_WAY)
    height, width = reached.shape
    offers = []
    for dx, dy in product(range(-_THICKEST, _THICKEST + 1), repeat=2):
        facing = worth[_THICKEST + dy :, _THICKEST + dx :][:height, :width]
        ways = np.where(reached, driven + facing, -1)
        y, x = divmod(int(ways.argmax()), width)
        if ways[y, x] >= 0 and road.wall_met((x, y), (dx, dy)) is not None:
            offers.append((ways[y, x] - _WALL_COST * hypot(dx, dy), (x, y), (dx, dy)))
    if not offers:
        return None
    _, point, across = max(offers)
    squares = [plus(point, offset) for offset in walk(across)]
    # A smooth wall can be thin enough to lie between two grid points.
    return next((square for square in squares if square not in road), squares[-1])


def _closed_behind(road: Road, line: Line) -> Road:
    """A road with a wall right behind its line, so that the only way on is forwards."""
    pixels, (dx, dy) = bytearray(road.pixels), line.direction
    for sign in (1, -1):
        x, y = road.centre(line.points[0])
        while road.has_sample(x, y):
            if road.has_sample(x - dx, y - dy):
                pixels[(y - dy) * road.size[0] + x - dx] = 0
            x, y = x + sign * dy, y + sign * dx
    return Road(road.samples, road.size, bytes(pixels))
