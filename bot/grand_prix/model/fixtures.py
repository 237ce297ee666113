"""Who is in a series, and what is on its calendar. Entrants are known by their numbers."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.grand_prix.model.scoring import Places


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
    last_driven: int | None = None  # the latest stage in which they set out

    @property
    def gone(self) -> bool:
        return self.entry in (Entry.WITHDRAWN, Entry.DROPPED, Entry.REMOVED)


class Progress(StrEnum):
    WAITING = "waiting"  # for somewhere to race
    RUNNING = "running"
    UNDECIDED = "undecided"  # it was ended with no result: run it again, or void it?
    SCORED = "scored"
    VOID = "void"


@dataclass
class Lineup:
    """One heat of a race, as its series knows it. It is drawn before the heat itself is made."""

    seats: list[int]
    progress: Progress = Progress.WAITING
    heat: int | None = None
    thread: int | None = None  # None for a heat in the series' own channel
    lost_thread: bool = False  # it is running, but its thread has been deleted
    anchors: int = 0  # how many messages have been used up in starting threads for it
    anchor: int | None = None  # the latest of them, until it is deleted
    places: list[int | None] = field(default_factory=list)  # by seat; None if it cannot score
    moves: list[int | None] = field(default_factory=list)  # by seat; None unless it finished
    struck: bool = False  # read with it, and never saved through it

    @property
    def result(self) -> Places:
        return {} if self.struck else dict(zip(self.seats, self.places, strict=False))

    @property
    def needs_place(self) -> bool:
        return self.lost_thread or self.progress is Progress.WAITING

    @property
    def is_over(self) -> bool:
        return self.progress in (Progress.SCORED, Progress.VOID)


@dataclass
class Fixture:
    """One race of the calendar, or one stage."""

    layout: str
    track_name: str
    par: int = 0  # a race's, once it is drawn
    heats: list[Lineup] = field(default_factory=list)  # a race's, the leaders' first
    trial: int | None = None  # a stage's, once it has opened
    places: dict[int, int] = field(default_factory=dict)  # a stage's, once it has closed

    @property
    def result(self) -> Places:
        raced = {driver: place for heat in self.heats for driver, place in heat.result.items()}
        return {**self.places, **raced}

    @property
    def walkovers(self) -> list[int]:
        """Those who came first in a heat of one, in a race that had other heats' results."""
        alone = (heat.seats[0] for heat in self.heats if list(heat.result.values()) == [1])
        return list(alone) if len(self.result) > 1 else []

    @property
    def is_split(self) -> bool:
        return len(self.heats) > 1

    def heat_of(self, driver: int) -> Lineup | None:
        return next((lineup for lineup in self.heats if driver in lineup.seats), None)
