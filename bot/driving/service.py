"""What a press on the pad means in any race, and who may see a track's lines."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto

from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.game.race import Race
from bot.game.referee import Reason, Ruling, Verdict, judge, picks
from renderers.palette import BY_SEAT, Livery
from tracks.track import Track


class No(Enum):
    ON_OIL = auto()
    NO_ROLL = auto()
    SPEED_CAP = auto()
    STOPPING = auto()
    BLOCKED = auto()
    HITS_WALL = auto()
    HITS_CAR = auto()
    STILL_RACING = auto()
    TRIAL_FIRST = auto()


_REFUSED: dict[Reason | None, No] = {
    Reason.OIL: No.ON_OIL,
    Reason.NO_ROLL: No.NO_ROLL,
    Reason.SPEED_CAP: No.SPEED_CAP,
    Reason.STOPPING: No.STOPPING,
    Reason.BLOCKED: No.BLOCKED,
}


# Whether a person has a car running on the layout with this digest.
RUNNING_ON = Seam[Callable[[Sql, int, str], Awaitable[bool]]]()
# Given a server, a person or None for anyone, and a track: when the last trial on its road
# closes in which they could still make or finish a counted run, if there is one.
STILL_TO_DRIVE = Seam[Callable[[Sql, int, int | None, Track], Awaitable[int | None]]]()


class WouldCrash(Refusal):
    """The pick is allowed, but only to a driver who is sure."""


def ruling_of(race: Race, seat: int, button: int) -> Ruling:
    """The ruling on the pick that is number `button` on the pad."""
    offered = picks(race.track, race.cars[seat])
    if button >= len(offered):
        raise Refusal(No.NO_ROLL)
    return judge(race, seat, offered[button])


def check_pick(ruling: Ruling, *, sure: bool, liveries: Sequence[Livery] = BY_SEAT) -> None:
    if ruling.verdict is Verdict.REFUSED:
        raise Refusal(_REFUSED[ruling.reason])
    if ruling.verdict is Verdict.CRASH and not sure:
        if ruling.other is None:
            raise WouldCrash(No.HITS_WALL)
        raise WouldCrash(No.HITS_CAR, car=liveries[ruling.other].number)


async def may_see_lines(service: Service, server: int, user: int | None, track: Track) -> bool:
    """Whether someone may have a layout's best line, ghosts, replays and practice.

    Not while that could help them in a counted run or a race. `None` is anyone in a channel.
    """
    return await _objection(service, server, user, track) is None


async def check_may_see_lines(
    service: Service, server: int, user: int | None, track: Track
) -> None:
    if refusal := await _objection(service, server, user, track):
        raise refusal


async def _objection(
    service: Service, server: int, user: int | None, track: Track
) -> Refusal | None:
    for still_to_drive in service.plugged(STILL_TO_DRIVE):
        if closes := await still_to_drive(service.db, server, user, track):
            return Refusal(No.TRIAL_FIRST, closes=closes)
    for is_running_on in service.plugged(RUNNING_ON):
        if user and await is_running_on(service.db, user, track.digest):
            return Refusal(No.STILL_RACING)
    return None
