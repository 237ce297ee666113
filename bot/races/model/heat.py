"""A heat: one race as it is held in a channel, with its lobby, drivers and clocks."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.ballots.model import TO_REMOVE
from bot.core.deadlines import Job
from bot.core.timer import Timer
from bot.core.times import DAY, HOUR, MINUTE
from bot.game.play import Played
from bot.game.race import Car, Event, Hand, Pick, Race, Status
from bot.game.rules import MAX_CARS, Rules
from bot.servers.model import Controls
from renderers.palette import Livery
from tracks.geometry import Point
from tracks.track import Track

CLOCKS = Job("race", "heats")  # a heat's next ping, reminder, timeout or expiry
BOARD = Job("board", "heats", keeps_backing_off=True)  # a heat whose channel is not up to date
SWEEP = Job("sweep", "heats")  # a heat that may have left an old message in its channel
NOTICE = Job("nudge", "heats")  # a heat with someone to tell of its lobby, or to forget
REPLAY = Job("replay", "heats")  # a finished heat whose GIF is still to be posted

WATCHING = 3 * MINUTE  # how long after a press a driver is taken to be looking
QUIET_FOR = DAY  # how long after an invitation that was not taken up a server sends no other

POLL = "race"  # what its ballots are filed under

# A driver is absent after so long unseen: if a turn has run out on them, or if none ever will.
ABSENT_AFTER_TIMEOUT, ABSENT_WITH_NO_CLOCK = 10 * MINUTE, 2 * DAY


class Phase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    ENDED = "ended"  # stopped early, with no result
    FORGOTTEN = "forgotten"  # left alone for too long, with no result
    HANDED_OVER = "handed_over"  # a lobby whose series has seated its drivers in heats of its own


class PingKind(StrEnum):
    """Why a driver is being pinged."""

    TURN = "turn"
    REMINDER = "reminder"
    AFRESH = "afresh"  # their clock has started again
    AGAIN = "again"  # someone deleted the first ping


class Exit(StrEnum):
    """Why a car was retired, where that was not its driver's doing."""

    REMOVED = "removed"
    STOPPED = "stopped"  # in a race that release 1.1 ended after a finish


class News(StrEnum):
    """Why someone is being told of a lobby."""

    INVITED = "invited"
    JOINED = "joined"  # to its host: someone else has
    CHANGED = "changed"  # to those who have joined: its track, rules or clock have


@dataclass(frozen=True)
class Notice:
    """News of a lobby, for one person."""

    user: int
    news: News
    at: int
    due: int | None  # None once it has been dealt with


@dataclass
class Turn:
    """A move that a person is being waited on for."""

    round: int
    revision: int  # the first to show this turn
    ping_at: int | None
    remind_at: int | None
    deadline: int | None
    ping_kind: PingKind = PingKind.TURN
    pinged: int = 0  # the revision that brought its latest ping
    expired: bool = False


@dataclass(frozen=True)
class Step:
    """One queued move, and the car as the plan expects it before and after."""

    pick: Pick
    before: Car
    after: Car

    def starts_from(self, car: Car) -> bool:
        return (car.position, car.velocity) == (self.before.position, self.before.velocity)


@dataclass(frozen=True)
class Vote:
    at: int
    days: int  # of a pause


@dataclass
class Seat:
    user: int | None  # None for a computer, and for someone who erased their data
    name: str  # empty for someone who erased their data
    level: str | None = None  # a computer's
    host: bool = False
    newcomer: bool = False
    start: Point | None = None  # chosen in the lobby
    seen_at: int = 0  # when they last pressed anything here
    turn: Turn | None = None
    needs_plan: bool = False  # the race started, or their plan ran low, while they were not looking
    pinged_ahead: int = 0  # the revision that pinged them to plan, before their turn has come
    has_driven: bool = False  # whether any move so far was their own
    timeouts: int = 0  # how many turns in a row have run out of time
    plan: list[Step] = field(default_factory=list)
    plan_dropped: str | None = None  # why, until the car next moves
    votes: dict[str, Vote] = field(default_factory=dict)  # by motion
    livery: int | None = None  # the car's number, where that is not the seat's
    exit: Exit | None = None
    way_home: list[Pick] = field(default_factory=list)  # driven for fun, once the race was over
    # The player's own setting, read with the seat and never saved through it.
    away_until: int = 0

    @property
    def pinged(self) -> int:
        """The revision that brought the ping that still stands, or 0."""
        return self.turn.pinged if self.turn else self.pinged_ahead

    def is_watching(self, now: int) -> bool:
        return now - self.seen_at <= WATCHING


@dataclass(frozen=True)
class Ping:
    """The small message that fetches one driver to one turn."""

    seat: int
    pinged: int  # as in their `Turn`
    delivered: bool = False
    message: int | None = None  # None if they chose a direct message, or silence


@dataclass
class Board:
    """What the channel was last shown. Only the routine that shows a heat writes this."""

    message: int | None = None
    revision: int = 0
    round: int = 0
    played: int = 0
    posts: int = 0
    posted_at: int = 0
    # By seat: when its latest turn was first shown or, if later, its latest ping delivered.
    told_at: dict[int, int] = field(default_factory=dict)
    pings: tuple[Ping, ...] = ()
    losses: int = 0  # how many boards running were deleted by someone else
    reactions: int = 0  # how many are seeded
    stale: int | None = None  # the board before, until it is deleted
    sending: "Board | None" = None  # what this becomes if a send that is under way arrives

    def owes_ping(self, seat: int, pinged: int) -> bool:
        return pinged > self.revision or Ping(seat, pinged) in self.pings


@dataclass
class Heat:
    id: int
    server: int
    channel: int
    track: Track
    rules: Rules
    par: int
    turn_clock: int | None  # seconds
    seed: int
    seats: list[Seat]
    active_at: int  # when it last saw a move or, as a lobby, a press; once over, when it ended
    phase: Phase = Phase.LOBBY
    series: int | None = None  # what it is part of, for that feature to read
    race: Race | None = None
    revision: int = 0  # rises whenever the channel needs to see something new
    repost: int = 0  # the revision that asked for a fresh board
    asks: list[int] = field(default_factory=list)  # when fresh boards were lately asked for
    paused_until: int | None = None
    places: int | None = None  # in the lobby of a series, which may hold more than one race does
    ends_at: int | None = None  # when the cars still running are flagged
    began_at: int = 0  # of a heat with such an end
    given_back: int = 0  # the seconds of outage by which its end has been put off
    cut_off_for: int = 0  # the longest that it has stood still with a turn that was not posted
    board: Board = field(default_factory=Board)
    controls: Controls = Controls.BOTH  # the server's
    unsaved: list[Event] = field(default_factory=list)
    unsaved_notices: list[Notice] = field(default_factory=list)

    @property
    def live(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.RUNNING)

    @property
    def is_brisk(self) -> bool:
        """Whether turns are too short for a ping to fetch anyone, as in the Live preset."""
        return self.turn_clock is not None and self.turn_clock < MINUTE

    @property
    def has_short_clock(self) -> bool:
        """Whether someone who is asleep or at work could miss several moves."""
        return self.turn_clock is not None and self.turn_clock < DAY

    @property
    def waits_once(self) -> bool:
        """Whether an absent driver is waited for only once, as other heats wait for this one."""
        return self.ends_at is not None and not self.has_short_clock

    def is_stalled(self, now: int) -> bool:
        """Whether the race is likely to wait a long while for someone."""
        is_slow = self.turn_clock is None or self.turn_clock >= HOUR
        return is_slow and any(not self.seats[n].is_watching(now) for n in self.awaited)

    @property
    def host(self) -> Seat:
        """For a lobby, which always has one."""
        return next(seat for seat in self.seats if seat.host)

    @property
    def is_behind(self) -> bool:
        """Whether its channel has an old board, or has lost the one that it had."""
        return self.board.revision < self.revision or (self.live and self.board.message is None)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user is not None]

    @property
    def drivers(self) -> list[Seat]:
        """The people who still have a stake in a race that has started."""
        cars = zip(self.seats, self.the_race.cars, strict=True)
        return [seat for seat, car in cars if seat.user and car.status is not Status.RETIRED]

    @property
    def runners(self) -> list[Seat]:
        """The people whose cars are still running."""
        cars = zip(self.seats, self.the_race.cars, strict=True)
        return [seat for seat, car in cars if seat.user and car.running]

    @property
    def could_remove_one(self) -> bool:
        """Whether, with one driver absent, enough people are left to vote them out."""
        return len(self.drivers) > TO_REMOVE

    @property
    def liveries(self) -> list[Livery]:
        return [Livery.numbered(seat.livery or n) for n, seat in enumerate(self.seats, 1)]

    @property
    def has_finisher(self) -> bool:
        return bool(self.race and any(car.status is Status.FINISHED for car in self.race.cars))

    @property
    def keeps_result(self) -> bool:
        """Whether it has one however it is ended. Computers settle nothing between people."""
        if self.race is None:
            return False
        cars = zip(self.seats, self.race.cars, strict=True)
        home = [seat for seat, car in cars if car.status is Status.FINISHED]
        return any(not seat.level or len(self.runners) < 2 for seat in home)

    @property
    def grid(self) -> int:
        """How many cars one race on its track can have."""
        return min(MAX_CARS, len(self.track.starts))

    @property
    def room(self) -> int:
        return self.places or self.grid

    @property
    def will_split(self) -> bool:
        return len(self.seats) > self.grid

    @property
    def awaited(self) -> list[int]:
        """The seats whose drivers are being waited on."""
        return [number for number, seat in enumerate(self.seats) if seat.turn]

    @property
    def the_race(self) -> Race:
        """For a heat that is known to have started."""
        assert self.race is not None
        return self.race

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user == user), None)

    def is_holding_up(self, seat: Seat, timer: Timer) -> bool:
        """Whether a driver's absence, and not the bot's, is costing the others time."""
        unseen = timer.now() - timer.outages.excuse(max(seat.seen_at, seat.away_until))
        if seat.turn is None:
            return False
        if seat.timeouts:
            return unseen > ABSENT_AFTER_TIMEOUT
        unmoved = min(unseen, timer.now() - timer.outages.excuse(self.active_at))
        return not self.turn_clock and unmoved > ABSENT_WITH_NO_CLOCK

    def record(self, played: Played) -> None:
        self.race, events = played
        self.unsaved += events
        for event in events:
            if event.pick and event.hand in (Hand.DRIVER, Hand.PLAN):
                self.seats[event.seat].has_driven = True
        if self.race.over:
            self.phase = Phase.FINISHED


class Motion(StrEnum):
    PAUSE = "pause"  # its subject is a number of days
    RESUME = "resume"
    KICK = "kick"  # its subject is `driver_key` of a seat
    END = "end"
