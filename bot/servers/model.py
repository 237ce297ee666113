"""What servers and players can choose."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.core.times import DAY
from bot.game.rules import Preset

ONE_DAY = timedelta(days=1)


class Notify(StrEnum):
    MENTION = "mention"
    DM = "dm"
    SILENCE = "silence"


class Controls(StrEnum):
    BOTH = "both"
    BUTTONS = "buttons"
    REACTIONS = "reactions"


class No(Enum):
    BARRED = auto()


class Day(NamedTuple):
    """One of a server's days. Their numbers have no gaps, whatever hours it has chosen."""

    number: int
    ends: int
    date: date  # by the server's own calendar; always later than that of the day before


def local_date(zone: str, time: int) -> date:
    return datetime.fromtimestamp(time, ZoneInfo(zone)).date()


def hour_on(zone: str, hour: int, day: date) -> int:
    """When clocks there show that hour. One that summer time skips comes an hour later."""
    return int(datetime(day.year, day.month, day.day, hour, tzinfo=ZoneInfo(zone)).timestamp())


def next_hour(zone: str, hour: int, after: int) -> int:
    """The first time after `after` at which clocks there show that hour."""
    return hour_on(zone, hour, _next_date(zone, hour, after))


def _next_date(zone: str, hour: int, after: int) -> date:
    day = local_date(zone, after) - ONE_DAY
    while hour_on(zone, hour, day) <= after:
        day += ONE_DAY
    return day


@dataclass(frozen=True)
class ServerSettings:
    preset: Preset | None = None  # until someone chooses one
    controls: Controls = Controls.BOTH
    track_role: int | None = None
    daily_channel: int | None = None
    daily_hour: int = 0
    zone: str = "UTC"  # its name in the time zone database
    # The day on which the hour or the zone was last changed.
    changed_on: Day = Day(0, DAY, date(1970, 1, 1))  # noqa: RUF009 - a tuple

    def next_hour(self, after: int) -> int:
        """The first time after `after` at which it is the daily hour."""
        return next_hour(self.zone, self.daily_hour, after)

    def day_at(self, now: int) -> Day:
        """A change leaves its day as it was, and stretches the next over a whole later date.

        So no change makes a short day, or two days with one date.
        """
        old, zone, hour = self.changed_on, self.zone, self.daily_hour
        if now < old.ends:
            return old
        first = max(old.date + ONE_DAY, _next_date(zone, hour, old.ends - 1))
        today = max(first, _next_date(zone, hour, now) - ONE_DAY)
        number = old.number + 1 + (today - first).days
        return Day(number, hour_on(zone, hour, today + ONE_DAY), today)

    def changed(self, now: int, **changes: Any) -> "ServerSettings":
        after = replace(self, **changes)
        if (after.daily_hour, after.zone) == (self.daily_hour, self.zone):
            return after
        return replace(after, changed_on=self.day_at(now))


@dataclass(frozen=True)
class PlayerSettings:
    notify: Notify = Notify.MENTION
    away_until: int = 0
    planners_passed: int = 0  # times running that it was opened for them, to no effect
