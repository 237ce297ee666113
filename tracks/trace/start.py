"""Finding a start line: the one mark that goes right across the road."""

import cv2
import numpy as np

from tracks.trace.circuit import STEP, Circuit
from tracks.trace.ink import Ink
from tracks.trace.raster import Points, sample

SLANTS = np.linspace(-0.7, 0.7, 11)  # along the road, for each step across it


def drawn_start(circuit: Circuit, ink: Ink) -> Points | None:
    centre = circuit.centre
    ahead = np.roll(centre, -3, axis=0) - np.roll(centre, 3, axis=0)
    across = ahead[:, ::-1] * (1, -1) / np.hypot(*ahead.T).clip(1e-6)[:, None]
    if circuit.single_line:  # a tick, which shows on both sides of the line
        beside = circuit.width / 2 + np.arange(4, 10)
        offsets = np.tile(np.r_[-beside, beside], (len(centre), 1))
    else:
        offsets = circuit.widths[:, None] * np.linspace(-0.3, 0.3, 12)
    # The road unrolled: a row for each point of the centre line.
    darkness = cv2.dilate(ink.darkness, np.ones((2, 2)))
    road = sample(darkness, centre[:, None] + offsets[..., None] * across[:, None])
    odd = cv2.dilate(abs(road - _usual(road)).astype(np.float32), np.ones((5, 1)))
    rows, columns = np.indices(odd.shape)
    slanted = [
        odd[(rows + np.rint(s * offsets / STEP).astype(int)) % len(odd), columns] for s in SLANTS
    ]
    strength = np.sort(slanted, axis=2)[..., 1].max(axis=0)
    for crossing in circuit.crossings:
        strength[np.hypot(*(centre - crossing).T) < max(1.6 * circuit.width, 35)] = 0
    best = strength.argmax()
    nearby = np.hypot(*(centre - centre[best]).T) < max(circuit.width, 30)
    if strength[best] < max(0.5 * ink.level, 2 * np.percentile(strength * ~nearby, 97)):
        return None
    middle: Points = centre[nearby & (strength > 0.7 * strength[best])].mean(axis=0)
    return middle


def _usual(road: Points) -> Points:
    """The road's own shade at each row, which drifts with the light."""
    shade = np.pad(np.median(road, axis=1), 40, mode="wrap")
    usual: Points = np.median(np.lib.stride_tricks.sliding_window_view(shade, 81), axis=1)
    return usual[:, None]
