from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from bot.catalogue.model import Recipe
from bot.catalogue.service.work import generate_track
from bot.drivers.choosing import best_first, generated
from bot.drivers.proving import prove
from bot.game.rules import MAX_CARS
from tracks.generate import KINDS, Hazards, Kind, Length, Spec, Twist, designs
from tracks.geometry import plus
from tracks.route import route
from tracks.text import read_track, write_track
from tracks.track import build_track

NEW = [kind for kind in Kind if kind is not Kind.CIRCUIT]
RELEASED = [  # made by release 1.1.0
    (42, "medium", "twisty", "none", "Thunder Otter Run", "c8c22c7f39adc9f7"),
    (1, "short", "gentle", "hill", "Windy Lake Loop", "b6a8c24bce1d136c"),
    (7, "short", "wild", "oil", "Silver Lagoon Park", "8ecf8a6f3ab8efed"),
    (999999999, "long", "wild", "both", "Hidden Comet Park", "a60533af9b0e3b74"),
]


@cache
def chosen(kind):
    return next(best_first(3, Spec(), kind))


@pytest.mark.parametrize(("seed", "length", "twist", "hazards", "name", "digest"), RELEASED)
def test_a_released_seed_keeps_its_track(seed, length, twist, hazards, name, digest):
    track = generate_track(Recipe(seed, Length(length), Twist(twist), Hazards(hazards))).track
    assert (track.name, track.digest[:16]) == (name, digest)


@pytest.mark.parametrize("kind", NEW)
def test_a_kind_is_fit_to_race_and_to_save(kind):
    track = chosen(kind).track
    assert prove(track).narrow == ()
    assert len(track.starts) >= MAX_CARS
    assert read_track(write_track(track)) == track
    if not track.line:
        around = product((-1, 0, 1), repeat=2)
        assert all(plus(*pair) in track.road for pair in product(track.starts, around))


@pytest.mark.parametrize("kind", NEW)
def test_every_length_and_twistiness_fits_a_phone(kind):
    tracks = [next(designs(1, Spec(*it), kind)).track for it in product(Length, Twist)]
    assert all(track.width <= 52 and track.height <= 34 for track in tracks)
    assert len({track.digest for track in tracks}) == 9


@pytest.mark.parametrize("kind", [kind for kind in Kind if KINDS[kind].has_choice])
def test_a_choice_is_between_two_ways_that_are_close(kind):
    found = chosen(kind)
    pars = [way.par for way in found.ways]
    assert len(pars) == 2 and min(pars) == found.par and max(pars) <= found.par + 2
    # With both ways closed there must be no third.
    one, other = found.design.roads
    neither = replace(one, pixels=bytes(map(min, one.pixels, other.pixels)))
    assert route(build_track(found.track.rows, neither)) is None


def test_a_speedway_brakes_from_six():
    speeds = chosen(Kind.SPEEDWAY).speeds
    assert min(speeds[speeds.index(6) :]) <= 3


@pytest.mark.parametrize("hazards", [Hazards.OIL, Hazards.HILL])
def test_a_shortcut_has_the_hazard_asked_for(hazards):
    track = generated(5, Spec(hazards=hazards), Kind.SHORTCUT).track
    assert (track.has_oil, track.has_hill) == (hazards is Hazards.OIL, hazards is Hazards.HILL)
