"""When a picture gives no track: why not, and a picture with the cause marked."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from tracks.trace.gaps import SURE_GAP
from tracks.trace.limits import TraceError
from tracks.trace.page import NEAR, Page
from tracks.trace.raster import SIDE, Points, box, sample, to_border
from tracks.trace.reading import Reading
from tracks.trace.route import STEP, Route
from words import Text, say

Ring = tuple[float, float, float]  # x, y and radius

INK, ROAD, RING = (40, 44, 52), (150, 190, 240), (224, 36, 36)
TIP = 8  # points at each end of a sprint
MOST_FORKS = 3

CLIPPED = say(
    "The road runs off the picture at the edge marked in red. "
    "Get the whole drawing in, with a little room round it, and send it again."
)
GAP = say(
    "The road isn't closed: a line stops where it is ringed in red. "
    "Join up the gap with a dark stroke and send it again."
)
FORKS = say(
    "The road forks where it is ringed in red, and I can't tell which way the race goes. "
    "Leave one way round, with gaps between its stretches."
)
BLANK = say(
    "I can't see a circuit or a sprint in this picture. Draw a large loop or a winding road "
    "with a dark pen, and photograph it from above in good light."
)
CLUTTERED = say(
    "I can't pick out a road among these marks. A track is one large loop or winding road, "
    "drawn as one line or two. If it is there, crop the picture to it, or draw it larger and "
    "darker than what is round it."
)


class Flaw(NamedTuple):
    """What stops a reading from being raced."""

    message: Text
    rings: Sequence[Ring] = ()
    borders: Sequence[int] = ()  # counted from the left, clockwise

    def error(self, page: Page) -> TraceError:
        return TraceError(self.message, seen(page, self))


def flaw_in(reading: Reading) -> Flaw | None:
    if borders := _cut_by(reading):
        return Flaw(CLIPPED, borders=borders)
    if rings := _forks(reading.route):
        return Flaw(FORKS, rings)
    if rings := _wide_gaps(reading):
        return Flaw(GAP, rings)
    return None


def nothing_found(page: Page) -> TraceError:
    return Flaw(CLUTTERED if cv2.countNonZero(page.edges) > 6 * SIDE else BLANK).error(page)


def _cut_by(reading: Reading) -> list[int]:
    """The picture's borders that cut the road. One that touches it without narrowing it is fine."""
    route = reading.route
    room = to_border(route.centre, reading.page.shape) - reading.page.margin
    touching = room < route.radii[:, None] + NEAR
    if route.closed:
        along = [route.radii[border] for border in touching.T]
        return [
            border
            for border, radii in enumerate(along)
            if radii.size and radii.min() + 1 < min(0.6 * radii.max(), 0.45 * reading.width)
        ]
    first, last = touching[:TIP].any(axis=0), touching[-TIP:].any(axis=0)
    if not (first.any() and last.any()):
        return []
    # A sprint may run from border to border, but not if it soon returns or more roads do the same.
    if (first & last).any():
        return np.flatnonzero(first & last).tolist()
    near = np.hypot(*(route.centre[0] - route.centre[-1])) < SIDE / 2
    tips = np.reshape([piece[[0, -1], :2] for piece in reading.left_out], (-1, 2))
    others = (to_border(tips, reading.page.shape) < reading.width + 4 * NEAR).any(axis=0)
    return np.flatnonzero(first | last | others).tolist() if near or others.any() else []


def _forks(route: Route) -> list[Ring]:
    """A pit lane or a link road is left out with a warning, but a maze has no one way round."""
    others = route.left_out
    spare = sum(arc.length for arc in others) / (STEP * len(route.centre))
    if len(others) + len(route.crossings) <= MOST_FORKS or spare < 0.2:
        return []
    ends = np.vstack([arc.points[[0, -1]] for arc in others])
    return [
        (x, y, r + 24) for x, y, r in ends if np.hypot(*(route.centre - (x, y)).T).min() < r + 24
    ]


def _wide_gaps(reading: Reading) -> list[Ring]:
    """A ring for each long guess that the road rests on, where the picture shows nothing."""
    walls, rings = np.vstack(reading.walls) @ (1, 1j), list[Ring]()
    # The road's own gaps come first, so that a break in both walls gets one ring.
    for ends in [*reading.route.gaps, *reading.wall_gaps]:
        (x, y, radius), step = ends.mean(axis=0), ends[1, :2] - ends[0, :2]
        span, middle = float(np.hypot(*step)), np.array([x, y])
        if span - 2 * radius < SURE_GAP:
            continue
        chord = np.linspace(ends[0, :2], ends[1, :2], 20)
        side = step[::-1] * (1, -1) * radius / span
        shown = sample(reading.page.near_edges, np.vstack([chord + side, chord - side])).mean()
        from_walls = abs(walls - chord[:, None] @ (1, 1j)).min(axis=1).max()
        on_road = from_walls < 2 * NEAR + radius + reading.width / 8
        # A flyover is no gap.
        settled = reading.route.crossings + [np.array(ring[:2]) for ring in rings]
        if shown < 0.5 and on_road and all(math.dist(middle, at) > span / 2 for at in settled):
            rings.append((x, y, span / 2 + 10))
    return rings


def seen(page: Page, flaw: Flaw | None = None, road: Sequence[Points] = ()) -> bytes:
    """A small PNG of the edges that were found."""
    height, width = page.shape
    picture = np.full((height, width, 3), 255, np.uint8)
    cv2.fillPoly(picture, road, ROAD)
    picture[cv2.dilate(page.edges, box(3)) > 0] = INK
    corners = (0, height), (0, 0), (width, 0), (width, height), (0, height)
    if flaw:
        for x, y, radius in flaw.rings:
            cv2.circle(picture, (round(x), round(y)), round(radius), RING, 8)
        for border in flaw.borders:
            cv2.line(picture, corners[border], corners[border + 1], RING, 36)
    png = io.BytesIO()
    Image.fromarray(picture).reduce(2).quantize(16).save(png, "PNG")
    return png.getvalue()
