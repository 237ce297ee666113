"""`racetrack track ...`."""

from pathlib import Path

from bot.cli import files, track_file
from bot.cli.terminal import count, say
from bot.drivers.choosing import generated
from bot.drivers.proving import Proof, prove, traced_race
from bot.drivers.solver import solve
from bot.game.rules import Rules
from bot.scenes import track_scene
from renderers.boards.board import draw
from tracks import library
from tracks.generate import Kind, Spec
from tracks.text import MAX_NAME, placed, write_track
from tracks.trace import ROAD_LEFT_OUT, TraceError, trace
from tracks.trace.limits import MAX_PICTURE_BYTES
from tracks.track import TrackError

NARROW = "The road is narrower than three squares here."


def list_library() -> None:
    tracks = library.library()
    width = max(len(track.name) for track in tracks.values())
    for slug, track in tracks.items():
        size, par = f"{track.width}x{track.height}", solve(track, Rules()).par
        say(f"{track.name:{width}}  {size}  par {par:2}  {library.BLURBS[slug]!s}")


def check(typed: str, png: Path | None) -> None:
    source = track_file.load(typed)
    files.check_distinct([source.path], png)
    try:
        proof = prove(source.track)
    except TrackError as error:
        raise track_file.fault_in(source.path, placed(error, source.text)) from None
    files.write(_preview(proof, png))
    say(_describe(proof))
    for point in proof.narrow:
        say(source.at(point, NARROW))


def generate(seed: int, spec: Spec, kind: Kind, output: Path, png: Path | None) -> None:
    files.check_distinct([], output, png)
    _save(generated(seed, spec, kind), output, png)


def trace_picture(image: Path, output: Path, png: Path | None, seen: Path | None) -> None:
    files.check_distinct([image], output, png, seen)
    picture = files.read(image, MAX_PICTURE_BYTES)
    try:
        proof = traced_race(trace(picture, track_file.name_after(image)[:MAX_NAME])[0])
    except TrackError as error:
        if seen and isinstance(error, TraceError) and error.seen:
            files.write({seen: error.seen})
        raise track_file.fault_in(image, error) from None
    _save(proof, output, png)
    if proof.road_left_out:
        say(f"{image}: {ROAD_LEFT_OUT!s}")


def _save(proof: Proof, output: Path, png: Path | None) -> None:
    text = write_track(proof.track)
    files.write({output: text.encode(), **_preview(proof, png)})
    say(_describe(proof))
    for point in proof.narrow:
        say(track_file.TrackFile(output, text, proof.track).at(point, NARROW))


def _preview(proof: Proof, png: Path | None) -> dict[Path, bytes]:
    caption = f"Par {proof.par}"
    scene = track_scene(proof.track, caption=caption, line=proof.line, narrow=proof.narrow)
    return {png: draw(scene)} if png else {}


def _describe(proof: Proof) -> str:
    track = proof.track
    return (
        f"{track.name}: a {'circuit' if track.line else 'sprint'} of "
        f"{track.width}x{track.height} squares with {count(len(track.starts), 'start point')}, "
        f"par {count(proof.par, 'move')}"
    )
