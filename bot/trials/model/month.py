"""A month of dailies, which is a server's championship. A month is known by its first day."""

from datetime import date, timedelta
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.game.medals import Medal

MONTH_END = Job("month-end", "months")
PODIUM = Job("month-podium", "months")

POINTS = {Medal.DIAMOND: 5, Medal.GOLD: 4, Medal.SILVER: 3, Medal.BRONZE: 2}
POINTS_FOR_FINISHING = 1


class Month(NamedTuple):
    id: int
    server: int
    first: date
    closed: bool
    amendments: int  # how often a strike has changed its champions


class MonthLine(NamedTuple):
    place: int
    run: int  # their first of the month
    user: int | None  # None once they have erased their data
    name: str
    points: int
    days: int
    over_par: int  # moves, which rank those who are level on points


class MonthTitle(NamedTuple):
    month: date
    champions: list[tuple[int | None, str]]  # ids and names


def champions_of(table: list[MonthLine]) -> list[MonthLine]:
    """Level leaders share the title, and there is none without a rival."""
    return [line for line in table if line.place == 1] if len(table) > 1 else []


def month_containing(day: date) -> date:
    return day.replace(day=1)


def month_before(month: date) -> date:
    return month_containing(month - timedelta(1))


def month_after(month: date) -> date:
    return month_containing(month + timedelta(31))
