"""What the workshop runs in a worker process. Only there are OpenCV and pillow-heif loaded."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot import scenes
from bot.drivers.proving import Proof, prove, traced_race
from bot.workshop.model import Edit, Version
from renderers.boards.board import draw
from tracks.text import placed, read_track
from tracks.trace import TraceError, trace
from tracks.trace.limits import is_picture
from tracks.track import Track, TrackError

GROWTH = 1.25


def read(content: bytes, name: str) -> Version:
    """A picture or a text file. `name` serves for text alone: a camera's file name says nothing."""
    return _read_picture(content) if is_picture(content) else read_text(content, name)


def _read_picture(picture: bytes) -> Version:
    """Every reading is proven now, because the picture is not kept."""
    proofs: list[Proof] = []
    faults = []
    for tracing in trace(picture):
        try:
            proofs.append(traced_race(tracing))
        except TrackError as fault:
            faults.append(fault)
    if not proofs:
        raise faults[0]
    best, *others = proofs
    return Version(best, other=next((it for it in others if it.track != best.track), None))


def read_text(text: str | bytes, name: str) -> Version:
    track = read_track(text, name)
    try:
        return Version(prove(track))
    except TrackError as fault:
        if fault.square is None:
            raise
        scene = replace(scenes.track_scene(track), remarks=((fault.square, "!"),))
        in_text = placed(fault, text)
        marked = TraceError(in_text.message, draw(scene))
        marked.figure = in_text.figure
        raise marked from None


def with_hazards_of(model: Track, proof: Proof) -> Proof:
    """The proven track, with the kinds of hazard that `model` has."""
    road_left_out = proof.road_left_out
    if proof.track.has_oil != model.has_oil:
        proof = apply(proof.track, Edit.ADD_OIL if model.has_oil else Edit.REMOVE_OIL)
    if proof.track.has_hill != model.has_hill:
        proof = apply(proof.track, Edit.ADD_HILL if model.has_hill else Edit.REMOVE_HILL)
    return proof._replace(road_left_out=road_left_out)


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
