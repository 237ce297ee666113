"""A series: a Grand Prix as it is held in a channel. This is what both of its formats share."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Generic, TypeGuard, TypeVar

from bot.core.deadlines import Job
from bot.grand_prix.model.fixtures import Entrant, Entry, Fixture
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.scoring import MIN_RACES, Places, Standing, champions, standings
from bot.grand_prix.model.season import Season

CARRY_ON = Job("series", "series")  # a series that has something to post or to do
POLL = "series"  # what its ballots are filed under

State = Races | Season
S_co = TypeVar("S_co", bound=State, covariant=True)
S = TypeVar("S", bound=State)


class Status(StrEnum):
    LIVE = "live"
    FINISHED = "finished"
    ENDED = "ended"  # stopped early, with no champion
    FORGOTTEN = "forgotten"  # nobody is left to race, or nowhere to race in


class SeriesMotion(StrEnum):
    END = "end"
    REMOVE = "remove"  # its subject is an entrant's number
    RERUN = "rerun"  # its subject is the heat that was ended early
    VOID = "void"  # and so is this one's


@dataclass
class Series(Generic[S_co]):
    id: int
    server: int
    channel: int
    state: S_co  # its format's own
    seed: int
    since: int  # when it last had news
    length: int = MIN_RACES  # in fixtures
    done: int = 0  # how many are behind it, void ones included
    status: Status = Status.LIVE
    retitled: bool = False  # whether the champion has changed since the podium
    notice: int = 0  # each piece of news for the channel has a number, and this is the latest
    posted: int = 0  # the latest that the channel has had
    cleared: int = 0  # the latest whose message, if it was only for the moment, has been deleted
    entrants: list[Entrant] = field(default_factory=list)  # by number, from 0
    calendar: list[Fixture] = field(default_factory=list)  # as far as it is known

    @property
    def live(self) -> bool:
        return self.status is Status.LIVE

    @property
    def owes_notice(self) -> bool:
        return self.posted < self.notice

    @property
    def fixture(self) -> Fixture:
        """The one that is under way, or is next."""
        return self.calendar[self.done]

    @property
    def latest_fixtures(self) -> list[Fixture]:
        """The last that is done, and the one after it."""
        return self.calendar[max(self.done - 1, 0) : self.done + 1]

    @property
    def on_last_fixture(self) -> bool:
        return self.done + 1 == self.length

    @property
    def has_heats(self) -> bool:
        """Whether any race so far has been split."""
        return any(fixture.is_split for fixture in self.calendar)

    @property
    def starters(self) -> list[Entrant]:
        """Who is in the next fixture."""
        return [entrant for entrant in self.entrants if entrant.entry is Entry.RACING]

    @property
    def may_return(self) -> list[Entrant]:
        return [e for e in self.entrants if e.user and e.entry is not Entry.REMOVED]

    @property
    def results(self) -> list[Places]:
        return [fixture.result for fixture in self.calendar[: self.done]]

    @property
    def table(self) -> list[Standing]:
        """Those who were removed keep their points, but come last and have no place."""
        removed = {entrant.number for entrant in self.entrants if entrant.entry is Entry.REMOVED}
        moves = partial(self.state.tie_break, self.calendar[: self.done])
        alone = [driver for fixture in self.calendar[: self.done] for driver in fixture.walkovers]
        return standings(self.results, self.state.scoring(self.length), removed, moves, alone)

    @property
    def leaders(self) -> list[Entrant]:
        """Who would have the title if it were settled now."""
        return [self.entrants[number] for number in champions(self.table)]

    @property
    def champions(self) -> list[Entrant]:
        return self.leaders if self.status is Status.FINISHED else []

    @property
    def is_settled(self) -> bool:
        """Whether the table as it is would decide the title, if no more fixtures were run."""
        return self.state.is_settled(self.table, self.length - self.done)

    def entrant_of(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == user), None)

    def owe_notice(self, now: int) -> None:
        self.notice, self.since = self.notice + 1, now

    def wind_up(self, otherwise: Status, now: int) -> None:
        """Run no more fixtures."""
        self.status = Status.FINISHED if self.is_settled else otherwise
        self.owe_notice(now)


AnySeries = Series[State]


def is_of(series: AnySeries | None, state: type[S]) -> TypeGuard[Series[S]]:
    """For a format's own code, to know its own series."""
    return series is not None and isinstance(series.state, state)
