"""A whole race as an animated GIF."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from PIL import GifImagePlugin, ImageChops

from renderers.boards.bands import draw_winners
from renderers.boards.car_rows import ROW, draw_car_rows
from renderers.boards.key import KEY_ROW, draw_key, tie_break
from renderers.boards.landmarks import height_needed
from renderers.boards.view import View
from renderers.kit.canvas import Box, Canvas, at_least
from renderers.kit.page import GAP, HEADER, heading
from renderers.palette import CLEAR, INK
from renderers.scene import CarRow, Crash, Leg, Replay, Token, Trail
from words import ENGLISH, Language, caption, dotted

MAX_BYTES = 3_900_000
_WIDTH, _PAPER = 800, 540
_MOST_FRAMES, _FRAMES_A_ROUND = 500, 8
_FIRST_MS, _FRAME_MS, _LAST_MS = 800, 40, 4000


def draw_replay(
    replay: Replay, language: Language = ENGLISH, *, max_bytes: int = MAX_BYTES
) -> bytes:
    """A long race runs faster, and one that still comes out too large gets fewer frames."""
    rounds = max((leg.round for leg in replay.legs), default=1)
    steps = min(rounds * _FRAMES_A_ROUND, _MOST_FRAMES)
    while True:
        gif = bytearray()
        for chunk in _encode(_frames(replay, rounds, steps, language), steps):
            gif += chunk
            if len(gif) > max_bytes and steps > 1:
                break  # at once, so that no more than the limit is ever held
        else:
            return bytes(gif)
        steps //= 2


def _frames(replay: Replay, rounds: int, steps: int, language: Language) -> Iterator[Canvas]:
    """The start and then `steps` more. Within a round the cars move together."""
    track, width = replay.track, _WIDTH - 2 * GAP
    height = max(height_needed(track, width, _PAPER), 200)
    paper = Box(GAP, HEADER, width, height)
    listed = Box(GAP, HEADER + height + GAP, width, math.ceil(len(replay.starts) / 2) * ROW)
    key = tie_break(replay.standings)
    foot = Box(GAP, listed.top + listed.height, width, KEY_ROW * len(key))
    sheet = Canvas.blank(_WIDTH, foot.top + foot.height + GAP, INK, language)
    inked = View.whole(sheet.part(paper), track, replay.liveries)
    inked.signposts()
    legs: dict[int, list[Leg]] = defaultdict(list)
    for leg in replay.legs:
        legs[leg.round].append(leg)
    tokens = {seat: Token(seat, start) for seat, start in enumerate(replay.starts)}
    entrants = [CarRow(it.seat, it.name, "") for it in replay.standings]
    entrants.sort(key=lambda standing: standing.seat)  # which gives away no result
    done = 0
    for step in range(steps + 1):
        whole, part = divmod(step * rounds / steps, 1)
        while done < whole:
            done += 1
            for leg in legs[done]:
                tokens[leg.seat] = _ink_in(inked, leg)
        canvas = sheet.copy()
        view = replace(inked, canvas=canvas.part(paper).on(inked.canvas.backdrop))
        moving = {leg.seat: _under_way(view, leg, part) for leg in legs[done + 1] if part}
        winners = [car for car in replay.standings if car.won and step == steps]
        view.cars((tokens | moving).values(), [car.seat for car in winners if len(winners) == 1])
        if winners:
            draw_winners(canvas.part(Box(0, 0, _WIDTH, HEADER)), winners, replay.liveries)
        else:
            now = caption("Round {round} of {rounds}", round=min(done + 1, rounds), rounds=rounds)
            heading(canvas, track.name, dotted(replay.caption, now))
        car_rows = replay.standings if step == steps else entrants
        draw_car_rows(canvas.part(listed), car_rows, replay.liveries)
        draw_key(canvas.part(foot), key if step == steps else ())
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
    view.canvas.line(view.pixel(leg.start), view.pixel(at), view.colour(leg.seat), view.pen)
    return Token(leg.seat, at)


def _encode(frames: Iterator[Canvas], steps: int) -> Iterator[bytes]:
    """Frame by frame, and only the pixels that change. `Image.save` would hold every frame."""
    shown = next(frames)
    yield from GifImagePlugin.getheader(shown.image(), info={"loop": 0})[0]
    yield _frame(shown, (0, 0), duration=_FIRST_MS)
    for step, canvas in enumerate(frames, 1):
        difference = ImageChops.difference(canvas.sheet, shown.sheet)
        corners = left, top, right, bottom = difference.getbbox() or (0, 0, 1, 1)  # never empty
        change = canvas.part(Box(left, top, right - left, bottom - top)).copy()
        change.sheet.paste(CLEAR, mask=at_least(ImageChops.invert(difference.crop(corners)), 255))
        duration = _LAST_MS if step == steps else _FRAME_MS
        yield _frame(change, (left, top), duration=duration, transparency=CLEAR)
        shown = canvas
    yield b";"


def _frame(canvas: Canvas, corner: tuple[int, int], **options: int) -> bytes:
    chunks = GifImagePlugin.getdata(canvas.image(), corner, disposal=1, **options)
    frame = b"".join(chunks)
    chunks.clear()  # Pillow keeps this list until the next full garbage collection
    return frame
