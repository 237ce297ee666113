"""The steps from a picture to tracks, in order."""

from collections.abc import Iterator

from tracks.trace.circuit import Circuit
from tracks.trace.decode import decode
from tracks.trace.errors import TraceError
from tracks.trace.ink import Ink
from tracks.trace.reading import Reading, read
from tracks.trace.scale import scales, to_track
from tracks.trace.sheet import sheets
from tracks.trace.start import drawn_start
from tracks.trace.trouble import explain, seen
from tracks.track import Track, TrackError


def tracks_of(reading: tuple[Circuit, Ink], name: str) -> Iterator[Track]:
    circuit, ink = reading
    start = drawn_start(circuit, ink)
    sizes, refusals = list(scales(circuit)), []
    for growth, square in sizes:
        try:
            yield to_track(circuit, start, growth, square, name)
        except TrackError as refusal:
            refusals.append(refusal)
    if len(refusals) == len(sizes):
        raise TraceError(str(refusals[0]), seen(circuit.band))


def readings_of(picture: bytes) -> list[tuple[Circuit, Ink]]:
    failures: list[Reading] = []
    for sheet in sheets(decode(picture)):
        reading = read(sheet, thorough=not failures)
        if reading.circuit:
            return [(reading.circuit, reading.ink)]
        failures.append(reading)
    raise explain(failures[0])
