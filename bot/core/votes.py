"""The one way to count a vote, and the stored ballot that knows its message."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core import deadlines
from bot.core.database import Sql
from bot.core.deadlines import Job
from bot.core.refusal import Gone, No, Person
from bot.core.timer import Timer
from bot.core.times import DAY

VOTE_LIFE = 2 * DAY
REVIEW = Job("ballot", "ballots")  # a ballot whose message may be out of date


class Voter(NamedTuple):
    user: int
    name: str
    backed_at: int | None = None
    absent: bool = False  # and so counts only by voting, and blocks nothing

    def excused(self, timer: Timer) -> "Voter":
        """With a vote that has not aged while the bot could not be reached."""
        return self._replace(backed_at=self.backed_at and timer.excuse(self.backed_at))


@dataclass(frozen=True)
class Tally:
    backers: list[Voter]
    undecided: list[Voter]  # those who are not absent
    missing: int  # how many more it needs

    @property
    def carried(self) -> bool:
        return bool(self.backers) and self.missing <= 0

    @property
    def lapses(self) -> int:
        """When the oldest vote stops counting."""
        return min(backer.backed_at or 0 for backer in self.backers) + VOTE_LIFE


def count_votes(voters: Sequence[Voter], now: int, *, unanimous: bool = False) -> Tally:
    backers = [v for v in voters if v.backed_at is not None and v.backed_at > now - VOTE_LIFE]
    undecided = [voter for voter in voters if voter not in backers and not voter.absent]
    counted = len(backers) + len(undecided)
    return Tally(backers, undecided, (counted if unanimous else counted // 2 + 1) - len(backers))


def decree(by: Person) -> Tally:
    """The count for someone whose word is enough."""
    return Tally([Voter(by.id, by.name)], [], 0)


class Ballot(NamedTuple):
    id: int
    channel: int
    poll: str  # what is voting: a race or a series
    subject: int  # which one
    motion: str
    message: int | None  # None until its send is confirmed
    mark: str  # by which its message is found until then, even once the vote is settled


_BALLOTS = f"SELECT {', '.join(Ballot._fields)} FROM ballots"


async def load(sql: Sql, ballot: int) -> Ballot:
    for row in await sql.run(f"{_BALLOTS} WHERE id = ?", ballot):
        return Ballot(*row)
    raise Gone(No.VOTE_OVER)


async def open_in(sql: Sql, poll: str, subject: int) -> list[Ballot]:
    rows = await sql.run(f"{_BALLOTS} WHERE poll = ? AND subject = ?", poll, subject)
    return [Ballot(*row) for row in rows]


async def save(sql: Sql, server: int, ballot: Ballot) -> Ballot:
    """One with id 0 is new, and comes back with its id."""
    replace = "REPLACE INTO ballots VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
    [(number,)] = await sql.run(replace, ballot.id or None, server, *ballot[1:])
    return ballot._replace(id=number)


async def close(sql: Sql, ballot: Ballot) -> None:
    await sql.write("DELETE FROM ballots WHERE id = ?", ballot.id)
    await deadlines.clear(sql, REVIEW, ballot.id)


async def review(timer: Timer, sql: Sql, poll: str, subject: int) -> None:
    """Have ballots looked at again, since who may vote, or on what, has changed."""
    for ballot in await open_in(sql, poll, subject):
        await timer.put(sql, REVIEW, ballot.id, timer.now())
