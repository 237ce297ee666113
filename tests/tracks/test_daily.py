from datetime import date, timedelta
from functools import cache
from itertools import pairwise

from bot.drivers.daily import candidates_for, daily_track, kind_on
from bot.drivers.short_sighted import short_sighted_moves
from bot.drivers.solver import solve
from bot.game.rules import Rules
from tracks.generate import KINDS, Kind
from tracks.text import read_track

MONDAY = date(2027, 1, 11)


@cache
def chosen(days_on):
    return next(candidates_for("one secret", MONDAY + timedelta(days_on)))


def test_the_kinds_take_turns_and_half_of_the_days_have_a_choice():
    kinds = [kind_on(MONDAY + timedelta(day)) for day in range(364)]
    assert set(kinds) == set(Kind)
    assert all(today != tomorrow for today, tomorrow in pairwise(kinds))
    assert all(len(set(kinds[weekday::7])) >= 3 for weekday in range(7))
    assert sum(KINDS[kind].has_choice for kind in kinds) >= 364 / 2


def test_the_week_climbs():
    week = [chosen(day) for day in range(7)]
    losses = [found.loss for found in week]
    assert losses[0] <= 1 and losses[6] >= 3
    assert losses[0] < losses[3] < losses[6]
    assert all(14 <= found.par <= 30 and abs(found.gap) <= 2 for found in week)


def test_a_seed_and_a_day_give_one_track():
    track = daily_track("one secret", MONDAY).track
    assert track.digest == chosen(0).track.digest
    assert track.digest != daily_track("another", MONDAY).track.digest


def test_the_short_sighted_driver_loses_nothing_on_a_straight_and_much_to_oil():
    def loss(*rows):
        track = read_track("\n".join(rows))
        solution = solve(track, Rules())
        return short_sighted_moves(track, solution) - solution.par

    assert loss("S" + "." * 30 + "F") == 0
    # Only a car that first turns back for a run-up can cross the oil at any speed.
    assert loss("." * 7 + "#" * 31, "......S" + "~" * 30 + "F") > 10
