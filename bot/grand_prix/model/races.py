"""What a series has when its fixtures are races."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.game.rules import MAX_CARS, Rules
from bot.grand_prix.model.fixtures import Fixture
from bot.grand_prix.model.heats import sizes, total_moves
from bot.grand_prix.model.scoring import (
    Points,
    RaceScoring,
    Standing,
    is_clinched,
    suggested_points,
)


class Phase(StrEnum):
    LOBBY = "lobby"
    RACING = "racing"
    UNDECIDED = "undecided"  # asking about a heat that was ended early, while any others race on
    BETWEEN = "between"  # what comes next has yet to be worked out
    STALLED = "stalled"  # every person in it is sitting out or has withdrawn
    PICKING = "picking"
    INTERVAL = "interval"


@dataclass(frozen=True)
class Unfit:
    """A track that was planned or picked, and had to be replaced."""

    track_name: str
    room: int  # how many cars could finish it under the series' rules


@dataclass
class Overview:
    """The channel's one message about a race that is split into heats."""

    message: int | None = None
    shown: str = ""  # a digest of what it says
    ends: int | None = None  # the time that it gives for the end


@dataclass
class Races:
    format: Literal["races"] = "races"
    phase: Phase = Phase.LOBBY
    heat: int = 0  # the latest in its own channel, which at first is its lobby
    most: int = MAX_CARS  # drivers
    points: Points | None = None  # until the host sets them, or the start does
    drivers_pick: bool = False
    chosen: set[int] = field(default_factory=set)  # the races whose track the host chose
    rules: Rules = field(default_factory=Rules)
    turn_clock: int | None = None
    due: int | None = None  # when this phase's wait is over; set as its notice is sent
    asking: int = 0  # the heat that is undecided, or last was
    picker: int = 0  # the entrant who is picking a track, or who last did
    drawn: int | None = None  # the latest race whose track came by lot, for want of a fit one
    unfit: Unfit | None = None  # the track that it replaced, if there was one
    liveries: dict[int, int] = field(default_factory=dict)  # car numbers, by entrant
    back: list[int] = field(default_factory=list)  # who has rejoined since the clock retired them
    votes: dict[str, dict[int, int]] = field(default_factory=dict)  # motion: entrant: when
    standings_after: int = 0  # how many races the channel has had the standings for
    overview: Overview = field(default_factory=Overview)
    threads_at: int = 0  # when Discord's rate limit will let it open another
    no_threads: bool = False  # Discord refused one, so this race's heats take turns in the channel

    @property
    def in_lobby(self) -> bool:
        return self.phase is Phase.LOBBY

    @property
    def is_racing(self) -> bool:
        return self.phase in (Phase.RACING, Phase.UNDECIDED)

    def points_for(self, drivers: int) -> Points:
        return self.points or suggested_points(sizes(drivers)[0])

    def scoring(self, length: int) -> RaceScoring:
        return RaceScoring(self.points_for(0), length)

    def tie_break(self, fixtures: Sequence[Fixture], driver: int) -> int | None:
        """Drivers in different heats never met, so their moves are compared."""
        return total_moves(fixtures, driver) if any(it.is_split for it in fixtures) else None

    def is_settled(self, table: Sequence[Standing], left: int) -> bool:
        return not left or is_clinched(table, left, self.points_for(0)[0])

    def livery_of(self, entrant: int) -> int | None:
        """Their car's number. At first that is their seat's, and a late entrant has none."""
        return self.liveries.get(entrant, entrant + 1 if entrant < MAX_CARS else None)

    def hand_out_liveries(
        self, seats: Sequence[int], raced_last: Collection[int], entrants: int
    ) -> None:
        """Everyone in a heat keeps their number, unless another there has a better claim to it."""
        held = [self.livery_of(entrant) for entrant in range(entrants)]
        # The rarest numbers go first, so that those who come back may find theirs free.
        free = sorted(range(1, MAX_CARS + 1), key=held.count)
        without = []
        for driver in sorted(seats, key=lambda driver: (driver not in raced_last, driver)):
            if (own := held[driver]) and own in free:
                free.remove(own)
                self.liveries[driver] = own
            else:
                without.append(driver)
        self.liveries |= zip(without, free, strict=False)
