"""A TRACK argument: a file, or else a library track's name."""

import os
from dataclasses import dataclass
from pathlib import Path

from bot.cli import files
from bot.cli.terminal import BadInput
from tracks import library
from tracks.geometry import Point
from tracks.text import MAX_TEXT_BYTES, placed, read_track
from tracks.track import Track, TrackError


@dataclass(frozen=True)
class TrackFile:
    path: Path
    text: str
    track: Track

    def at(self, square: Point, message: str) -> str:
        """A message about a square, with its line and column in the file."""
        return f"{self.path}: {placed(TrackError(message, square), self.text)}"


def fault_in(path: Path, fault: TrackError) -> TrackError:
    return TrackError(f"{path}: {fault}", figure=fault.figure)


def load(typed: str) -> TrackFile:
    path = Path(typed)
    if not os.path.isfile(path) and (found := library.find(typed)):  # noqa: PTH113 (never raises)
        path = next(library.track_file(s) for s, t in library.library().items() if t is found)
    elif not os.path.lexists(path):
        raise BadInput(
            f"{typed} is neither a file nor a library track. `racetrack track list` shows those."
        )
    content = files.read(path, MAX_TEXT_BYTES)
    try:
        track = read_track(content, name_after(path))
    except TrackError as error:
        raise fault_in(path, error) from None
    return TrackFile(path, content.decode("utf-8-sig"), track)


def name_after(path: Path) -> str:
    """A name for a track that has none. A file's name need not be valid text."""
    return path.stem.encode(errors="replace").decode()
