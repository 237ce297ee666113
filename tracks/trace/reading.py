"""Reading a sheet: trying opinions on its ink until one shows a circuit."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tracks.trace.bands import outlined, solid
from tracks.trace.circuit import STEP, Circuit, circuit_of
from tracks.trace.gaps import bridge
from tracks.trace.ink import Ink, inks
from tracks.trace.lap import Fork
from tracks.trace.raster import (
    Pixels,
    Points,
    box,
    disc,
    mask,
    outlines,
    sample,
    thin,
    without_specks,
)


@dataclass
class Reading:
    """A circuit and the ink that shows it, or else the likeliest ink and any forks in it."""

    ink: Ink
    circuit: Circuit | None = None
    forks: Points | None = None


def read(sheet: Pixels) -> Reading:
    """Look for dark marks on pale paper and for the reverse, starting with the likelier."""
    ranges = cv2.morphologyEx(cv2.blur(sheet, (2, 2)), cv2.MORPH_GRADIENT, box(9))
    edges = np.maximum.reduce(cv2.split(ranges))
    first, second = (sheet, ~sheet) if np.median(sheet[::8, ::8]) > 80 else (~sheet, sheet)
    reading = _read_dark(first, edges)
    if reading.circuit is None and (other := _read_dark(second, edges)).circuit:
        return other
    return reading


def _read_dark(sheet: Pixels, edges: Pixels) -> Reading:
    """A road with walls if there is one. A single line comes second, as every wall is one."""
    failures, lines = [], []
    for ink in inks(sheet):
        failures.append(Reading(ink))
        for band in _bands(ink):
            try:
                circuit = circuit_of(band) if _shows(band, edges) else None
            except Fork as fork:
                failures[-1].forks = fork.places
                continue
            if circuit and not circuit.single_line:
                return Reading(ink, circuit)
            if circuit and not any(_has_partner(circuit, i) for i in (ink, failures[0].ink)):
                lines.append(Reading(ink, circuit))
    return (lines or failures)[0]


def _bands(ink: Ink) -> Iterator[Pixels]:
    if ink.filled:
        yield from solid(ink.marks)
        yield from solid(cv2.morphologyEx(ink.marks, cv2.MORPH_CLOSE, disc(9)))
    elif ink.marks.mean() < 0.3:
        marks = bridge(ink.marks)
        yield from outlined(marks)
        yield from solid(marks)


def _shows(band: Pixels, edges: Pixels) -> bool:
    """Whether the band's walls are there in the picture, and not just a trick of the light."""
    walls = sample(edges, np.vstack(outlines(band)))
    plain = np.percentile(edges[::4, ::4], 15)
    return bool(np.percentile(walls, 12) > max(1.5 * plain, 0.15 * np.percentile(walls, 75), 3))


def _has_partner(line: Circuit, ink: Ink) -> bool:
    """Whether long strokes run beside a line, which is then one wall of an unclosed road."""
    off = line.off_centre()
    beside = ink.marks & mask((off > line.width + 4) & (off < 0.22 * line.extent))
    strokes = thin(without_specks(beside, 0.2 * line.extent), keep_ends=True)
    return bool(strokes.sum() > 0.3 * STEP * len(line.centre))
