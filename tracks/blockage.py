"""Where a road that cannot be finished is walled off."""

import numpy as np

from tracks.flood import NO_WAY, SQUARE, lengths_from
from tracks.geometry import Point, Road, plus, walk
from tracks.track import Line, Track

_THICKEST = 12  # squares of wall to look through
_WALL_COST = 3 * SQUARE  # a square of wall, against a square further along the road


def blockage(track: Track) -> Point | None:
    """The wall that parts the furthest a car can get from road that it cannot get to."""
    road = _closed_behind(track.road, track.line) if track.line else track.road
    (lengths,) = lengths_from(road, [track.front_row])
    half, step = road.samples // 2, road.samples
    on_road = np.asarray(road.image())[half::step, half::step] > 0
    reached = lengths < NO_WAY
    beyond = on_road & ~reached
    if track.line and all(any(reached[y, x] for x, y in area) for area in track.checkpoints):
        for x, y in track.line.points:  # only the way back to the line is missing
            beyond[y, x] = True
    beyond = np.pad(beyond, _THICKEST)
    height, width = reached.shape
    offers = []
    for dy in range(-_THICKEST, _THICKEST + 1):
        for dx in range(-_THICKEST, _THICKEST + 1):
            facing = reached & beyond[_THICKEST + dy :, _THICKEST + dx :][:height, :width]
            if facing.any():
                y, x = divmod(int(np.where(facing, lengths, -1).argmax()), width)
                if track.road.wall_met((x, y), (dx, dy)) is None:
                    continue  # only the line is in the way
                offers.append((lengths[y, x] - _WALL_COST * np.hypot(dx, dy), (x, y), (dx, dy)))
    if not offers:
        return None
    _, point, across = max(offers)
    squares = [plus(point, step) for step in walk(across)]
    # A smooth wall can be thin enough to lie between two grid points.
    return next((square for square in squares if square not in track.road), squares[-1])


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
