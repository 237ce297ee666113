"""A series: a Grand Prix as it is held in a channel, with its entrants and calendar."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.core.deadlines import Job
from bot.game.rules import MAX_CARS, Rules
from bot.grand_prix.model.scoring import (
    CLASSIC,
    MIN_RACES,
    Places,
    Points,
    RaceScoring,
    Scoring,
    StageScoring,
    Standing,
    champions,
    is_clinched,
    standings,
)
from bot.grand_prix.model.season import Season

STEWARD = Job("series", "series")  # a series that has something to post or to do
POLL = "series"  # what its ballots are filed under


class Phase(StrEnum):
    RACING = "racing"  # the first race's lobby included
    UNDECIDED = "undecided"  # a race was ended early: run it again, or void it?
    BETWEEN = "between"  # what comes next has yet to be worked out
    STALLED = "stalled"  # every person in it is sitting out or has withdrawn
    PICKING = "picking"
    INTERVAL = "interval"
    FINAL = "final"  # the last standings, before the podium
    OPEN = "open"  # a season's, while a trial can be driven
    SCORED = "scored"  # and once it has closed, until its results are posted
    FINISHED = "finished"
    ENDED = "ended"  # stopped early, with no champion
    FORGOTTEN = "forgotten"  # nobody is left to race, or nowhere to race in


class Entry(StrEnum):
    RACING = "racing"
    ORGANISING = "organising"  # started a season, and has not driven in it
    SITTING_OUT = "sitting out"  # retired by the clock
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"  # by a vote, for holding things up
    REMOVED = "removed"  # by a moderator, and so takes no title and cannot rejoin


@dataclass
class Entrant:
    number: int
    user: int | None  # None for a computer, and for someone who erased their data
    name: str
    level: str | None = None  # a computer's
    entry: Entry = Entry.RACING
    last_driven: int | None = None  # the latest of a season's fixtures in which they set out

    @property
    def gone(self) -> bool:
        return self.entry in (Entry.WITHDRAWN, Entry.DROPPED, Entry.REMOVED)


@dataclass
class Fixture:
    """One race of the calendar, or one trial of a season's."""

    layout: str
    track_name: str
    heat: int | None = None
    seats: list[int] = field(default_factory=list)  # entrants' numbers
    places: list[int | None] = field(default_factory=list)  # by seat, once there is a result
    struck: bool = False  # read with it, and never saved through it
    trial: int | None = None

    @property
    def result(self) -> Places:
        return {} if self.struck else dict(zip(self.seats, self.places, strict=False))


@dataclass(frozen=True)
class Unfit:
    """A track that was planned or picked, and had to be replaced."""

    track_name: str
    room: int  # how many cars could finish it under the series' rules


@dataclass
class Series:
    id: int
    server: int
    channel: int
    seed: int
    since: int  # when this phase began
    heat: int = 0  # the latest
    season: Season | None = None  # if its fixtures are trials
    phase: Phase = Phase.RACING
    races: int = MIN_RACES  # how many fixtures
    points: Points = CLASSIC
    drivers_pick: bool = False
    rules: Rules = field(default_factory=Rules)
    turn_clock: int | None = None
    run: int = 0  # how many races are behind it, void ones included
    picker: int = 0  # the entrant who is picking a track, or who last did
    drawn: int | None = None  # the latest race whose track came by lot, for want of a fit one
    unfit: Unfit | None = None  # the track that it replaced, if there was one
    # Each entrant's car number. Until race 2 this is empty, and cars go by the first race's seats.
    liveries: dict[int, int] = field(default_factory=dict)
    retitled: bool = False  # whether the champion has changed since the podium
    chosen: set[int] = field(default_factory=set)  # the races whose track the host chose
    back: list[int] = field(default_factory=list)  # who has rejoined during this race
    votes: dict[str, dict[int, int]] = field(default_factory=dict)  # motion: entrant: when
    # Each phase that the channel must hear of has a notice, and they are numbered.
    notice: int = 0
    table_notice: int = 0  # the latest that carries the standings
    posted: int = 0
    message: int | None = None  # the latest posted
    due: int | None = None  # when this phase's wait is over; set as its notice is sent
    entrants: list[Entrant] = field(default_factory=list)  # by number, from 0
    calendar: list[Fixture] = field(default_factory=list)  # as far as it is known
    in_lobby: bool = False  # read with it, and never saved through it

    @property
    def live(self) -> bool:
        return self.phase not in (Phase.FINISHED, Phase.ENDED, Phase.FORGOTTEN)

    @property
    def the_season(self) -> Season:
        assert self.season
        return self.season

    @property
    def open_trial(self) -> int:
        trial = self.calendar[self.run].trial
        assert trial
        return trial

    @property
    def scoring(self) -> Scoring:
        return StageScoring(self.races) if self.season else RaceScoring(self.points)

    @property
    def starters(self) -> list[Entrant]:
        """Who is in the next race."""
        return [entrant for entrant in self.entrants if entrant.entry is Entry.RACING]

    @property
    def humans(self) -> list[Entrant]:
        """The people who are racing or, failing any, those who are sitting out."""
        left = [entrant for entrant in self.entrants if entrant.user and not entrant.gone]
        return [entrant for entrant in left if entrant.entry is Entry.RACING] or left

    @property
    def voters(self) -> list[Entrant]:
        """The people still entered who have started a race or, failing any, those who could."""
        left = [entrant for entrant in self.entrants if entrant.user and not entrant.gone]
        started = {number for fixture in self.calendar for number in fixture.seats}
        return [entrant for entrant in left if entrant.number in started] or left or self.may_return

    @property
    def may_return(self) -> list[Entrant]:
        return [e for e in self.entrants if e.user and e.entry is not Entry.REMOVED]

    @property
    def results(self) -> list[Places]:
        return [fixture.result for fixture in self.calendar[: self.run]]

    @property
    def table(self) -> list[Standing]:
        """Those who were removed keep their points, but come last and have no place."""
        removed = {entrant.number for entrant in self.entrants if entrant.entry is Entry.REMOVED}
        return standings(self.results, self.scoring, unplaced=removed)

    @property
    def leaders(self) -> list[Entrant]:
        """Who would have the title if it were settled now."""
        return [self.entrants[number] for number in champions(self.table)]

    @property
    def champions(self) -> list[Entrant]:
        return self.leaders if self.phase is Phase.FINISHED else []

    def livery_of(self, entrant: int) -> int | None:
        """Their car's number. Someone who joined late has none until they start."""
        return self.liveries.get(entrant, entrant + 1 if entrant < MAX_CARS else None)

    def hand_out_liveries(self) -> None:
        """Everyone keeps their number, unless it was given to another while they were gone."""
        raced_last = self.calendar[self.run - 1].seats if self.run else []
        held = [self.livery_of(entrant.number) for entrant in self.entrants]
        # Numbers that nobody has held go first, so that those who come back may find theirs free.
        free = sorted(range(1, MAX_CARS + 1), key=held.count)
        starters = [entrant.number for entrant in self.starters]
        without = []
        for starter in sorted(starters, key=lambda starter: starter not in raced_last):
            if (own := held[starter]) and own in free:
                free.remove(own)
                self.liveries[starter] = own
            else:
                without.append(starter)
        self.liveries |= zip(sorted(without), free, strict=False)

    def entrant_of(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == user), None)

    @property
    def is_settled(self) -> bool:
        """Whether the table as it is would decide the title, if no more fixtures were run."""
        if self.season:
            return any(self.results)
        left = self.races - self.run
        return not left or is_clinched(self.table, left, self.points[0])

    def score_race(self, places: list[int | None]) -> None:
        self.calendar[self.run].places = places
        self.run += 1

    def wind_up(self, otherwise: Phase, now: int) -> None:
        """Run no more fixtures."""
        self.enter(Phase.FINISHED if self.is_settled else otherwise, now)

    def enter(self, phase: Phase, now: int, *, table: bool = False) -> None:
        """Move to a phase. With `table`, the next notice carries the standings."""
        self.phase, self.since, self.due = phase, now, None
        if table:
            self.table_notice = self.notice + 1
        if phase not in (Phase.RACING, Phase.BETWEEN):
            self.notice += 1


class SeriesMotion(StrEnum):
    END = "end"
    REMOVE = "remove"  # its subject is an entrant's number
    RERUN = "rerun"  # its subject is the heat that was ended early
    VOID = "void"  # and so is this one's
