"""A whole race as an animated GIF."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from PIL import GifImagePlugin

from renderers import frame
from renderers.canvas import Box, Canvas
from renderers.layout import GAP, HEADER, ROW
from renderers.palette import CAR_COLOURS, CLEAR, INK
from renderers.scene import Crash, Leg, Replay, Standing, Token, Trail
from renderers.view import View, extent, fitted

MAX_BYTES = 3_900_000
_WIDTH, _PAPER = 800, 540
_MOST_FRAMES, _FRAMES_A_ROUND = 500, 8
_FIRST_MS, _FRAME_MS, _LAST_MS = 800, 40, 4000


def draw_replay(replay: Replay, max_bytes: int = MAX_BYTES) -> bytes:
    """A long race runs faster, and one that still comes out too large gets fewer frames."""
    rounds = max((leg.round for leg in replay.legs), default=1)
    steps = min(rounds * _FRAMES_A_ROUND, _MOST_FRAMES)
    while len(gif := _encode(_frames(replay, rounds, steps), steps)) > max_bytes and steps > 1:
        steps //= 2
    return gif


def _frames(replay: Replay, rounds: int, steps: int) -> Iterator[Canvas]:
    """The start and then `steps` more. Within a round the cars move together."""
    track, width = replay.track, _WIDTH - 2 * GAP
    height = max(math.ceil(fitted(track, width, _PAPER) * extent(track)[1][1]) + 33, 200)
    paper = Box(GAP, HEADER, width, height)
    listed = Box(GAP, HEADER + height + GAP, width, math.ceil(len(replay.starts) / 2) * ROW)
    sheet = Canvas.blank(_WIDTH, listed.top + listed.height + GAP, INK)
    inked = View.whole(sheet.part(paper), track)
    inked.signposts()
    legs: dict[int, list[Leg]] = defaultdict(list)
    for leg in replay.legs:
        legs[leg.round].append(leg)
    tokens = {seat: Token(seat, start) for seat, start in enumerate(replay.starts)}
    entrants = [Standing(it.seat, it.name, "") for it in replay.standings]
    entrants.sort(key=lambda standing: standing.seat)  # which gives away no result
    done = 0
    for step in range(steps + 1):
        whole, part = divmod(step * rounds / steps, 1)
        while done < whole:
            done += 1
            for leg in legs[done]:
                tokens[leg.seat] = _ink_in(inked, leg)
        canvas = Canvas(sheet.pixels.copy())
        view = View(canvas.part(paper), track, inked.scale, inked.origin)
        moving = {leg.seat: _under_way(view, leg, part) for leg in legs[done + 1] if part}
        view.cars((tokens | moving).values())
        frame.heading(canvas, track.name, f"Round {min(done + 1, rounds)} of {rounds}")
        frame.running_order(canvas.part(listed), replay.standings if step == steps else entrants)
        yield canvas


def _ink_in(view: View, leg: Leg) -> Token:
    if leg.crashed:
        view.crash(Crash(leg.seat, leg.start, leg.end))
        return Token(leg.seat, leg.start, wrecked=leg.last, shaken=True)
    view.trails(Trail((leg.start, leg.end), seat=leg.seat))
    return Token(leg.seat, leg.end)


def _under_way(view: View, leg: Leg, part: float) -> Token:
    (x, y), (to_x, to_y) = leg.start, leg.end
    at = x + (to_x - x) * part, y + (to_y - y) * part
    view.canvas.line(view.pixel(leg.start), view.pixel(at), CAR_COLOURS[leg.seat], view.pen)
    return Token(leg.seat, at)


def _encode(frames: Iterator[Canvas], steps: int) -> bytes:
    """Frame by frame, and only the pixels that change. `Image.save` would hold every frame."""
    shown = next(frames)
    chunks, _ = GifImagePlugin.getheader(shown.image(), info={"loop": 0})
    chunks += GifImagePlugin.getdata(shown.image(), duration=_FIRST_MS, disposal=1)
    for step, canvas in enumerate(frames, 1):
        changed = canvas.pixels != shown.pixels
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        chunks += GifImagePlugin.getdata(
            Canvas(np.where(changed[window], canvas.pixels[window], np.uint8(CLEAR))).image(),
            (int(columns[0]), int(rows[0])),
            duration=_LAST_MS if step == steps else _FRAME_MS,
            transparency=CLEAR,
            disposal=1,
        )
        shown = canvas
    return b"".join(chunks) + b";"
