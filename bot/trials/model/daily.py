"""What a server's dailies add up to, and when they are announced."""

from typing import NamedTuple

from bot.core.deadlines import Job
from bot.game.medals import Medal

TURN = Job("daily-turn", "bulletins")
BULLETIN = Job("daily-post", "bulletins")

POINTS = {Medal.DIAMOND: 5, Medal.GOLD: 4, Medal.SILVER: 3, Medal.BRONZE: 2}
POINTS_FOR_FINISHING = 1


class Bulletin(NamedTuple):
    """A server's daily post."""

    id: int
    server: int
    posted: int  # the last day that it announced
    wanted: int  # the last day on which someone drove, or its channel was chosen


class Streak(NamedTuple):
    days: int
    best: int


class MonthLine(NamedTuple):
    place: int
    user: int
    name: str
    points: int
    days: int
