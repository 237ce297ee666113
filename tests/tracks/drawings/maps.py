"""Pictures made on a computer: circuit maps, and tracks painted as a game shows them."""

import cv2
import numpy as np
from PIL import Image

from tests.tracks.drawings.camera import clouds
from tests.tracks.drawings.shapes import POINTS, SHEET

SECTORS = ((225, 6, 0), (0, 170, 230), (255, 210, 0))
GROUNDS = ((70, 150, 60), (30, 90, 40), (215, 190, 130), (235, 240, 245))
ROADS = ((60, 60, 65), (125, 125, 130), (120, 85, 50))


def _line(picture, points, colour, thickness, closed=False):
    line = [np.rint(np.asarray(points) * 8).astype(np.int32)]
    cv2.polylines(picture, line, closed, colour, max(1, round(thickness)), cv2.LINE_AA, 3)


def _text(picture, words, at, colour):
    cv2.putText(picture, words, np.int32(at).tolist(), cv2.FONT_HERSHEY_SIMPLEX, 0.7, colour, 1)


def circuit_map(rng, shape, start):
    """With sectors in colours, numbered corners, labels on pointers and a pit lane."""
    ground, ink = [((255,) * 3, (20, 20, 30)), ((20, 20, 30), (255,) * 3)][int(rng.random() < 0.3)]
    picture, width = np.full((*SHEET[::-1], 3), ground, np.uint8), shape.widths[0]
    pit = np.arange(70) + rng.integers(POINTS - 70)
    swing = np.minimum(np.sin(np.linspace(0, np.pi, 70)) * 2, 1)[:, None] * (width + 8)
    _line(picture, shape.centre[pit] + shape.across[pit] * swing, ink, width / 4)
    _line(picture, shape.centre, ink, width - 1, closed=True)
    if stripe := rng.choice([0, 0.3, 1]):
        for colour, part in zip(SECTORS, np.array_split(shape.centre, 3), strict=True):
            _line(picture, part, colour, stripe * (width - 1))
    for number, at in enumerate(range(10, POINTS, 55), 1):
        side = shape.across[at] * rng.choice([-1, 1])
        badge = shape.centre[at] + side * (width / 2 + rng.uniform(17, 30))
        cv2.circle(picture, np.int32(badge).tolist(), 20, ink, rng.choice([-1, -1, 2]), cv2.LINE_AA)
        _text(picture, f"{number:02}", np.add(badge, (-13, 7)), (128, 128, 128))
        if number % 5 == 0:
            label = shape.centre[at + 20] + side * 120
            if np.hypot(*(shape.centre - label).T).min() > 95:
                _line(picture, [shape.centre[at + 20], label], (30, 170, 40), 2)
                _line(picture, label + np.array([(-55, 0), (55, 0)]), (30, 170, 40), 44)
                _text(picture, "Speed trap", np.add(label, (-58, 7)), (255, 255, 255))
    if start is not None:
        tick = shape.across[start] * (width / 2 + 16)
        _line(picture, [shape.centre[start] - tick, shape.centre[start] + tick], ink, 7)
    return Image.fromarray(picture)


def painted_map(rng, shape, start):
    """With mottled ground, ponds, trees, kerbs and a dashed middle."""
    picture = np.full((*SHEET[::-1], 3), GROUNDS[rng.integers(4)], np.uint8)
    for size, colour in [(70, (70, 130, 210)), (60, (225, 205, 150)), *[(16, (20, 70, 30))] * 30]:
        at = (rng.uniform(0, 1, 2) * SHEET).astype(int).tolist()
        cv2.circle(picture, at, round(size * rng.uniform(0.7, 1.4)), colour, -1, cv2.LINE_AA)
    picture[shape.road() > 0] = ROADS[rng.integers(3)]
    for first in range(0, POINTS - 4, 4):
        if first // 60 % 3 == 0:
            colour = (220, 30, 30) if first % 8 else (250, 250, 250)
            _line(picture, shape.wall(1 if first % 360 < 180 else -1)[first : first + 5], colour, 9)
        if first % 12 == 0:
            _line(picture, shape.centre[first : first + 6], (240, 240, 240), 3)
    if start is not None:
        _line(picture, [shape.wall(-1)[start], shape.wall(1)[start]], (255, 255, 255), 10)
    mottle = clouds(rng, SHEET, (20, 14)) + clouds(rng, SHEET, (300, 210))
    light = 1 + rng.uniform(0, 0.07) * mottle[..., None]
    return Image.fromarray((picture * light).clip(0, 255).astype(np.uint8))
