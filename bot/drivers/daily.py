"""The track of the day."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random
from typing import NamedTuple

from bot.drivers.choosing import Aim, best_first
from bot.drivers.measures import Measured
from bot.drivers.proving import Proof, prove
from tracks.generate import Hazards, Kind, Length, Spec, Twist
from tracks.generate.names import name_for
from tracks.library import FIRST, library
from tracks.track import TrackError

# Four weeks, from Monday. A kind falls only on days that it can be made gentle or hard enough for.
ROTA = """
    circuit  fork     speedway  islands   slalom    town      shortcut
    eight    town     speedway  slalom    fork      shortcut  islands
    fork     circuit  islands   eight     shortcut  town      slalom
    islands  eight    slalom    speedway  shortcut  fork      town
"""


class Weekday(NamedTuple):
    aim: Aim
    length: Length
    twist: Twist
    hazards: Hazards  # on about every other track


WEEK = (
    Weekday(Aim(range(14, 23), range(2)), Length.SHORT, Twist.GENTLE, Hazards.NONE),
    Weekday(Aim(range(15, 24), range(1, 3)), Length.SHORT, Twist.TWISTY, Hazards.HILL),
    Weekday(Aim(range(16, 28), range(2, 3)), Length.MEDIUM, Twist.GENTLE, Hazards.OIL),
    Weekday(Aim(range(16, 28), range(3, 4)), Length.MEDIUM, Twist.TWISTY, Hazards.OIL),
    Weekday(Aim(range(17, 29), range(3, 5)), Length.MEDIUM, Twist.WILD, Hazards.HILL),
    Weekday(Aim(range(17, 31), range(3, 7)), Length.LONG, Twist.TWISTY, Hazards.OIL),
    Weekday(Aim(range(18, 31), range(4, 15)), Length.LONG, Twist.WILD, Hazards.OIL),
)


def kind_on(day: date) -> Kind:
    kinds = ROTA.split()
    return Kind(kinds[(day - date.min).days % len(kinds)])  # the first of all dates is a Monday


def candidates_for(seed: int | str, day: date) -> Iterator[Measured]:
    """The best for the day first. No seed that a player can type gives any of them."""
    secret, weekday = f"daily {seed} {day}", WEEK[day.weekday()]
    hazards = Random(secret).choice((Hazards.NONE, weekday.hazards))
    spec = Spec(weekday.length, weekday.twist, hazards)
    return best_first(secret, spec, kind_on(day), weekday.aim)


def daily_track(seed: int | str, day: date) -> Proof:
    """A proven track that suits the day, always the same for a seed and a day."""
    for found in candidates_for(seed, day):
        with suppress(TrackError):
            return prove(replace(found.track, name=name_for(found.track)))._replace(line=found.line)
    return prove(library()[FIRST])
