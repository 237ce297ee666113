"""Pictures of a track before anyone drives on it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from bot.scenes.marks import to_the_finish
from renderers.palette import BY_SEAT, Livery
from renderers.scene import CarRow, Scene, Stroke, Token, Trail
from tracks.geometry import Point
from tracks.track import Track
from words import Text


def track_scene(
    track: Track,
    *,
    caption: Text = "",
    start_labels: Mapping[Point, str] = MappingProxyType({}),
    parked: Mapping[Point, Livery] = MappingProxyType({}),
    line: Sequence[Point] = (),
    narrow: Sequence[Point] = (),
) -> Scene:
    """A track by itself, with a best line and warnings.

    `start_labels` adds a close-up of the start points, in which `parked` cars hide their letters.
    """
    return Scene(
        track,
        track.name,
        caption,
        tokens=tuple(Token(seat, point) for seat, point in enumerate(parked)),
        trails=(Trail(to_the_finish(track, line), Stroke.BEST),) if line else (),
        starts=tuple(start_labels.items()),
        narrow=tuple(narrow),
        liveries=tuple(parked.values()) or BY_SEAT,
    )


def lobby_scene(
    track: Track, *, caption: Text = "", names: Sequence[Text] = (), liveries: Sequence[Livery] = ()
) -> Scene:
    """The track, large. Give `names` where the drivers already have their `liveries`."""
    entrants = tuple(CarRow(seat, name, "") for seat, name in enumerate(names))
    return Scene(
        track, track.name, caption, standings=entrants, liveries=tuple(liveries) or BY_SEAT
    )
