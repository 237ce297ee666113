"""Taking the printed lines out of lined and squared paper."""

import cv2
import numpy as np

from tracks.trace.raster import Pixels, blur_along, box

SPREAD = 10  # degrees by which perspective may fan out a set of parallel lines
STRIDES = (5, 10, 20, 40, 80)  # together, a straight run longer than a hand draws


def without_ruling(darkness: Pixels) -> Pixels:
    """Subtract long straight lines, if the sheet is full of them.

    No more goes than a printed line's worth, so a wall drawn along one stays.
    """
    straight = np.zeros_like(darkness)
    main = _main_direction(darkness)
    for direction in (main, main + 90):
        along = cv2.dilate(blur_along(darkness, direction, 4), box(2))
        for angle in np.arange(direction - SPREAD, direction + SPREAD + 0.1, 0.8):
            straight = cv2.max(straight, _runs(along, angle))
    ridges = cv2.morphologyEx(straight, cv2.MORPH_TOPHAT, box(9)) > 3
    if np.mean(cv2.blur(ridges.astype(np.float32), (61, 61)) > 0.03) < 0.45:
        return darkness
    printed = np.percentile(straight[ridges], 90)
    ruling = cv2.dilate(np.minimum(straight, np.uint8(printed)), box(2))
    return cv2.addWeighted(darkness, 1, ruling, -1.15, 0)


def _main_direction(darkness: Pixels) -> float:
    """The commonest direction of lines, give or take right angles."""
    soft = cv2.GaussianBlur(darkness.astype(np.float32), (0, 0), 1.2)
    slope = (cv2.Sobel(soft, -1, 1, 0) + 1j * cv2.Sobel(soft, -1, 0, 1))[::3, ::3]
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
