"""The one way to count a vote, and the ballot that knows its message."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.core.deadlines import Job
from bot.core.outages import Outages
from bot.core.refusal import Person
from bot.core.times import DAY

VOTE_LIFE = 2 * DAY
TO_REMOVE = 2  # people who must agree, so that nobody can put their only rival out
REVIEW = Job("ballot", "ballots")  # a ballot whose message may be out of date


class No(Enum):
    VOTE_OVER = auto()


class Voter(NamedTuple):
    user: int
    name: str
    backed_at: int | None = None
    absent: bool = False  # and so counts only by voting, and blocks nothing

    def excused(self, outages: Outages) -> "Voter":
        """With a vote that has not aged while the bot could not be reached."""
        return self._replace(backed_at=self.backed_at and outages.excuse(self.backed_at))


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


def count_votes(
    voters: Sequence[Voter], now: int, *, unanimous: bool = False, least: int = 1
) -> Tally:
    """A majority of those who are present, or all of them, and never fewer than `least`."""
    backers = [v for v in voters if v.backed_at is not None and v.backed_at > now - VOTE_LIFE]
    undecided = [voter for voter in voters if voter not in backers and not voter.absent]
    counted = len(backers) + len(undecided)
    needed = max(least, counted if unanimous else counted // 2 + 1)
    return Tally(backers, undecided, needed - len(backers))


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
