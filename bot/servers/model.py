"""What servers and players can choose."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.core.times import DAY, HOUR
from bot.game.rules import Preset


class Notify(StrEnum):
    MENTION = "mention"
    DM = "dm"
    SILENCE = "silence"


class Controls(StrEnum):
    BOTH = "both"
    BUTTONS = "buttons"
    REACTIONS = "reactions"


class Day(NamedTuple):
    """One of a server's days. Their numbers have no gaps, whatever hours it has chosen."""

    number: int
    ends: int


@dataclass(frozen=True)
class ServerSettings:
    preset: Preset = Preset.STANDARD
    controls: Controls = Controls.BOTH
    track_role: int | None = None
    daily_channel: int | None = None
    daily_hour: int = 0  # in UTC
    hour_chosen_on: Day = Day(0, DAY)  # noqa: RUF009 - a tuple

    def next_hour(self, after: int) -> int:
        """The first time after `after` at which it is the daily hour."""
        return after + DAY - (after - self.daily_hour * HOUR) % DAY

    def day_at(self, now: int) -> Day:
        """A new hour leaves its day as it was, and stretches the next to reach it.

        No day is ever short, so nobody who drives every day can miss one.
        """
        chosen_on = self.hour_chosen_on
        if now < chosen_on.ends:
            return chosen_on
        first_turn = self.next_hour(chosen_on.ends + DAY - 1)
        ends = max(first_turn, self.next_hour(now))
        return Day(chosen_on.number + 1 + (ends - first_turn) // DAY, ends)


@dataclass(frozen=True)
class PlayerSettings:
    notify: Notify = Notify.MENTION
    away_until: int = 0
    planners_passed: int = 0  # times running that it was opened for them, to no effect
