"""Finding the sheet of paper in a photo or a screenshot, and looking at it squarely."""

from itertools import product

import cv2
import numpy as np

from tracks.trace.raster import SIDE, Pixels, Points, box, mask, points_of, sample

SEARCH_SIDE = 500
FAINTEST_EDGE = 0.04  # the share by which the sheet must outshine the table
FOCAL_LENGTH = 0.75  # of a phone's main camera, as a share of the picture's long side
TRIM = 0.012  # of each side, to lose the sheet's own edge


def sheets(picture: Pixels) -> list[Pixels]:
    """The sheet alone if its corners show; then the whole picture, in case that was no sheet."""
    picture = _unframed(picture)
    corners = _corners(picture)
    whole = resized(picture, SIDE)
    return [whole] if corners is None else [_straighten(picture, corners), whole]


def _unframed(picture: Pixels) -> Pixels:
    """The photo in a screenshot: one full rectangle, in a surround of a single flat colour."""
    small = picture[::3, ::3]
    surround = np.median(np.vstack([small[0], small[-1], small[:, 0], small[:, -1]]), axis=0)
    other = cv2.morphologyEx(
        1 - cv2.inRange(small, surround - 3, surround + 3) // 255, cv2.MORPH_OPEN, box(3)
    )
    count, _, stats, _ = cv2.connectedComponentsWithStats(other)
    if count == 1:
        return picture
    left, top, width, height, area = max(stats[1:].tolist(), key=lambda piece: piece[4])
    if area < 0.9 * width * height or not 0.15 < width * height / other.size < 0.9:
        return picture
    inside = picture[3 * top + 3 : 3 * (top + height - 1), 3 * left + 3 : 3 * (left + width - 1)]
    return inside if min(inside.shape[:2]) >= 32 else picture


def resized(picture: Pixels, side: int) -> Pixels:
    zoom = side / max(picture.shape)
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=method)


def _corners(picture: Pixels) -> Points | None:
    """Four straight edges, clockwise from the top left, that close round something paler.

    Or darker, for a slate. A shadow can hide the sheet's brightness, but not its edges.
    """
    small = cv2.split(resized(picture, SEARCH_SIDE))
    blank = cv2.morphologyEx(np.minimum.reduce(small), cv2.MORPH_CLOSE, box(5))
    light = cv2.GaussianBlur(np.log(cv2.medianBlur(blank, 5) + np.float32(10)), (0, 0), 1)
    for shade in (light, -light):
        lines = [_edges_facing(shade, turn * np.pi / 2) for turn in range(4)]
        sides = np.array(list(product(*lines))).reshape(-1, 4, 3)
        meetings = np.cross(sides, np.roll(sides, -1, axis=1))
        quads = meetings[..., :2] / (meetings[..., 2:] + 1e-9)
        quads = quads[((quads > -20) & (quads < np.array(shade.shape[::-1]) + 20)).all(axis=(1, 2))]
        merits = [_merit(shade, quad) for quad in quads]
        if any(merits):
            corners: Points = (quads[np.argmax(merits)] + 0.5) * max(picture.shape) / SEARCH_SIDE
            return corners
    return None


def _edges_facing(shade: Pixels, angle: float) -> list[tuple[float, float, float]]:
    """The longest few edges that get paler in about this direction, as ax + by + c = 0."""
    slope = (cv2.Sobel(shade, -1, 1, 0) + 1j * cv2.Sobel(shade, -1, 0, 1)) * np.exp(-1j * angle) / 8
    rise = slope.real.astype(np.float32)
    crest = rise >= cv2.dilate(rise, np.ones((5, 1) if round(np.sin(angle)) else (1, 5)))
    edges = mask(crest & (rise > FAINTEST_EDGE / 5) & (rise > abs(slope.imag)))
    found = cv2.HoughLines(edges, 1.5, np.pi / 360, SEARCH_SIDE // 10)
    lines: list[tuple[float, float, float]] = []
    unused = points_of(edges)
    for distance, normal in [] if found is None else found.reshape(-1, 2)[:200].tolist():
        on_it = abs(unused @ (np.cos(normal), np.sin(normal)) - distance) < 2.5
        if len(lines) < 5 and on_it.sum() > SEARCH_SIDE // 10:
            dx, dy, x, y = cv2.fitLine(unused[on_it], cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
            lines.append((dy, -dx, dx * y - dy * x))
            unused = unused[~on_it]
    return lines


def _merit(shade: Pixels, corners: Points) -> float:
    """How sharply the worst side stands out, or 0 if this is no sheet."""
    if cv2.contourArea(corners.astype(np.float32), oriented=True) < 0.15 * shade.size:
        return 0
    ends = np.roll(corners, -1, axis=0)
    along = ends - corners
    lengths = np.hypot(*along.T).clip(1)
    ways = along / lengths[:, None]
    skew = abs((ways * np.roll(ways, 1, axis=0)).sum(axis=1)).max()
    if skew > 0.6 or (lengths / np.roll(lengths, 2)).min() < 0.55:  # more than any tilt does
        return 0
    inward = ways[:, ::-1] * (-3, 3)
    sides = np.linspace(corners, ends, 60)
    steps = sample(shade, sides + inward) - sample(shade, sides - inward)
    worst = np.percentile(steps, 20, axis=0).min()
    return float(steps.clip(0, 5 * worst).mean()) if worst > FAINTEST_EDGE else 0


def _straighten(picture: Pixels, corners: Points) -> Pixels:
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    # Seen from the lens, the first two columns are the sheet's sides in space.
    rays = (corners - np.array(picture.shape[1::-1]) / 2) / (FOCAL_LENGTH * max(picture.shape))
    sides = np.linalg.norm(cv2.getPerspectiveTransform(unit, rays.astype(np.float32)), axis=0)[:2]
    size = np.rint(sides * SIDE / sides.max()).clip(SIDE // 4)
    target = (unit * (1 + 2 * TRIM) - TRIM) * size
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), target.astype(np.float32))
    return cv2.warpPerspective(
        picture, warp, (int(size[0]), int(size[1])), borderMode=cv2.BORDER_REPLICATE
    )
