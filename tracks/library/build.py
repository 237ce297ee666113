"""Draws the smooth tracks of source.toml: `python -m tracks.library.build` rewrites their files."""

from collections.abc import Sequence
from functools import reduce
from itertools import product

import numpy as np
from PIL import ImageChops
from pydantic import BaseModel, ConfigDict

from tracks.editing.curves import ROAD_WIDTH, Bend, curve, widen
from tracks.editing.spacing import shaped
from tracks.geometry import Point, Road
from tracks.library import SOURCE, track_file
from tracks.polyline import Spot
from tracks.text import write_track
from tracks.track import OIL, ROAD, SMOOTH_SAMPLES, WALL, Track, build_track

SKETCH_WIDTH = 4.4  # a little narrow, which leaves room for the chicanes

Mark = tuple[str, int, int, int, int]  # a kind of square, then left, top, right and bottom


class Design(BaseModel):
    """One entry of source.toml."""

    model_config = ConfigDict(extra="forbid")

    name: str
    size: tuple[int, int]
    width: float = ROAD_WIDTH
    loop: Sequence[Bend] = ()
    lanes: Sequence[Sequence[Bend]] = ()
    marks: Sequence[Mark]


class Sketch(BaseModel):
    """An entry that is fitted as a drawing is. It begins at the start line."""

    model_config = ConfigDict(extra="forbid")

    name: str
    length: float
    sketch: Sequence[Spot]


def designs() -> dict[str, Design | Sketch]:
    """An empty entry is a square track, whose file is its own source."""
    return {
        slug: Sketch(**entry) if "sketch" in entry else Design(**entry)
        for slug, entry in SOURCE.items()
        if entry
    }


def draw(design: Design | Sketch) -> Track:
    return _fitted(design) if isinstance(design, Sketch) else _belted(design)


def _fitted(design: Sketch) -> Track:
    centre = np.array(design.sketch)
    shape = shaped(centre, design.length, closed=True, width=SKETCH_WIDTH)
    if shape is None:
        raise ValueError(f"{design.name} leaves no room for a road: give it a greater length.")
    return shape.track(design.sketch[0], design.name)


def _belted(design: Design) -> Track:
    lines = [(design.loop, True), *((lane, False) for lane in design.lanes)]
    layers = (
        widen(*curve(bends, design.width, closed=closed), design.size, closed=closed).image()
        for bends, closed in lines
        if bends
    )
    image = reduce(ImageChops.lighter, layers)
    road, cover = Road.from_image(image, SMOOTH_SAMPLES), image.reduce(SMOOTH_SAMPLES)
    # Marks also take the squares that are only partly road, or a car could slip past one.
    marked = {
        point: mark[0] for mark in design.marks for point in _area(mark) if cover.getpixel(point)
    }
    width, height = design.size
    rows = [
        "".join(marked.get((x, y), ROAD if (x, y) in road else WALL) for x in range(width))
        for y in range(height)
    ]
    return build_track(rows, road, name=design.name)


def _area(mark: Mark) -> list[Point]:
    """The squares of a mark's box. Oil lies in a puddle, so it takes the oval inside the box."""
    square, left, top, right, bottom = mark
    wide, high = right - left + 1, bottom - top + 1
    return [
        (x, y)
        for x, y in product(range(left, right + 1), range(top, bottom + 1))
        if square != OIL
        or ((2 * x - left - right) * high) ** 2 + ((2 * y - top - bottom) * wide) ** 2
        <= (wide * high) ** 2
    ]


if __name__ == "__main__":
    for slug, design in designs().items():
        track_file(slug).write_text(write_track(draw(design)), encoding="utf-8", newline="\n")
