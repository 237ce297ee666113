"""The referee's rules of steering, restated on bare velocities for searches that must be quick."""

from bot.game.referee import ADJUSTMENTS
from tracks.geometry import STILL, Vector, dot
from tracks.track import HILLS, OIL


def onward(surface: str, velocity: Vector, cap: int | None, stopping: bool) -> list[Vector]:
    """The velocities that a car may pick next."""
    if velocity == STILL:
        return list(ADJUSTMENTS)
    if surface == OIL:
        return [velocity]
    x, y = velocity
    uphill = HILLS.get(surface, STILL)
    climb = dot(velocity, uphill)
    if climb > 0:
        x, y = x - (x > 0) + (x < 0), y - (y > 0) + (y < 0)
    found = [(x + dx, y + dy) for dx, dy in ADJUSTMENTS]
    if climb < 0:
        rolled = [(x - uphill[0], y - uphill[1]) for x, y in found]
        found += [pick for pick in rolled if pick not in found]
    if cap:
        found = [(x, y) for x, y in found if abs(x) <= cap and abs(y) <= cap]
    if not stopping and STILL in found:
        found.remove(STILL)
    return found
