"""Drawing a shape as a person would. Each function gives ink cover, from 0 to 255."""

from itertools import pairwise

import cv2
import numpy as np

from tests.tracks.drawings.shapes import POINTS, SHEET, wave


class Hand:
    def __init__(self, rng, thickness, tremor):
        self.rng, self.thickness, self.tremor = rng, thickness, tremor
        self.cover = np.zeros(SHEET[::-1], np.uint8)

    def stroke(self, points):
        line = [np.rint(np.asarray(points) * 8).astype(np.int32)]
        cv2.polylines(self.cover, line, False, 255, self.thickness, cv2.LINE_AA, 3)

    def loop(self, points, gap=0):
        """Round in a few strokes. Their ends fall short by up to `gap` pixels, or overshoot."""
        rng, count = self.rng, len(points)
        wobble = np.column_stack([wave(rng, count, range(8, 40, 3)) for _ in "xy"])
        points = np.roll(points + self.tremor * wobble, rng.integers(count), axis=0)
        spacing = np.hypot(*np.diff(points, axis=0).T).mean()
        lifts = np.linspace(0, count, rng.integers(2, 6)).astype(int)
        for first, last in pairwise(lifts):
            extra = rng.uniform(-gap, 30) if gap else 2 * spacing
            stroke = points[np.arange(first, last + round(extra / spacing) + 1) % count]
            if extra > 10 and gap:  # the pen flicks away as it lifts
                flick = round(extra / spacing)
                stroke[-flick:] += np.linspace(0, 1, flick)[:, None] ** 2 * rng.normal(0, 5, 2)
            self.stroke(stroke)

    def outlines(self, shape, gap):
        if shape.eight and self.rng.random() < 0.5:  # straight through the crossing
            walls = [shape.centre + shape.across * shape.widths[:, None] * s for s in (-0.5, 0.5)]
        else:
            found, _ = cv2.findContours(shape.road(), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
            walls = [wall[::3, 0].astype(float) for wall in found]
        for wall in walls:
            self.loop(wall, gap)

    def shade(self, shape):
        """Scribble to and fro across the road, leaving streaks of paper."""
        for _ in range(2):
            sides = np.resize((-0.5, 0.5), POINTS) * self.rng.normal(0.97, 0.04, POINTS)
            slant = shape.ahead * self.rng.normal(0, 2, (POINTS, 1))
            zigzag = shape.centre + shape.across * (sides * shape.widths)[:, None] + slant
            self.stroke(np.vstack([zigzag, zigzag[:1]]))

    def start_line(self, shape, at, reach, chequered=False):
        middle, ahead = shape.centre[at], shape.ahead[at]
        across = (shape.across[at] + self.rng.uniform(-0.2, 0.2) * ahead) * reach
        self.stroke([middle - across, middle + across])
        if chequered:
            self.stroke([middle - across + 16 * ahead, middle + across + 16 * ahead])
            for cell, share in enumerate(np.arange(-reach, reach - 8, 8) / reach):
                corner, side = middle + share * across + cell % 2 * 8 * ahead, 8 * across / reach
                square = [corner, corner + side, corner + side + 8 * ahead, corner + 8 * ahead]
                cv2.fillPoly(self.cover, [np.rint(square).astype(np.int32)], 255)

    def write(self, shape):
        """A few words, anywhere off the road."""
        road = cv2.dilate(shape.road(), np.ones((25, 25)))
        for word in self.rng.choice(["START", "Monaco GP", "by Zoe, 8", "pits", "oil!"], 3):
            for _ in range(10):
                x, y = (int(self.rng.integers(40, side - 60)) for side in SHEET)
                text = np.zeros_like(road)
                font, size = cv2.FONT_HERSHEY_SIMPLEX, self.rng.uniform(0.9, 1.6)
                cv2.putText(text, str(word), (x, y), font, size, 255, 1, cv2.LINE_AA)
                if not (text & road).any():
                    self.cover |= text
                    break
