"""Small islands, sought in the picture itself: masks fill them in, or lose a thin way round one."""

from collections.abc import Iterator

import cv2
import numpy as np

from tracks.trace.page import Page
from tracks.trace.raster import SIDE, Pixels, Points, box, depth, mask, outlines

NARROWEST = 4  # pixels: anything thinner is a hairline, however thin the road
RIM = 1.5  # pixels between a blank patch and the marks round it
UNLIKE = 40  # out of 255, in any colour


def lost_islands(page: Page, walls: list[Points], width: float, wall: float) -> Iterator[Points]:
    """The outline of any bare ground with room to drive all round it, unless the walls go round."""
    road = cv2.fillPoly(np.zeros(page.shape, np.uint8), walls, 1) > 0
    blank = 1 - cv2.dilate(page.edges, box(3))
    _, patches, boxes, _ = cv2.connectedComponentsWithStats(blank, connectivity=4)
    lane = max(width / 6, NARROWEST)  # about one square
    room = round(width + wall) + 2 * NARROWEST
    for label, (x, y, across, down, _) in enumerate(boxes[1:].tolist(), 1):
        if min(across, down) > lane and max(across, down) < SIDE * 0.6:
            left, top = max(x - room, 0), max(y - room, 0)
            near = np.s_[top : y + down + room, left : x + across + room]
            patch = mask(patches[near] == label)
            outline = max(outlines(patch), key=cv2.contourArea)
            cv2.fillPoly(patch, [outline], 1)
            shore = abs(depth(1 - patch) - (RIM + wall + lane)) <= 0.5
            is_near = depth(patch).max() > lane / 2 + 1 and road[near][shore].any()
            if is_near and _is_lost(patch > 0, shore, road[near], page.sheet[near]):
                yield outline + np.array([left, top])


def _is_lost(patch: Pixels, shore: Pixels, road: Pixels, sheet: Pixels) -> bool:
    unlike = abs(sheet - np.median(sheet[patch], axis=0)).max(axis=2) > UNLIKE
    # A badge has a number in it, and a pond is not the colour of the ground.
    if _share(patch, unlike) > 0.02 or _share(~road & ~patch, ~unlike) < 0.5:
        return False
    # A band shows by its colour. An outlined road is as bare as the ground, so only walls tell.
    drivable = unlike if _share(road & ~patch, unlike) > 0.5 else road & ~unlike
    gone_round = _share(patch, road) < 0.5 and _share(shore, road) > 0.7
    return _share(shore, drivable) > 0.95 and not gone_round


def _share(area: Pixels, wanted: Pixels) -> float:
    return float(wanted[area].mean()) if area.any() else 0
