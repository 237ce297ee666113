"""Random roads on a sheet: the known answers that drawings are made from."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from tracks.polyline import eased, headings, resample

SHEET = (1400, 990)
POINTS = 720


@dataclass(frozen=True)
class Shape:
    centre: np.ndarray
    widths: np.ndarray
    eight: bool
    closed: bool = True

    @property
    def ahead(self):
        return headings(self.centre, closed=self.closed, span=2)

    @property
    def across(self):
        return self.ahead[:, ::-1] * (1, -1)

    def wall(self, side):
        """At -1 or 1, and further out beyond those."""
        return self.centre + self.across * self.widths[:, None] * side / 2

    def road(self):
        return band(self.centre, self.widths, SHEET)


def band(centre, widths, size):
    road = np.zeros(size[::-1], np.uint8)
    for point, width in zip(np.rint(centre * 8).astype(int).tolist(), widths, strict=True):
        cv2.circle(road, point, round(width * 4), 255, -1, shift=3)
    return road


def wave(rng, count, cycles):
    """A smooth random signal that closes on itself, between -1 and 1."""
    turn = np.linspace(0, 2 * np.pi, count, endpoint=False)
    signal = sum(rng.normal() * np.sin(k * turn + rng.uniform(0, 7)) for k in cycles)
    return signal / abs(signal).max()


def random_shape(rng, eight):
    width = rng.uniform(38, 100)
    while True:
        centre = _fit(rng, _eight(rng) if eight else _loop(rng), width)
        widths = width * (1 + rng.uniform(0.05, 0.3) * wave(rng, POINTS, range(1, 7)))
        shape = Shape(centre, widths, eight)
        if _stretches_stay_apart(shape):
            return shape
        width = max(38, 0.98 * width)


def random_sprint(rng):
    """A road that swings from side to side, or most of a circuit."""
    width = rng.uniform(38, 90)
    widths = width * (1 + rng.uniform(0.05, 0.25) * wave(rng, POINTS, range(1, 7)))
    if rng.random() < 0.4:
        loop = random_shape(rng, eight=False)
        part = np.roll(np.c_[loop.centre, loop.widths], rng.integers(POINTS), axis=0)
        part = resample(part[: int(0.68 * POINTS)], POINTS, closed=False)
        return Shape(part[:, :2], part[:, 2], eight=False, closed=False)
    along = np.linspace(0, 1, POINTS)
    swing = np.sin(along * rng.uniform(6, 13) + rng.uniform(0, 7))
    curve = along + 1j * swing * (1 + 0.4 * wave(rng, POINTS, (1, 2)))
    return Shape(_fit(rng, curve, width, closed=False), widths, eight=False, closed=False)


def pinched(shape, gap):
    """With the two stretches that come nearest moved until they are `gap` pixels apart."""
    steps = abs(np.arange(POINTS)[:, None] - np.arange(POINTS))
    steps = np.minimum(steps, POINTS - steps)
    walls = (shape.widths[:, None] + shape.widths) / 2
    centre = shape.centre.copy()
    apart = np.linalg.norm(centre[:, None] - centre, axis=2) + 1e4 * (steps < POINTS / 4)
    one, other = np.unravel_index(apart.argmin(), apart.shape)
    way = (centre[other] - centre[one]) / apart.min()
    near, far = (np.exp(-((steps[at] / 55) ** 2)) for at in (one, other))
    for _ in range(12):
        room = (np.linalg.norm(centre[:, None] - centre, axis=2) - walls)[near > 0.4][:, far > 0.4]
        centre += (near - far)[:, None] * way * (room.min() - gap) / 3
    return replace(shape, centre=centre)


def flat_topped(shape):
    """With a long straight whose upper wall is level, to follow a printed line."""
    centre, half = shape.centre.copy(), shape.widths / 2
    top = np.percentile(centre[:, 1] - half, 14)
    centre[:, 1] = np.maximum(centre[:, 1], top + half)
    flat = replace(shape, centre=eased(centre, 4, closed=True))
    return flat if _stretches_stay_apart(flat) else shape


def _loop(rng):
    """A lobed or boxy ring, swirled so that it has bays and hairpins."""
    turn = np.linspace(0, 2 * np.pi, POINTS, endpoint=False)
    power = rng.choice([2, 2, 3, 6])
    radius = (abs(np.cos(turn)) ** power + abs(np.sin(turn)) ** power) ** (-1 / power)
    radius *= 1 + rng.uniform(0.05, 0.65) * wave(rng, POINTS, range(2, rng.integers(4, 8)))
    return radius * np.exp(1j * (turn + rng.uniform(-0.9, 0.9) * radius))


def _eight(rng):
    turn = np.linspace(0, 2 * np.pi, POINTS, endpoint=False)
    x = np.cos(turn) + 0.13 * wave(rng, POINTS, range(2, 5))
    y = 0.55 * np.sin(2 * turn) * (1 + rng.uniform(-0.4, 0.4) * x)
    return (x + 1j * (y + 0.15 * wave(rng, POINTS, range(1, 6)))) * np.exp(0.3j * rng.normal())


def _fit(rng, curve, width, closed=True):
    points = np.column_stack([curve.real, curve.imag])
    room = (np.array(SHEET) - 1.3 * width - 90) * rng.uniform(0.75, 1)
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0) * room + (SHEET - room) / 2
    return resample(points, POINTS, closed=closed)


def _stretches_stay_apart(shape):
    """With a finger's width to spare, the road still has just its own infields and its length."""
    fat = band(shape.centre / 2, shape.widths / 2 + 11, (SHEET[0] // 2, SHEET[1] // 2))
    walls, _ = cv2.findContours(fat, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    length = np.hypot(*np.diff(shape.centre / 2, axis=0).T).sum()
    long_enough = (
        sum(cv2.arcLength(wall, True) for wall in walls) > (2 - 0.2 * shape.eight) * length
    )
    roomy = min(map(cv2.contourArea, walls)) > 3000
    return len(walls) == 2 + shape.eight and long_enough and roomy
