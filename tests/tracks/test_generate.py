from functools import cache
from itertools import combinations

import numpy as np
import pytest

from bot.drivers.solver import solve
from bot.game.rules import MAX_CARS, Rules
from tracks.checks.narrows import narrow
from tracks.checks.shortcuts import check
from tracks.generate import Hazards, Kind, Length, Spec, Twist, designs
from tracks.text import read_track, write_track

PARS = {Length.SHORT: range(15, 24), Length.MEDIUM: range(22, 33), Length.LONG: range(32, 46)}
CASES = [
    (0, Length.SHORT, Twist.WILD, Hazards.BOTH),
    (1, Length.SHORT, Twist.GENTLE, Hazards.HILL),
    (7, Length.MEDIUM, Twist.TWISTY, Hazards.NONE),
    (8, Length.MEDIUM, Twist.TWISTY, Hazards.OIL),
    (-7, Length.MEDIUM, Twist.TWISTY, Hazards.NONE),
    (2**64, Length.LONG, Twist.GENTLE, Hazards.NONE),
    (3, Length.LONG, Twist.WILD, Hazards.NONE),
]


def candidates(seed, *spec):
    return (design.track for design in designs(seed, Spec(*spec), Kind.CIRCUIT))


@cache
def first(*choices):
    return next(candidates(*choices))


@pytest.mark.parametrize(("seed", "length", "twist", "hazards"), CASES)
def test_the_first_candidate_is_the_circuit_asked_for(seed, length, twist, hazards):
    track = first(seed, length, twist, hazards)
    check(track)
    assert narrow(track) == ()
    assert solve(track, Rules()).par in PARS[length]
    assert track.has_oil == (hazards in (Hazards.OIL, Hazards.BOTH))
    assert track.has_hill == (hazards in (Hazards.HILL, Hazards.BOTH))
    assert len(track.starts) >= MAX_CARS
    assert track.height < track.width <= 64
    assert read_track(write_track(track)) == track


def test_a_seed_gives_the_same_track_again_and_then_another_to_fall_back_on():
    again = candidates(7)
    assert next(again) == first(*CASES[2])
    assert next(again).road != first(*CASES[2]).road


def test_hazards_leave_the_shape_and_name_alone():
    plain, oily = next(candidates(8)), first(*CASES[3])
    assert (plain.name, plain.road) == (oily.name, oily.road)


def test_seeds_give_different_shapes_and_names():
    for one, other in combinations([first(*case) for case in CASES[2:5]], 2):
        a, b = (np.asarray(track.road.image().resize((48, 32))) > 127 for track in (one, other))
        assert (a & b).sum() / (a | b).sum() < 0.8
        assert one.name != other.name
