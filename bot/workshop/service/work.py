"""What the workshop runs in a worker process. Only there are OpenCV and pillow-heif loaded."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot import scenes
from bot.drivers.proving import Proof, first_proven, prove
from bot.workshop.model import Edit
from renderers.boards.board import draw
from tracks.formats.text import read_track
from tracks.trace import TraceError, trace
from tracks.trace.limits import is_picture
from tracks.track import Track, TrackError

GROWTH = 1.25


def read(content: bytes, name: str) -> Proof:
    """A picture or a text file. `name` serves for text alone: a camera's file name says nothing."""
    if is_picture(content):
        return first_proven(trace(content))
    track = read_track(content, name)
    try:
        return prove(track)
    except TrackError as fault:
        if fault.square is None:
            raise
        scene = replace(scenes.track_scene(track), remarks=((fault.square, "here"),))
        raise TraceError(str(fault), draw(scene)) from None


def apply(track: Track, change: Edit) -> Proof:
    from tracks.editing import edit

    edits: dict[Edit, Callable[[Track], Track]] = {
        Edit.REVERSE: edit.reverse,
        Edit.MOVE_START: edit.move_start,
        Edit.BIGGER: partial(edit.rescale, factor=GROWTH),
        Edit.SMALLER: partial(edit.rescale, factor=1 / GROWTH),
        Edit.ADD_OIL: edit.add_oil,
        Edit.REMOVE_OIL: edit.remove_oil,
        Edit.ADD_HILL: edit.add_hill,
        Edit.REMOVE_HILL: edit.remove_hill,
    }
    return prove(edits[change](track))
