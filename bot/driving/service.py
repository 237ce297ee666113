"""What a press on the pad means, in any race."""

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


_REFUSED: dict[Reason | None, No] = {
    Reason.OIL: No.ON_OIL,
    Reason.NO_ROLL: No.NO_ROLL,
    Reason.SPEED_CAP: No.SPEED_CAP,
    Reason.STOPPING: No.STOPPING,
    Reason.BLOCKED: No.BLOCKED,
}


# Whether a person has a car running on the layout with this digest.
RUNNING_ON = Seam[Callable[[Sql, int, str], Awaitable[bool]]]()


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


async def is_racing_on(service: Service, user: int, track: Track) -> bool:
    return any([await ask(service.db, user, track.digest) for ask in service.plugged(RUNNING_ON)])


async def check_may_advise(service: Service, user: int, track: Track) -> None:
    if await is_racing_on(service, user, track):
        raise Refusal(No.STILL_RACING)
