"""The tracks that every server has. They are read from finished files, never drawn afresh."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from tracks.library.blurbs import BLURBS as BLURBS
from tracks.text import read_track
from tracks.track import Track

FOLDER = Path(__file__).parent
SOURCE = tomllib.loads((FOLDER / "source.toml").read_text(encoding="utf-8"))

FIRST = "oval"
WORLD_TOUR = tuple(slug for slug, entry in SOURCE.items() if "sketch" in entry)  # real circuits


def track_file(slug: str) -> Path:
    return FOLDER / f"{slug}.txt"


@cache
def library() -> Mapping[str, Track]:
    """Every track by its slug, easiest first and then the world tour."""
    return MappingProxyType({slug: read_track(track_file(slug).read_bytes()) for slug in SOURCE})


def find(name: str) -> Track | None:
    """The track with this slug or name, in any case."""
    wanted = name.strip().casefold()
    named = (track for slug, track in library().items() if wanted in (slug, track.name.casefold()))
    return next(named, None)
