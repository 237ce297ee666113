from datetime import date, timedelta

import pytest

from bot.core.outages import Outages
from bot.servers.model import Day
from bot.trials.model.daily import streak
from tests.support import trials
from tests.support.world import DAY, HOUR, said


def streak_of(days, *outages):
    """From a letter for each day up to today: x for driven, and a dot for missed."""
    known = Outages()
    for begins, ends in outages:
        known.note(begins * DAY, ends * DAY)
    every = [Day(n, (n + 1) * DAY, date.min + timedelta(n)) for n in range(len(days))]
    return streak([day for day in every if days[day.number] == "x"], every[-1], known)


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        (".", (0, 0)),
        ("xxx.", (3, 3)),
        ("xxx..", (3, 3)),
        ("xxx...", (0, 3)),
        ("xx.xx", (4, 4)),
        ("xx..x", (1, 2)),
        ("x.xxxxx.x", (1, 6)),
        ("x.xxxxxx.x", (8, 8)),
        ("xxx..x.x", (2, 3)),
    ],
)
def test_a_streak_forgives_one_missed_day_in_any_seven(days, expected):
    assert streak_of(days)[:2] == expected


def test_a_streak_says_when_it_will_forgive_again():
    assert streak_of("x.x").forgives_from == date.min + timedelta(8)
    assert streak_of("x.xxxxx").forgives_from and not streak_of("x.xxxxxx").forgives_from
    assert not streak_of("xx").forgives_from and not streak_of("x..x").forgives_from


def test_a_day_mostly_lost_to_an_outage_is_not_missed():
    assert streak_of("x...x", (1.4, 2.6))[:2] == (2, 2)
    assert streak_of("x...x", (1.6, 2.6))[:2] == (1, 1)
    assert streak_of("x.x.x", (1, 1.3), (1.6, 1.9))[:2] == (3, 3)


async def test_an_outage_ends_no_streak_however_many_restarts_follow(world, short_dailies):
    await trials.drive_unseen(world, world.ann, await trials.daily(world, world.ann))
    await world.wait(DAY + 3 * HOUR)
    await world.restart(down_for=3 * DAY)
    await world.restart(down_for=HOUR)
    assert "streak: **1 day**" in await said(world, world.ann, "profile")
    await world.wait(2 * DAY)
    assert "streak: **0 days**" in await said(world, world.ann, "profile")
