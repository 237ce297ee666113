"""Whether a track is fit to race on: the one test for files, drawings and generated circuits."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.drivers.solver import best_line, solve
from bot.game.play import start
from bot.game.rules import MAX_PAR, Rules
from tracks.checks.blockage import blockage
from tracks.geometry import Point
from tracks.route import route
from tracks.trace import Tracing
from tracks.track import Track, TrackError
from words import say

GOOD_PARS = range(20, 51)  # long enough for a contest, and short enough to finish by post


class Proof(NamedTuple):
    track: Track
    par: int  # under the standard rules
    line: tuple[Point, ...]  # the start point, then each landing point
    narrow: tuple[Point, ...]  # a point in each stretch narrower than three squares
    road_left_out: bool = False  # of the picture that it was traced from


def prove(track: Track) -> Proof:
    """Raises `TrackError` if the track cannot be finished, is too long or has a shortcut lap."""
    # Imported late, so that only the process that proves pays for OpenCV.
    from tracks.checks.narrows import narrow
    from tracks.checks.shortcuts import check

    rules = Rules()
    solution = solve(track, rules)
    if solution.par is None or solution.start is None:
        raise _unfinishable(track)
    if solution.par > MAX_PAR:
        raise TrackError(
            say(
                "The track is too long: par is {par}, and the limit is {most}. "
                "Shorten it, or widen its bends.",
                par=solution.par,
                most=MAX_PAR,
            )
        )
    check(track)
    race = start(track, rules, [solution.start])
    landings = (ruling.landing for ruling in best_line(race, race.cars[0], solution))
    return Proof(track, solution.par, (solution.start, *landings), narrow(track))


def _unfinishable(track: Track) -> TrackError:
    if route(track):
        return TrackError(
            say(
                "No car can finish this track without crashing. Leave room to turn after oil, on "
                "hills and at every checkpoint."
            )
        )
    if wall := blockage(track):
        return TrackError(
            say(
                "No car can finish this track: the road is walled off here. Open a way through, "
                "wider than the corner of a square."
            ),
            wall,
        )
    return TrackError(
        say(
            "No car can finish this track. The road must lead from the start, past every "
            "checkpoint, to the finish, and a circuit must loop round an infield."
        ),
        track.front_row[0],
    )


def first_proven(candidates: Iterable[Track]) -> Proof:
    """The first candidate that passes. If none does, the first one's fault is raised."""
    return best_race(candidates, range(MAX_PAR + 1))


def traced_race(tracing: Tracing) -> Proof:
    return best_race(tracing.tracks)._replace(road_left_out=tracing.road_left_out)


def best_race(candidates: Iterable[Track], pars: range = GOOD_PARS) -> Proof:
    """The first candidate that passes with one of `pars`, or else the one that comes nearest.

    If none passes, the first fault is raised.
    """
    proofs, faults = [], []
    try:
        for track in candidates:
            try:
                proofs.append(prove(track))
            except TrackError as fault:
                faults.append(fault)
                continue
            if proofs[-1].par in pars:
                break
    except TrackError as fault:  # making a later candidate failed, but an earlier one may do
        faults.append(fault)
    if not proofs:
        raise faults[0] if faults else TrackError(say("No track came of that. Try another seed."))
    return min(proofs, key=lambda proof: max(pars[0] - proof.par, proof.par - pars[-1]))
