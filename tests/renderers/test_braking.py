import pytest

from bot.game.braking import Braking, braking
from bot.game.race import Car, Race
from bot.game.rules import Rules
from tracks.track import build_track


def brake(row, velocity, others=(), **rules):
    """A car at (1, 1), on the middle of three like rows."""
    track = build_track([row] * 3 + ["#" * len(row), "SF"])
    car = Car((1, 1), velocity)
    return braking(Race(track, Rules(**rules), (car, *others)), car)


@pytest.mark.parametrize(
    ("row", "speed", "xs", "crashes"),
    [
        ("............", 4, (4, 6, 7), False),
        ("............", 1, (), False),
        ("............", 0, (), False),
        ("......#.....", 4, (4, 6), True),
        ("....~.......", 4, (4, 7, 9, 10), False),
        ("..~~~.......", 2, (2, 3, 4, 5), False),
        ("..~#........", 2, (2, 3), True),
        (".R..........", 4, (3, 4), False),
        (".....F#.....", 4, (4, 6), False),
    ],
    ids=["road", "crawl", "rest", "wall", "oil", "slide", "oil to wall", "hill", "finish"],
)
def test_braking_along_a_straight(row, speed, xs, crashes):
    assert brake(row, (speed, 0)) == Braking(tuple((x, 1) for x in xs), crashes)


def test_both_axes_slow_together():
    assert brake("." * 9, (3, -2)).points == ((3, 0), (4, 0))


def test_rivals_are_left_out():
    assert brake("." * 9, (3, 0), [Car((3, 1))], contact="both") == Braking(((3, 1), (4, 1)), False)


@pytest.mark.parametrize("stopping", [False, True])
def test_a_dead_end_is_a_crash_only_for_a_car_that_may_not_stop(stopping):
    car = Car((3, 0), (2, 0))
    race = Race(build_track(["FS..."]), Rules(stopping=stopping), (car,))
    assert braking(race, car) == Braking(((4, 0),), not stopping)
