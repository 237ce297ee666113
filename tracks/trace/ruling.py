"""Taking the printed lines out of lined and squared paper."""

from typing import NamedTuple

import cv2
import numpy as np

from tracks.trace.raster import (
    Pixels,
    blur_along,
    box,
    dimmed,
    grey,
    mask,
    percentile,
    without_grain,
)

SPREAD = 10  # degrees by which perspective may fan out a set of parallel lines
STRIDES = (5, 10, 20, 40, 80)  # together, a straight run longer than a hand draws
TINT_GAIN = 6  # a camera keeps only a little of a thin line's colour


class Unruled(NamedTuple):
    sheet: Pixels
    surely: bool  # whether the lines were fainter than the drawing, as print is


def without_ruling(sheet: Pixels) -> Unruled | None:
    """The sheet redrawn without its long straight lines, or None unless it is full of them.

    A wall drawn along one stays, by being darker than the print or of another colour.
    """
    paper, lost = dimmed(sheet, 25)
    darkness = without_grain(grey(lost))
    if not _everywhere(darkness > 3):
        return None
    straight = np.zeros_like(darkness)
    main = _main_direction(darkness)
    for direction in (main, main + 90):
        along = cv2.dilate(blur_along(darkness, direction, 4), box(2))
        for angle in np.arange(direction - SPREAD, direction + SPREAD + 0.1, 0.8):
            straight = cv2.max(straight, _runs(along, angle))
    ridges = cv2.morphologyEx(straight, cv2.MORPH_TOPHAT, box(9)) > 3
    if not _everywhere(ridges):
        return None
    printed = np.percentile(straight[ridges], 90)
    ruling = cv2.dilate(np.minimum(straight, np.uint8(printed)), box(2))
    drawn = cv2.addWeighted(darkness, 1, ruling, -1.15, 0)
    drawn = cv2.max(drawn, cv2.min(darkness, _other_colour(lost, ridges)))
    plain = cv2.multiply(paper, cv2.merge([255 - drawn] * 3), scale=1 / 255)
    return Unruled(plain, bool(printed < 0.75 * percentile(darkness, 99.7)))


def _everywhere(lines: Pixels) -> bool:
    """Whether there are lines in over a third of the sheet's neighbourhoods."""
    cover = cv2.resize(mask(lines) * 255, None, fx=1 / 60, fy=1 / 60, interpolation=cv2.INTER_AREA)
    return bool(np.mean(cover > 7) > 0.35)


def _other_colour(lost: Pixels, ridges: Pixels) -> Pixels:
    """How strongly each pixel is marked in a colour that the print does not have."""
    hue = np.median(lost[ridges], axis=0) + 1e-3
    apart = TINT_GAIN * (np.eye(3) - np.outer(hue, hue) / (hue @ hue))
    tint = grey(cv2.add(cv2.transform(lost, apart), cv2.transform(lost, -apart)))
    other: Pixels = tint - np.minimum(tint, np.uint8(np.percentile(tint[ridges], 90)))
    return other


def _main_direction(darkness: Pixels) -> float:
    """The commonest direction of lines, give or take right angles."""
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(darkness, (0, 0), 1.2))
    slope = dx[::3, ::3] + 1j * dy[::3, ::3]
    votes = np.minimum(abs(slope), 30) ** 2 * np.exp(4j * np.angle(slope))
    return float(np.angle(votes.sum(), deg=True)) / 4


def _step(angle: float, length: int) -> tuple[int, int]:
    return round(length * np.cos(np.radians(angle))), round(length * np.sin(np.radians(angle)))


def _runs(darkness: Pixels, angle: float) -> Pixels:
    """The darkness that holds all along a straight run: an opening, in doubling strides."""
    reach = sum(STRIDES)
    padded = cv2.copyMakeBorder(darkness, reach, reach, 0, reach, cv2.BORDER_CONSTANT, value=0)
    flat = padded.ravel()
    shifts = [abs(x + y * padded.shape[1]) for x, y in (_step(angle, s) for s in STRIDES)]
    for shift in shifts:
        flat = np.minimum(flat[:-shift], flat[shift:])
    for shift in shifts:
        grown = np.concatenate([flat, np.zeros(shift, np.uint8)])
        np.maximum(grown[shift:], flat, out=grown[shift:])
        flat = grown
    return flat.reshape(padded.shape)[reach:-reach, :-reach]
