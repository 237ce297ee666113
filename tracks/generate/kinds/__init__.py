"""The kinds of track. Each is a module of its own name, with `design(rng, spec) -> Design`."""

from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tracks.generate.choices import Kind, Spec
from words import Brief, brief

if TYPE_CHECKING:
    from tracks.generate.design import Design


class Traits(NamedTuple):
    name: Brief
    has_choice: bool  # of two ways, which its designs carry
    suits_races: bool  # all start eight cars, but a town's streets leave little room to pass


KINDS = {
    Kind.CIRCUIT: Traits(brief("Circuit"), has_choice=False, suits_races=True),
    Kind.EIGHT: Traits(brief("Figure of eight"), has_choice=False, suits_races=True),
    # Translators: a fast race track with long straights.
    Kind.SPEEDWAY: Traits(brief("Speedway"), has_choice=False, suits_races=True),
    Kind.SLALOM: Traits(brief("Slalom"), has_choice=False, suits_races=True),
    # Translators: a track whose road divides.
    Kind.FORK: Traits(brief("Fork"), has_choice=True, suits_races=True),
    # Translators: a track with a lane that cuts off a bend.
    Kind.SHORTCUT: Traits(brief("Shortcut"), has_choice=True, suits_races=True),
    Kind.ISLANDS: Traits(brief("Islands"), has_choice=True, suits_races=True),
    Kind.TOWN: Traits(brief("Town"), has_choice=True, suits_races=False),
}


def design_of(kind: Kind, rng: Random, spec: Spec) -> "Design":
    """Raises `TrackError` if this throw of the dice makes no track."""
    # The bot names the kinds in its commands, but only its worker needs NumPy and OpenCV.
    made: Design = import_module(f"{__name__}.{kind}").design(rng, spec)
    return made.with_hazards(spec.hazards)
