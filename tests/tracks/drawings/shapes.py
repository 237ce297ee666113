"""Random circuits on a sheet: the known answers that drawings are made from."""

from dataclasses import dataclass

import cv2
import numpy as np

SHEET = (1400, 990)
POINTS = 720


@dataclass(frozen=True)
class Shape:
    centre: np.ndarray
    widths: np.ndarray
    eight: bool

    @property
    def ahead(self):
        step = np.roll(self.centre, -2, axis=0) - np.roll(self.centre, 2, axis=0)
        return step / np.hypot(*step.T)[:, None]

    @property
    def across(self):
        return self.ahead[:, ::-1] * (1, -1)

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


def _fit(rng, curve, width):
    points = np.column_stack([curve.real, curve.imag])
    room = (np.array(SHEET) - 1.3 * width - 90) * rng.uniform(0.75, 1)
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0) * room + (SHEET - room) / 2
    closed = np.vstack([points, points[:1]])
    along = np.r_[0, np.hypot(*np.diff(closed, axis=0).T).cumsum()]
    at = np.linspace(0, along[-1], POINTS, endpoint=False)
    return np.column_stack([np.interp(at, along, column) for column in closed.T])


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
