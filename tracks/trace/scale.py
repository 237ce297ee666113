"""Laying a grid over a drawn circuit, at a scale that makes its road raceable."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from tracks.editing.curves import widen
from tracks.editing.layout import lay_out
from tracks.geometry import Road
from tracks.trace.circuit import STEP, Circuit
from tracks.trace.raster import Points, depth, mask, outlines, smooth_loop
from tracks.track import MAX_SIDE, SMOOTH_SAMPLES, Track

USUAL, NARROWS, WIDEST = 5.0, 4.0, 6.5  # the road's width, in squares
SHORT_SIDE = 50  # squares across the drawing: a road is widened no further than to reach this
WIDENING = 1.4  # the most that a road with drawn walls grows,
LONG_SIDE = 140  # unless the drawing would still be more squares across than this
WALL = 0.25  # of the road's width, left between stretches by any widening
MARGIN = 1.5  # squares round the road


def scales(circuit: Circuit) -> Iterator[tuple[float, float]]:
    """Pixels to add to the road's width, and pixels to a square: the fewest squares first."""
    width = circuit.width
    wanted = USUAL * circuit.extent / SHORT_SIDE
    if not circuit.single_line:
        wanted = min(wanted, max(WIDENING * width, USUAL * circuit.extent / LONG_SIDE))
    growth = max(0, min(wanted - width, (_clearance(circuit) - WALL * width) / (1 + WALL)))
    usual, narrows = width + growth, float(np.percentile(circuit.widths, 2)) + growth
    square = max(min(usual / USUAL, narrows / NARROWS), usual / WIDEST)
    finest = (max(cv2.boundingRect(circuit.band)[2:]) + growth) / (MAX_SIDE - 4 * MARGIN)
    for size in dict.fromkeys(max(square / zoom, finest) for zoom in (1, 1.2, 1.5)):
        yield growth, size


def _clearance(circuit: Circuit) -> float:
    """The thinnest wall between two stretches that are far apart by road."""
    skip = len(circuit.centre) // 600 + 1
    centre, widths = circuit.centre[::skip], np.minimum(circuit.widths[::skip], 1.3 * circuit.width)
    direct = np.linalg.norm(centre[:, None] - centre, axis=2)
    index = np.arange(len(centre))
    steps = abs(index[:, None] - index)
    by_road = np.minimum(steps, len(centre) - steps) * skip * STEP
    for crossing in circuit.crossings:
        near = np.hypot(*(centre - crossing).T)
        to_it = (by_road + near)[:, near < near.min() + circuit.extent / 20].min(axis=1)
        by_road = np.minimum(by_road, to_it[:, None] + to_it)
    apart = by_road > np.maximum(2.5 * direct, 0.3 * circuit.extent)
    walls = direct - (widths[:, None] + widths) / 2
    # A small loop has no such stretches, yet must keep its infield.
    smallest_infield = min(map(cv2.contourArea, outlines(circuit.band)))
    return float(walls[apart].min(initial=0.6 * smallest_infield**0.5))


def to_track(
    circuit: Circuit, start: Points | None, growth: float, square: float, name: str
) -> Track:
    left, top, *size = cv2.boundingRect(circuit.band)
    origin = np.array([left, top]) - growth / 2 - MARGIN * square
    columns, rows = np.ceil((np.array(size) + growth) / square + 2 * MARGIN + 0.5).astype(int)
    centre = (circuit.centre - origin) / square
    if circuit.single_line:
        centre = smooth_loop(centre, 0.5, 0.25)
        road = widen(centre, (circuit.width + growth) / square, (columns, rows))
    else:
        pad = int(growth) + 2
        grown = mask(depth(1 - np.pad(circuit.band, pad)) <= growth / 2)
        walls = [(wall - pad - origin) / square for wall in outlines(grown)]
        road = _between(walls, columns, rows)
    if cv2.contourArea(centre.astype(np.float32), oriented=True) < 0:  # make it clockwise
        centre = centre[::-1]
    spot = None if start is None else tuple((start - origin) / square)
    return lay_out(road, [(x, y) for x, y in centre.tolist()], spot, name=name)


def _between(walls: list[Points], columns: int, rows: int) -> Road:
    smooth = [smooth_loop(wall, 0.5, 0.2) for wall in walls if np.ptp(wall, axis=0).max() > 1]
    sixteenths = [(wall * SMOOTH_SAMPLES + SMOOTH_SAMPLES // 2) * 16 for wall in smooth]
    bitmap = np.zeros((rows * SMOOTH_SAMPLES, columns * SMOOTH_SAMPLES), np.uint8)
    cv2.fillPoly(bitmap, [np.rint(wall).astype(np.int32) for wall in sixteenths], 255, shift=4)
    return Road.from_image(Image.fromarray(bitmap), SMOOTH_SAMPLES)
