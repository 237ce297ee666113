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
        if not shape.closed and self.rng.random() < 0.5:  # its ends left open
            for side in (-1, 1):
                self.stroke(shape.wall(side))
            return
        if shape.eight and self.rng.random() < 0.5:  # straight through the crossing
            walls = [shape.wall(-1), shape.wall(1)]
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
            self.stroke(np.vstack([zigzag, zigzag[:1]]) if shape.closed else zigzag)

    def streaks(self, shape):
        """Go along the road again and again with a drying marker, which misses strips."""
        passes = round(shape.widths.mean() / 10)
        for side in np.linspace(-0.85, 0.85, passes):
            drift = wave(self.rng, POINTS, range(3, 20, 2))[:, None] * 0.9 / passes
            layer = Hand(self.rng, 12, 0)
            line = shape.wall(side + drift)
            layer.stroke(np.vstack([line, line[:1]]) if shape.closed else line)
            self.cover = cv2.addWeighted(self.cover, 1, layer.cover, self.rng.uniform(0.5, 0.9), 0)

    def doodle(self, shape):
        """Other drawings: some small ones, and part of a circuit that runs off the sheet."""
        road = cv2.dilate(shape.road(), np.ones((41, 41)))
        turn = np.linspace(0, 2 * np.pi, 120)
        for size in (260, 200, 70, 50, 40):
            for _ in range(15):
                at = self.rng.uniform(0, 1, 2) * SHEET
                if size > 100:
                    at[1] = self.rng.choice([-size / 2, SHEET[1] + size / 2])
                radius = size * (1 + 0.3 * wave(self.rng, 120, (2, 3, 5)))
                other = Hand(self.rng, self.thickness, 0)
                other.stroke(at + radius[:, None] * np.c_[np.cos(turn), np.sin(turn)])
                if not (other.cover & road).any():
                    self.cover |= other.cover
                    break

    def label(self, shape, word):
        """A word that begins on the wall at the far right."""
        wall = np.vstack([shape.wall(-1), shape.wall(1)])
        x, y = wall[wall[:, 0].argmax()].astype(int).tolist()
        font = cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(self.cover, word, (x - 3, y), font, 1.3, 255, 1, cv2.LINE_AA)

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
