"""Reading a sheet: trying opinions on its ink until one shows a circuit."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tracks.trace.bands import drawings, outlined, solid
from tracks.trace.circuit import STEP, Circuit, circuit_of
from tracks.trace.gaps import bridge
from tracks.trace.ink import STROKE, Ink, inks
from tracks.trace.lap import Fork
from tracks.trace.raster import (
    Pixels,
    Points,
    box,
    chosen,
    depth,
    disc,
    mask,
    outlines,
    sample,
    thin,
    without_specks,
)

LONGEST_DASH = 90  # pixels
THICKEST_WALL = 40


@dataclass
class Reading:
    """A circuit and the ink that shows it, or else the likeliest ink and any forks in it."""

    ink: Ink
    circuit: Circuit | None = None
    forks: Points | None = None


def read(sheet: Pixels, *, thorough: bool) -> Reading:
    """Look for dark marks on pale paper or the reverse, whichever is likelier; then the other."""
    ranges = cv2.morphologyEx(cv2.blur(sheet, (2, 2)), cv2.MORPH_GRADIENT, box(9))
    edges = np.maximum.reduce(cv2.split(ranges))
    ground, palest = np.percentile(sheet[::3, ::3].mean(axis=2), (50, 99.8))
    first, second = (~sheet, sheet) if palest > 2 * ground + 10 else (sheet, ~sheet)
    reading = _choose(inks(first, thorough=thorough), edges)
    if reading.circuit is None and (other := _choose(inks(second, thorough=False), edges)).circuit:
        return other
    return reading


def _choose(opinions: Iterator[Ink], edges: Pixels) -> Reading:
    """A road with walls if there is one. A single line comes second, as every wall is one."""
    tried: list[Reading] = []
    for ink in opinions:
        tried.append(reading := Reading(ink))
        for band, is_ink in _bands(ink):
            try:
                circuit = circuit_of(band, is_ink) if _shows(band, edges) else None
            except Fork as fork:
                reading.forks = fork.places
                continue
            if circuit is None or _has_offshoot(circuit, ink):
                continue
            if circuit.single_line:
                reading.circuit = reading.circuit or circuit
            elif not (is_ink and circuit.width < THICKEST_WALL and _has_partner(circuit, ink)):
                return Reading(ink, circuit)
    stroked = [reading for reading in tried if not reading.ink.filled]
    for reading in stroked:
        line = reading.circuit
        if line and not any(_has_partner(line, r.ink) for r in (reading, stroked[0])):
            return reading
    likeliest = tried[0] if _ribbon(tried[0].ink) else stroked[0]
    return Reading(likeliest.ink, forks=likeliest.forks)


def _bands(ink: Ink) -> Iterator[tuple[Pixels, bool]]:
    """Shapes that could be the road, and whether each is the ink itself."""
    if ink.filled:  # a start line left blank cuts the band
        for marks in (ink.marks, cv2.morphologyEx(ink.marks, cv2.MORPH_CLOSE, disc(9))):
            yield from ((band, True) for band in solid(marks, drawings(marks)))
    elif ink.marks.mean() < 0.3:
        # First without short marks, or a dashed line down the middle would become a wall.
        long = bridge(without_specks(ink.marks, LONGEST_DASH))
        yield from ((band, False) for band in outlined(drawings(long)))
        marks = bridge(ink.marks)
        found = drawings(marks)
        yield from ((band, False) for band in outlined(found))
        yield from ((band, True) for band in solid(marks, found))


def _ribbon(ink: Ink) -> bool:
    """Whether the largest filled area is bold, long and even, as a shadow is not."""
    marks = ink.marks
    _, pieces = cv2.connectedComponents(marks)
    sizes = np.bincount(pieces[marks > 0].astype(np.intp), minlength=1)
    largest = marks & mask(pieces == sizes.argmax())
    widest = 2 * depth(largest).max()
    return bool(ink.level > 20 and widest > STROKE and largest.sum() > 8 * widest**2)


def _shows(band: Pixels, edges: Pixels) -> bool:
    """Whether the band's walls are there in the picture, and not just a trick of the light."""
    walls = sample(edges, np.vstack(outlines(band)))
    plain = np.percentile(edges[::4, ::4], 15)
    return bool(np.percentile(walls, 12) > max(1.5 * plain, 0.15 * np.percentile(walls, 75), 3))


def _has_offshoot(circuit: Circuit, ink: Ink) -> bool:
    """Whether long strokes lead off a circuit, which is then the closed half of a broken eight."""
    whole = cv2.dilate(
        cv2.fillPoly(circuit.band.copy(), [circuit.centre.astype(np.int32)], 1), box(15)
    )
    marks = ink.marks if ink.filled else bridge(without_specks(ink.marks, LONGEST_DASH / 2))
    count, pieces = cv2.connectedComponents(marks)
    on_road = np.bincount(pieces[circuit.band > 0].astype(np.intp), minlength=count)
    joined = chosen(pieces, on_road > 0) & marks
    return bool(thin(mask(joined > whole), keep_ends=True).sum() > 0.5 * STEP * len(circuit.centre))


def _has_partner(line: Circuit, ink: Ink) -> bool:
    """Whether long strokes run beside a line, which is then one wall of an unclosed road."""
    off = line.off_centre()
    beside = ink.marks & mask((off > line.width + 4) & (off < 0.22 * line.extent))
    long = thin(without_specks(beside, 0.2 * line.extent), keep_ends=True)
    return bool(long.sum() > 0.3 * STEP * len(line.centre))
