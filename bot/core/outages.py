"""The one record of when nobody could reach the bot. Every clock reads it."""

from typing import NamedTuple

from bot.core.database import Database, Sql
from bot.core.times import HOUR

# Long ones are kept for good, since they decide whether a streak of long ago was broken.
LONG, SHORT_ONES_KEPT = HOUR, 256


class Outage(NamedTuple):
    begins: int
    ends: int


class Outages:
    def __init__(self) -> None:
        self._known: list[Outage] = []  # in order, and never overlapping

    @property
    def last_ended(self) -> int:
        return self._known[-1].ends if self._known else 0

    def lost(self, since: int, until: int) -> int:
        """How many of the seconds between two moments were lost."""
        return sum(max(0, min(ends, until) - max(begins, since)) for begins, ends in self._known)

    def excuse(self, moment: int) -> int:
        """A past moment, moved on by the time lost since, so that it adds nothing to its age."""
        return moment + self.lost(moment, self.last_ended)

    def note(self, begins: int, ends: int) -> None:
        while self._known and self.last_ended > min(begins, ends):  # the clock was set back
            begins = min(begins, self._known.pop().begins)
        self._known.append(Outage(min(begins, ends), ends))
        short = [outage for outage in self._known if outage.ends - outage.begins < LONG]
        if len(short) > SHORT_ONES_KEPT:
            self._known.remove(short[0])

    async def save(self, database: Database, last_up: int) -> None:
        """Should the process end now, the next one counts an outage from `last_up`."""
        async with database.transaction(synced=False) as transaction:
            await transaction.write("DELETE FROM outages")
            rows = [*self._known, (last_up, None)]
            await transaction.write_many("INSERT INTO outages VALUES (?, ?)", rows)

    async def load(self, sql: Sql, now: int) -> int | None:
        """Returns when the last process was last known to be up."""
        last_up = None
        for begins, ends in await sql.run("SELECT * FROM outages ORDER BY begins"):
            if ends is None:
                last_up = begins
            elif ends <= now:  # or else the clock has been set back since
                self.note(begins, ends)
        return last_up
