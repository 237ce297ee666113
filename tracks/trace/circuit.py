"""A circuit as drawn, in the sheet's pixels, and the tests that a band must pass to be one."""

from dataclasses import dataclass

import cv2
import numpy as np

from tracks.trace.lap import lap_round
from tracks.trace.raster import Pixels, Points, depth, disc, outlines, sample, smooth_loop

STEP = 2  # pixels between the points of a centre line
THICKEST_LINE = 22  # pixels; wider ink is a filled road


@dataclass(frozen=True)
class Circuit:
    band: Pixels
    centre: Points
    widths: Pixels  # of the band, at each point of the centre line
    crossings: Points
    single_line: bool

    @property
    def extent(self) -> float:
        return float(np.ptp(self.centre, axis=0).max())

    @property
    def width(self) -> float:
        return float(np.median(self.widths))

    def off_centre(self) -> Pixels:
        """Each pixel's distance from the centre line."""
        line = [np.rint(self.centre).astype(np.int32)]
        return depth(cv2.polylines(np.ones_like(self.band), line, True, 0))


def circuit_of(band: Pixels, is_ink: bool) -> Circuit | None:
    """The circuit that a band makes, if it is road-like all the way round. May raise `Fork`."""
    walls = outlines(band)
    if len(walls) < 2:
        return None
    width = 2 * int(band.sum()) / sum(cv2.arcLength(wall, True) for wall in walls)
    extent = max(cv2.boundingRect(band)[2:])
    if width > 0.3 * extent:
        return None
    lap, crossings = lap_round(band, max(width, extent / 35))
    centre = smooth_loop(lap, max(width / 4, 3), STEP)
    widths = 2 * sample(cv2.dilate(depth(band), disc(2)), centre)
    if np.ptp(centre, axis=0).max() < extent / 2:  # a loop on the end of a long tail
        return None
    if is_ink and np.median(widths) < THICKEST_LINE:
        return _single_line(band, centre, widths, crossings)
    circuit = Circuit(band, centre, widths, crossings, single_line=False)
    narrowest, widest = np.percentile(widths, (0.5, 97)) / circuit.width
    bulges = np.mean(circuit.off_centre()[band > 0] > 1.1 * circuit.width)
    allowed = 0.01 if is_ink else 0.05  # a bulge of ink is most often a shadow
    return circuit if narrowest > 0.28 and widest < 2.4 and bulges < allowed else None


def _single_line(ink: Pixels, centre: Points, widths: Pixels, crossings: Points) -> Circuit | None:
    width, line = float(np.median(widths)), np.rint(centre).astype(np.int32)
    without_tails = cv2.polylines(np.zeros_like(ink), [line], True, 1, max(2, round(width)))
    # Two walls and a start line can look like one line that goes twice round the infield.
    twice_round = cv2.contourArea(line) > 1.4 * max(map(cv2.contourArea, outlines(without_tails)))
    if twice_round or np.percentile(widths, 90) > 2.5 * width + 4:
        return None
    return Circuit(without_tails, centre, widths, crossings, single_line=True)
