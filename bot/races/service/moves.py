"""Moves and plans."""

from dataclasses import dataclass

from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.play import play, rewind
from bot.game.race import Car, Race
from bot.game.referee import Reason, Ruling, Verdict, is_stuck, judge, picks
from bot.races import store as heats
from bot.races.model import Heat, Phase, Step

MAX_PLAN = 8

_REFUSED = {
    Reason.OIL: "You are on oil, so you can only keep your speed.",
    Reason.NO_ROLL: "You can only roll while heading down a hill.",
    Reason.SPEED_CAP: "That would break the speed limit.",
    Reason.STOPPING: "These rules do not let a moving car stop dead.",
    Reason.BLOCKED: "Another car is on that point.",
}


@dataclass(frozen=True)
class Sight:
    """The moment that the presser's picture showed."""

    round: int
    played: int
    revision: int | None = None  # for a reaction: the board acknowledged when it arrived


class WouldCrash(Refusal):
    def __init__(self, seat: int, ruling: Ruling) -> None:
        obstacle = "the wall" if ruling.other is None else f"car {ruling.other + 1}"
        super().__init__(f"That move crashes into {obstacle}.")
        self.seat = seat


class VerdictChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("A car has moved since your picture, which changes that move. Pick again.")


async def move(
    service: Service, heat_id: int, by: Person, sight: Sight, button: int, *, sure: bool = False
) -> Heat:
    """Make the pick that is number `button` on the pad. A crash needs the driver to be `sure`."""
    async with service.edit(heat_id, by) as heat:
        number, race = running_seat(heat, by), heat.started
        if heat.paused_until:
            raise Refusal("The race is paused. `/race resume` gets it going again.")
        if (turn := heat.seats[number].turn) is None:
            raise Refusal(_why_not_now(race, number))
        if sight.revision is not None and sight.revision < turn.revision:
            raise Refusal("That came before your board was up. Look, then pick again.")
        if sight.round != race.round:
            raise Refusal("That press was for an earlier round. Use the newest board.")
        ruling = _ruling(race, number, button)
        if sight.played < race.played:
            then = rewind(race, await heats.events(service.db, heat, sight.played))
            before = judge(then, number, ruling.pick)
            if (before.verdict, before.other) != (ruling.verdict, ruling.other):
                raise VerdictChanged
        _check_allowed(ruling)
        if ruling.verdict is Verdict.CRASH and not sure:
            raise WouldCrash(number, ruling)
        seat = heat.seats[number]
        seat.timeouts, seat.plan, seat.plan_dropped = 0, [], None
        heat.record(play(race, number, ruling.pick))
    return heat


def plan_tip(heat: Heat, number: int) -> Car:
    """The car as it will be when its plan has been played."""
    plan = heat.seats[number].plan
    return plan[-1].after if plan else heat.started.cars[number]


def plan_mark(heat: Heat, number: int) -> str:
    """Names a plan's tip, so that a press on an out-of-date picture queues nothing."""
    tip = plan_tip(heat, number)
    return ",".join(map(str, (tip.moves, *tip.position, *tip.velocity)))


async def extend_plan(service: Service, heat_id: int, by: Person, mark: str, button: int) -> Heat:
    async with service.edit(heat_id, by) as heat:
        number = _planning_seat(heat, by, mark)
        seat, tip = heat.seats[number], plan_tip(heat, number)
        if len(seat.plan) >= MAX_PLAN or not tip.running:
            raise Refusal("Your plan is complete. **Undo** takes a move back.")
        ruling = _ruling(heat.started.alone(tip), 0, button)
        _check_allowed(ruling)
        if ruling.after is None:
            raise Refusal("That move crashes, so it cannot go in a plan. Pick another.")
        if ruling.after.running and is_stuck(heat.started.alone(ruling.after), 0):
            raise Refusal("After that move every way on crashes. Pick another, or **Undo**.")
        seat.plan.append(Step(ruling.pick, tip, ruling.after))
        seat.plan_dropped = None
    return heat


async def shorten_plan(service: Service, heat_id: int, by: Person, mark: str, steps: int) -> Heat:
    async with service.edit(heat_id, by) as heat:
        del heat.seats[_planning_seat(heat, by, mark)].plan[-steps:]
    return heat


def running_seat(heat: Heat, person: Person) -> int:
    if heat.phase is Phase.LOBBY:
        raise Refusal("The race has not started. The host presses **Start**.")
    if heat.phase is not Phase.RUNNING:
        raise Refusal("That race is over. Start another with `/race new`.")
    number = heat.seat_of(person.id)
    if number is None:
        raise Refusal("You are not in this race. Start your own with `/race new`.")
    if not heat.started.cars[number].running:
        raise Refusal("Your race is run. Watch the rest, or start another with `/race new`.")
    return number


def _planning_seat(heat: Heat, person: Person, mark: str) -> int:
    number = running_seat(heat, person)
    if mark != plan_mark(heat, number):
        raise Refusal("That picture was out of date, so nothing changed. Here is your car now.")
    return number


def _ruling(race: Race, number: int, button: int) -> Ruling:
    offered = picks(race.track, race.cars[number])
    if button >= len(offered):
        raise Refusal(f"{_REFUSED[Reason.NO_ROLL]} Pick an arrow.")
    return judge(race, number, offered[button])


def _check_allowed(ruling: Ruling) -> None:
    if ruling.verdict is Verdict.REFUSED and ruling.reason:
        raise Refusal(f"{_REFUSED[ruling.reason]} Pick another move.")


def _why_not_now(race: Race, number: int) -> str:
    car = race.cars[number]
    if number in race.due and race.rules.order == "open":
        return "You have no safe move right now. Wait: one may open up as the others move."
    if number in race.due:
        why = "It is not your turn yet."
    elif car.shaken:
        why = f"You are sitting out a crash until round {car.round}."
    else:
        why = "You have already moved in this round."
    return f"{why} **My car** lets you plan ahead."
