"""Whether a track is the circuit that was drawn."""

import cv2
import numpy as np

from bot.drivers.solver import solve
from bot.game.rules import Rules
from tests.tracks.drawings.camera import PHOTO, project
from tests.tracks.drawings.shapes import SHEET, band
from tracks.checks.shortcuts import check
from tracks.trace import TraceError, trace
from tracks.track import TrackError

LEAST_OVERLAP = 0.85  # intersection over union
START_WITHIN = 3  # squares


def verdict(drawing):
    """Correct, refused, or what is wrong with the first candidate that can be finished."""
    try:
        for track in trace(drawing.picture):
            if solve(track, Rules()).par is not None:
                return fault(drawing, track) or "correct"
    except TraceError:
        return "refused"
    return "unfinishable"


def fault(drawing, track):
    road = np.asarray(track.road.image())[2::5, 2::5]  # three pixels to a square
    walls, _ = cv2.findContours(road, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    if len(walls) != 2 + drawing.shape.eight or bool(track.checkpoints) != drawing.shape.eight:
        return "topology"
    overlap, centre = max(_fits(drawing, road), key=lambda fit: fit[0])
    x, y = np.rint(centre).astype(int).T
    if overlap < LEAST_OVERLAP or not road[y, x].all():
        return "shape"
    if not 4 <= 2 * np.median(cv2.distanceTransform(road, cv2.DIST_L2, 5)[y, x]) / 3 <= 7:
        return "width"
    if drawing.start is not None:
        drawn = (centre[drawing.start] - 1) / 3
        if np.hypot(*(track.line.points - drawn).T).min() > START_WITHIN:
            return "start"
    try:
        check(track)
    except TrackError:
        return "shortcut"
    return None


def _fits(drawing, road):
    """The true road, widened by each allowed amount, then only moved and zoomed onto `road`."""
    shape, (left, top, *size) = drawing.shape, cv2.boundingRect(road)
    usual = np.median(shape.widths)
    if drawing.single_line:
        choices = [np.full_like(shape.widths, width) for width in range(24, 140, 8)]
    else:
        choices = [shape.widths + usual * growth for growth in np.arange(0, 0.6, 0.05)]
    for widths in choices:
        true = band(shape.centre + 50, widths, (SHEET[0] + 100, SHEET[1] + 100))
        centre = shape.centre + 50
        if drawing.view is not None:
            move = np.array([(1, 0, 50), (0, 1, 50), (0, 0, 1)], float)
            view = move @ drawing.view @ np.linalg.inv(move)
            true = cv2.warpPerspective(true, view, (PHOTO[0] + 100, PHOTO[1] + 100))
            centre = project(view, centre)
        x, y, *true_size = cv2.boundingRect(true)
        zoom = sum(size) / sum(true_size)
        shift = (left, top) + np.array(size) / 2 - zoom * ((x, y) + np.array(true_size) / 2) - 0.5
        fitted = cv2.warpAffine(true, np.c_[zoom * np.eye(2), shift], road.shape[::-1]) > 127
        yield (fitted & (road > 0)).sum() / (fitted | (road > 0)).sum(), centre * zoom + shift
