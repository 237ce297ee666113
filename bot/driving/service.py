"""What a press on the pad means, in any race."""

from enum import Enum, auto

from bot.core.refusal import Refusal
from bot.game.race import Race
from bot.game.referee import Reason, Ruling, Verdict, judge, picks


class No(Enum):
    ON_OIL = auto()
    NO_ROLL = auto()
    SPEED_CAP = auto()
    STOPPING = auto()
    BLOCKED = auto()
    HITS_WALL = auto()
    HITS_CAR = auto()


_REFUSED: dict[Reason | None, No] = {
    Reason.OIL: No.ON_OIL,
    Reason.NO_ROLL: No.NO_ROLL,
    Reason.SPEED_CAP: No.SPEED_CAP,
    Reason.STOPPING: No.STOPPING,
    Reason.BLOCKED: No.BLOCKED,
}


class WouldCrash(Refusal):
    """The pick is allowed, but only to a driver who is sure."""


def ruling_of(race: Race, seat: int, button: int) -> Ruling:
    """The ruling on the pick that is number `button` on the pad."""
    offered = picks(race.track, race.cars[seat])
    if button >= len(offered):
        raise Refusal(No.NO_ROLL)
    return judge(race, seat, offered[button])


def check_pick(ruling: Ruling, *, sure: bool) -> None:
    if ruling.verdict is Verdict.REFUSED:
        raise Refusal(_REFUSED[ruling.reason])
    if ruling.verdict is Verdict.CRASH and not sure:
        if ruling.other is None:
            raise WouldCrash(No.HITS_WALL)
        raise WouldCrash(No.HITS_CAR, car=ruling.other + 1)
