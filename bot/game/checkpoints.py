"""Why reaching the line did not count."""

from bot.game.race import Car
from tracks.geometry import plus, touches
from tracks.track import Track


def missed_checkpoint(track: Track, before: Car, after: Car) -> int | None:
    """The checkpoint that a move lacked on crossing the line forwards or entering a finish area.

    It is numbered from 1, as on the board. Any event's two cars may be given.
    """
    moved = after.position != before.position
    if not moved or after.progress.laps > before.progress.laps:
        return None
    if not _reaches_the_flag(track, before, after):
        return None
    # The rest of the path may have taken the last checkpoint, too late for this crossing.
    return min(after.progress.checkpoints + 1, len(track.checkpoints))


def _reaches_the_flag(track: Track, before: Car, after: Car) -> bool:
    start, velocity = before.position, after.velocity
    if track.line is None:
        squares = (plus(start, touch.offset) for touch in touches(velocity))
        return start not in track.finish and not track.finish.isdisjoint(squares)
    forwards = track.line.past(start) < 0 and track.line.crossing(start, velocity) is not None
    return forwards and not before.progress.behind
