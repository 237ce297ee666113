"""From a picture to its likeliest reading, and to the runner-up if that is worth offering."""

from collections.abc import Iterator

from tracks.trace.limits import TraceError
from tracks.trace.page import Page, pages
from tracks.trace.race import tracks_of
from tracks.trace.raster import to_border
from tracks.trace.reading import Reading, readings
from tracks.trace.trouble import flaw_in, nothing_found, seen
from tracks.track import Track, TrackError

FLOOR = 0.12  # the least score that passes for a road
CLEAR = 0.25  # a score that saves looking at the picture in another way
CERTAIN = 0.92  # and one that saves trying other masks
SECOND_THOUGHTS = 1.3  # how much better a later way of looking must do
PLAUSIBLE = 0.65  # of the best score


def readings_of(picture: bytes) -> list[Reading]:
    """One or two readings. A flawed one is refused, and never passed over for a poor one."""
    ranked = _ranked(picture)
    best = _choice(ranked)
    if flaw := flaw_in(best):
        raise flaw.error(best.page)
    least = max(FLOOR, PLAUSIBLE * best.score)
    others = [r for r in ranked if r.score > least and _differ(best, r) and not flaw_in(r)]
    return [best, *others[:1]]


def candidates(reading: Reading, name: str) -> Iterator[Track]:
    try:
        yield from tracks_of(reading, name)
    except TrackError as refusal:
        raise TraceError(refusal.message, seen(reading.page, road=reading.walls)) from None


def _ranked(picture: bytes) -> list[Reading]:
    """The readings of the page that shows a road best, the highest score first."""
    ranked: list[Reading] = []
    to_beat, nothing = FLOOR, None
    for page in pages(picture):
        found = _weighed(page)
        if found and found[0].score > to_beat:
            ranked, best = found, found[0]
            to_beat = SECOND_THOUGHTS * best.score
            if page.is_cut_out and _reaches_border(best):
                to_beat = max(FLOOR, best.score / 2)  # what passed for the sheet may have cut it
            elif best.score > CLEAR:
                break
        elif not nothing:
            nothing = nothing_found(page)
    if nothing and not ranked:
        raise nothing
    return ranked


def _reaches_border(reading: Reading) -> bool:
    room = to_border(reading.route.centre, reading.page.shape).min()
    return bool(room < (0.6 if reading.route.closed else 1.5) * reading.width)


def _weighed(page: Page) -> list[Reading]:
    found = []
    for reading in readings(page):
        if page.margin and not reading.route.closed:
            continue  # the margin would make a sprint of any road that runs off the picture
        found.append(reading)
        if reading.score > CERTAIN and not flaw_in(reading):
            break
    return sorted(found, key=lambda reading: -reading.score)


def _choice(ranked: list[Reading]) -> Reading:
    """The highest score, unless it has a flaw and the same road was also read without one."""
    top = ranked[0]
    for reading in ranked:
        same = reading.route.closed == top.route.closed and not _differ(top, reading)
        if same and reading.score >= PLAUSIBLE * top.score and not flaw_in(reading):
            return reading
    return top


def _differ(best: Reading, other: Reading) -> bool:
    """Whether a reading is another race, and not just one wall or lane of the best one."""
    ours, theirs = (reading.route.centre[::6] @ (1, 1j) for reading in (best, other))
    apart = abs(ours[:, None] - theirs) > best.width + other.width / 2 + best.extent / 30
    if apart.all(axis=0).mean() > 0.1:
        return True
    if best.route.closed == other.route.closed:
        return bool(apart.all(axis=1).mean() > 0.15)
    # A long thin loop is either a circuit drawn as a line, or the outline of a sprint.
    loop, sprint = (best, other) if best.route.closed else (other, best)
    # And words between two ends may hide the road, or say "Start" and "Finish".
    return loop.width < sprint.width / 2 or loop.route.under_labels
