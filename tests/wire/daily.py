"""The audit of a server's daily post."""

import re
from collections import Counter

from bot.core.outages import Outages
from bot.core.times import DAY
from bot.servers.model import ServerSettings
from bot.trials.model.trial import GRACE
from bot.trials.service.bulletins import QUIET_DAYS, SPREAD
from tests.wire.facts import look_up
from tests.wire.standin import until

_RUN_UNDER_WAY = """SELECT 1 FROM runs JOIN trials ON trials.id = trial
    WHERE trials.server = ? AND purpose = 'daily' AND closes = ? AND NOT (final OR over)"""


class DailyPosts:
    def __init__(self, bot, channel):
        self.bot, self.discord, self.channel = bot, bot.discord, channel
        self.counts, self.latest = Counter(), None
        self._posted = Counter()  # by day
        self.discord.watchers.append(self._watch)

    async def switch_on(self, admin):
        channel = self.channel
        asked = self.discord.command(admin, channel, "settings server", daily_channel=channel)
        await until(lambda: asked.replies, "the settings")
        self._first_day = self._today.number

    @property
    def _today(self):
        return ServerSettings().day_at(int(self.discord.clock.now()))

    @property
    def is_awaited(self):
        return self._today.number > self._first_day and self._today.number not in self._posted

    @property
    def may_fall_silent(self):
        """Whether someone must drive the daily before more days pass, or no post will be owed."""
        [(driven,)] = look_up(self.bot, "SELECT wanted FROM bulletins")
        return self._today.number + 3 > driven + QUIET_DAYS

    def _watch(self, message, new):
        if new and (day := re.fullmatch(r"daily:\d+\.(\d+)", message.control("daily:") or "")):
            self._posted[int(day[1])] += 1
            self.latest = message

    async def channels(self, sql):
        """The post has its own time after the hour, and waits for yesterday's last runs."""
        now, hour, outages = self.discord.clock.now(), self._today.ends - DAY, Outages()
        await outages.load(sql, now)
        waits = look_up(self.bot, _RUN_UNDER_WAY, self.channel.server, hour)
        is_due = now > max(hour + SPREAD, outages.excuse(hour) if waits else 0) + GRACE
        return [f"day {self._today.number} has had no daily post"] * (is_due and self.is_awaited)

    async def history(self, _sql):
        self.counts["daily posts"] = self._posted.total()
        return [f"day {day} has had {n} daily posts" for day, n in self._posted.items() if n > 1]
