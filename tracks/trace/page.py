"""Ways of looking at a picture, each made ready for reading."""

from collections.abc import Iterator
from functools import reduce

import cv2
import numpy as np

from tracks.trace.decode import decode
from tracks.trace.raster import SIDE, Pixels, box, grey, mask, middle_of, percentile, without_specks
from tracks.trace.ruling import without_ruling
from tracks.trace.sheet import resized, sheets

NEAR = 5  # pixels between a wall and an edge that belongs to it
MARGIN = 100


class Page:
    """A sheet as dark marks on a pale ground, and the edges that show on it."""

    def __init__(
        self, sheet: Pixels, *, is_cut_out: bool, both_ways: bool = False, margin: int = 0
    ) -> None:
        self.sheet = sheet
        self.is_cut_out = is_cut_out  # from a picture that shows more
        self.both_ways = both_ways  # whether pale marks are likely too
        self.margin = margin  # pixels added on every side
        self.edges = _edges(sheet)
        self.near_edges = cv2.dilate(self.edges, box(2 * NEAR + 1))
        self.shape = self.edges.shape


def pages(picture: bytes) -> Iterator[Page]:
    """Each sheet without its printed lines, and with them in case they are walls.

    Last comes the picture with a margin, for one cropped so closely that its road lacks an edge.
    """
    pixels = decode(picture)
    views = sheets(pixels)
    while views:
        sheet, is_cut_out = views.pop(0), bool(views)
        pale = _pale_share(sheet)
        if pale > 0.5:
            sheet = ~sheet
        unruled = without_ruling(sheet)
        if unruled and unruled.surely:
            yield Page(unruled.sheet, is_cut_out=is_cut_out)
        yield Page(sheet, is_cut_out=is_cut_out, both_ways=0.2 < pale < 0.8)
        if unruled and not unruled.surely:
            yield Page(unruled.sheet, is_cut_out=is_cut_out)
    yield Page(_with_margin(pixels), is_cut_out=False, margin=MARGIN)


def _with_margin(pixels: Pixels) -> Pixels:
    ground = np.median(pixels[[0, 0, -1, -1], [0, -1, 0, -1]], axis=0).tolist()  # at the corners
    inner = resized(pixels, SIDE - 2 * MARGIN)
    sheet: Pixels = cv2.copyMakeBorder(
        inner, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=ground
    )
    return ~sheet if _pale_share(sheet) > 0.5 else sheet


def _edges(sheet: Pixels) -> Pixels:
    """Where one shade meets another: the evidence that a reading has to account for."""
    soft = cv2.GaussianBlur(sheet, (0, 0), 1.2)
    grain, boldest = np.percentile(np.max([_slope(c) for c in cv2.split(soft)], axis=0), (50, 99.5))
    sure = min(max(12, 4 * grain, 0.15 * boldest), 60)
    edges = cv2.Canny(soft, sure / 2, sure, L2gradient=True)
    # The edge of a shadow is a long slope, and that of a mark a short one.
    short, long = _spread(soft, 5), _spread(soft, 15)
    edges = mask((edges > 0) & (short > long // 5 * 2))
    # A short edge is grain, unless it is as bold as a dash of ink.
    bold = without_specks(edges & mask(short > max(60, percentile(short, 99.5) / 2)), 12)
    kept: Pixels = without_specks(edges, 30) | bold
    return kept


def _slope(shade: Pixels) -> Pixels:
    dx, dy = cv2.spatialGradient(shade)
    slope: Pixels = np.hypot(dx[::3, ::3], dy[::3, ::3])
    return slope


def _spread(colours: Pixels, side: int) -> Pixels:
    """How much the colour varies within a small square."""
    ranges = (cv2.morphologyEx(c, cv2.MORPH_GRADIENT, box(side)) for c in cv2.split(colours))
    return reduce(cv2.max, ranges)


def _pale_share(sheet: Pixels) -> float:
    """How much of the marking is paler than its surroundings, and not darker."""
    shade = grey(middle_of(sheet))[::2, ::2]
    ground, palest = np.percentile(shade, (50, 99.8))
    if palest < 1.25 * ground:
        return 0
    around = cv2.resize(cv2.medianBlur(shade[::3, ::3], 41), shade.shape[::-1])
    against = (shade - around.astype(np.float32)) ** 3
    return float(against.clip(0).sum() / (abs(against).sum() + 1))
