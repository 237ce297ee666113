"""Tracks of about two minutes, of a different kind for each day of the week."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tracks.editing.curves import Curve, curve
from tracks.editing.layout import lay_out, lay_out_sprint
from tracks.generate.choices import Hazards
from tracks.generate.circuit import on_paper, with_hazards
from tracks.generate.eight import eight
from tracks.generate.names import circuit_name, sprint_name
from tracks.generate.outline import MAIN_STRAIGHT, Wish, outline
from tracks.generate.sprint import sprint
from tracks.track import Track, TrackError

ATTEMPTS = 40


def _loop(rng: Random) -> Curve:
    across, lefts = rng.uniform(20, 28), rng.choice((0.6, 1, 1, 1.6))
    wish = Wish(
        width=across,
        height=across * rng.uniform(0.55, 0.8),
        moves=rng.uniform(20.5, 23),
        main_straight=MAIN_STRAIGHT,
        flat_out=rng.uniform(0, 0.12),
        bends=round(rng.uniform(2.6, 4.2) + lefts),
        lefts=lefts,
        radii=(4, 4.5, 5, 6, 8),
        hairpin=rng.choice((0, 1)),
        sweeper=rng.random() < 0.3,
    )
    return curve(outline(wish, rng, tries=1500))


class Theme(NamedTuple):
    shape: Callable[[Random], Curve]
    hazards: Hazards


WEEK = (
    Theme(_loop, Hazards.NONE),
    Theme(sprint, Hazards.OIL),
    Theme(_loop, Hazards.HILL),
    Theme(eight, Hazards.NONE),
    Theme(_loop, Hazards.OIL),
    Theme(sprint, Hazards.HILL),
    Theme(sprint, Hazards.BOTH),
)


def candidates(seed: int | str, weekday: int) -> Iterator[Track]:
    """Tracks for a day, Monday being 0. Most are of the right length; the solver says which."""
    rng, day = Random(f"daily {seed} {weekday}"), WEEK[weekday]
    for _ in range(ATTEMPTS):
        line = day.shape(rng)
        closed = day.shape is not sprint
        road, centre = on_paper(line, rng, closed=closed, turned=_is_tall(line))
        with suppress(TrackError):
            track = lay_out(road, centre) if closed else lay_out_sprint(road, centre)
            track = with_hazards(track, day.hazards)
            # The name comes from the picture, so it tells nobody anything about the seed.
            name = circuit_name if closed else sprint_name
            yield replace(track, name=name(Random(track.digest)))


def _is_tall(line: Curve) -> bool:
    across, down = line.points.max(axis=0) - line.points.min(axis=0)
    return bool(down > across)
