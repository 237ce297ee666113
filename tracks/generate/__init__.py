"""Tracks from a seed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from tracks.generate.choices import Hazards, Kind, Length, Spec, Twist
from tracks.generate.kinds import KINDS, design_of
from tracks.generate.names import circuit_name, name_for
from tracks.track import TrackError

if TYPE_CHECKING:
    from tracks.generate.design import Design

__all__ = ["KINDS", "Hazards", "Kind", "Length", "Spec", "Twist", "designs"]

ATTEMPTS = 24


def designs(seed: int | str, spec: Spec, kind: Kind) -> Iterator["Design"]:
    """Named tracks for the solver to choose from."""
    rng = Random(f"{seed} {spec.length} {spec.twist}")
    name = circuit_name(rng) if kind is Kind.CIRCUIT else ""
    for _ in range(ATTEMPTS):
        with suppress(TrackError):
            made = design_of(kind, rng, spec)
            yield made._replace(track=replace(made.track, name=name or name_for(made.track)))
