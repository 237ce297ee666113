"""Circuits from a seed."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from tracks.generate.choices import Hazards, Length, Twist
from tracks.generate.names import circuit_name
from tracks.track import Track, TrackError

__all__ = ["Hazards", "Length", "Twist", "candidates"]

ATTEMPTS = 6


def candidates(
    seed: int,
    length: Length = Length.MEDIUM,
    twist: Twist = Twist.TWISTY,
    hazards: Hazards = Hazards.NONE,
) -> Iterator[Track]:
    """Circuits for the solver to prove: take the first that it does. Hazards keep the shape."""
    # The bot names the choices in its commands, but only its worker needs NumPy and OpenCV.
    from tracks.generate.circuit import circuit

    rng = Random(f"{seed} {length} {twist}")
    name = circuit_name(rng)
    for _ in range(ATTEMPTS):
        with suppress(TrackError):
            yield circuit(rng, name, length, twist, hazards)
