"""When a picture gives no track: what was seen, and what to change."""

import io

import cv2
import numpy as np
from PIL import Image

from tracks.trace.errors import TraceError
from tracks.trace.gaps import bridge, loose_ends
from tracks.trace.raster import Pixels, Points, without_specks
from tracks.trace.reading import Reading

INK, RING = (40, 44, 52), (224, 36, 36)
MOST_RINGS = 12


def explain(reading: Reading) -> TraceError:
    marks = reading.ink.marks
    strokes = without_specks(bridge(marks), 150)
    ends, _ = loose_ends(strokes)
    ends = ends[((ends > 12) & (ends < np.array(marks.shape[::-1]) - 12)).all(axis=1)]
    rings = None
    if not strokes.any():
        message = (
            "I can't see a circuit in this picture. Draw a large loop with a dark pen, "
            "and photograph it from above in good light."
        )
    elif reading.forks is not None:
        message, rings = (
            (
                "The road forks or touches itself where it is ringed in red. "
                "Leave a gap between stretches, or let them cross squarely."
            ),
            reading.forks,
        )
    elif 0 < len(ends) <= MOST_RINGS:
        message, rings = (
            (
                "The circuit isn't closed: a line stops where it is ringed in red. "
                "Join up the gap with a dark stroke and send it again."
            ),
            ends,
        )
    else:
        message = (
            "I can't find a road among these marks. Draw one loop of fairly even width, in dark "
            "pen and clear of other marks, and get all of it in the picture."
        )
    return TraceError(message, seen(marks, rings))


def seen(marks: Pixels, rings: Points | None = None) -> bytes:
    picture = np.full((*marks.shape, 3), 255, np.uint8)
    picture[marks > 0] = INK
    for centre in [] if rings is None else rings.tolist():
        cv2.circle(picture, centre, 28, RING, 6)
    png = io.BytesIO()
    Image.fromarray(picture).reduce(2).quantize(16).save(png, "PNG")
    return png.getvalue()
