from datetime import date
from functools import cache

import cv2
import numpy as np
import pytest

from bot.drivers.daily import DAILY_PARS, daily_track
from bot.game.rules import MAX_CARS
from tests.tracks.circuits import windings
from tracks.generate import candidates

WEEK = [  # islands (none in a sprint, two in a figure of eight), oil, hill
    (1, False, False),
    (0, True, False),
    (1, False, True),
    (2, False, False),
    (1, True, False),
    (0, False, True),
    (0, True, True),
]
made = cache(lambda seed, weekday: daily_track(seed, date.fromordinal(1 + weekday)))


def islands(track):
    """The middle of each."""
    walls = (np.asarray(track.road.image()) == 0).astype(np.uint8)
    return (cv2.connectedComponentsWithStats(walls)[3][2:] / track.road.samples - 0.5).tolist()


@pytest.mark.parametrize("seed", ["one secret", 2**80])
@pytest.mark.parametrize("weekday", range(7))
def test_each_day_has_its_own_kind_of_short_track(seed, weekday):
    proof = made(seed, weekday)
    track = proof.track
    assert proof.par in DAILY_PARS and proof.narrow == ()
    assert (len(islands(track)), track.has_oil, track.has_hill) == WEEK[weekday]
    assert len(track.starts) >= MAX_CARS
    assert track.height <= track.width + 1 <= 54
    if weekday == 3:
        assert sorted(windings(track, islands(track))) == [-1, 1]


def test_a_seed_and_a_day_give_one_track():
    assert daily_track("one secret", date.fromordinal(2)) == made("one secret", 1) != made(2**80, 1)


def test_a_seed_of_release_1_0_0_still_gives_its_track():
    track = next(candidates(42))
    assert (track.name, track.digest[:16]) == ("Thunder Otter Run", "c8c22c7f39adc9f7")
