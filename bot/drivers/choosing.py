"""Choosing among the generator's designs, by what the solver makes of them."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from bot.drivers.measures import Measured
from bot.drivers.proving import Proof, first_proven
from tracks.generate import KINDS, Kind, Spec, designs
from tracks.track import TrackError

CLOSE = 2  # moves between the ways of a choice that is worth a thought
FAST = 6  # squares a move, from which a speedway's best line brakes
# The search is bounded by a count and not by a clock, so that a seed always gives one track.
# A step is about the work of one solve.
STEPS = 38
_STEPS_TO_DESIGN = {Kind.CIRCUIT: 8, Kind.EIGHT: 2}  # and 1 for the others
_UNTRUE = 10  # the miss of a track that is not what its kind promises, against 1 for a move


class Aim(NamedTuple):
    pars: range
    losses: range  # the short-sighted driver's


def generated(seed: int, spec: Spec, kind: Kind) -> Proof:
    """The track that a player's seed gives."""
    return first_proven(found.track for found in best_first(seed, spec, kind))


def best_first(
    seed: int | str, spec: Spec, kind: Kind, aim: Aim | None = None
) -> Iterator[Measured]:
    """The designs that suit, as they are found, and then the near misses, nearest first."""
    near: list[Measured] = []
    least, steps = inf, STEPS
    for design in designs(seed, spec, kind):
        steps -= _STEPS_TO_DESIGN.get(kind, 1)
        measured, miss = Measured(design), 0.0
        with suppress(TrackError):
            for cost, more in _misses(measured, kind, aim):
                steps, miss = steps - cost, miss + more
                if miss >= least:
                    break
            else:
                if miss:
                    least, near = miss, [measured, *near]
                else:
                    yield measured
        if steps <= 0:
            break
    yield from near


def _misses(measured: Measured, kind: Kind, aim: Aim | None) -> Iterator[tuple[int, float]]:
    """Measure by measure: the steps that it took, and how far it is from what is wanted."""
    par = measured.par
    yield 1, _outside(par, aim.pars) / 2 if aim else 0
    if kind is Kind.SPEEDWAY:
        yield 0, _UNTRUE * (measured.brakes_from < FAST)
    if aim:
        yield 1, _outside(measured.loss, aim.losses)
    if KINDS[kind].has_choice:
        yield 2, _UNTRUE * (abs(measured.gap) > CLOSE)
    if kind is Kind.FORK and aim and 0 not in aim.losses:
        yield 0, 0.4 * (measured.gap <= 0)  # best if the shorter way is the slower


def _outside(value: int, wanted: range) -> int:
    return max(wanted[0] - value, value - wanted[-1], 0)
