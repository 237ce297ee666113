"""Moves and plans."""

from dataclasses import dataclass

from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.driving.service import check_pick, ruling_of
from bot.game.play import play, rewind
from bot.game.race import Car
from bot.game.referee import is_doomed, judge, to_move
from bot.races import store as heats
from bot.races.model.heat import Heat, Phase, Step
from bot.races.model.reasons import No
from bot.races.service.editing import edit_heat
from bot.servers import service as settings
from bot.servers.service import change_player

MAX_PLAN = 8
MAX_PASSED = 3


@dataclass(frozen=True)
class Sight:
    """The moment that the presser's picture showed."""

    round: int
    played: int
    revision: int | None = None  # for a reaction: the board acknowledged when it arrived


async def move(
    service: Service, heat_id: int, by: Person, sight: Sight, button: int, *, sure: bool = False
) -> Heat:
    """Make the pick that is number `button` on the pad. A crash needs the driver to be `sure`."""
    async with edit_heat(service, heat_id, by) as heat:
        number, race = running_seat(heat, by), heat.the_race
        if heat.paused_until:
            raise Refusal(No.PAUSED)
        if (turn := heat.seats[number].turn) is None:
            raise _why_not_now(heat, number)
        if sight.revision is not None and sight.revision < turn.revision:
            raise Refusal(No.BEFORE_THE_BOARD)
        if sight.round != race.round:
            raise Refusal(No.EARLIER_ROUND)
        ruling = ruling_of(race, number, button)
        if sight.played < race.played:
            then = rewind(race, await heats.events(service.db, heat, sight.played))
            before = judge(then, number, ruling.pick)
            if (before.verdict, before.other) != (ruling.verdict, ruling.other):
                raise Refusal(No.VERDICT_CHANGED)
        check_pick(ruling, sure=sure, liveries=heat.liveries)
        seat = heat.seats[number]
        seat.timeouts, seat.plan, seat.plan_dropped = 0, [], None
        heat.record(play(race, number, ruling.pick))
    return heat


async def still_here(service: Service, heat_id: int, by: Person) -> Heat:
    """Note a press that changes nothing else, since it shows that its driver is watching."""
    async with edit_heat(service, heat_id, by) as heat:
        return heat


async def pressed(service: Service, heat_id: int, by: Person) -> Heat:
    """The heat, after a press that made no move.

    That still keeps a car in on a brisk clock. It also answers a ping to plan, so that the ping's
    going does not tell rivals whether anything was queued.
    """
    heat = await heats.load(service.db, heat_id)
    if (number := heat.seat_of(by.id)) is None:
        return heat
    seat = heat.seats[number]
    is_back = seat.timeouts and (heat.is_brisk or heat.waits_once)
    if seat.pinged_ahead or not seat.seen_at or is_back:
        return await still_here(service, heat_id, by)
    return heat


async def offer_planner(service: Service, heat: Heat, by: Person) -> bool:
    """Whether to open the planner for someone who has just pressed and has a long wait ahead.

    It counts as passed by until they queue a move.
    """
    number, now = heat.seat_of(by.id), service.now()
    if heat.phase is not Phase.RUNNING or number is None or number in heat.awaited:
        return False
    car = heat.the_race.cars[number]
    if not heat.is_stalled(now) or not car.running or is_doomed(heat.the_race, car):
        return False
    passed = (await settings.of_player(service.db, by.id)).planners_passed
    if passed < MAX_PASSED:
        await change_player(service, by.id, planners_passed=passed + 1)
    return passed < MAX_PASSED


def plan_tip(heat: Heat, number: int) -> Car:
    """The car as it will be when its plan has been played."""
    plan = heat.seats[number].plan
    return plan[-1].after if plan else heat.the_race.cars[number]


def plan_mark(heat: Heat, number: int) -> str:
    """Names a plan's tip, so that a press on an out-of-date picture queues nothing."""
    tip = plan_tip(heat, number)
    return ",".join(map(str, (tip.moves, *tip.position, *tip.velocity)))


async def extend_plan(service: Service, heat_id: int, by: Person, mark: str, button: int) -> Heat:
    async with edit_heat(service, heat_id, by) as heat:
        number = _planning_seat(heat, by, mark)
        seat, tip = heat.seats[number], plan_tip(heat, number)
        if len(seat.plan) >= MAX_PLAN or not tip.running:
            raise Refusal(No.PLAN_FULL)
        ruling = ruling_of(heat.the_race.alone(tip), 0, button)
        check_pick(ruling, sure=True)
        if ruling.after is None:
            raise Refusal(No.PLAN_CRASHES)
        if is_doomed(heat.the_race, ruling.after):
            raise Refusal(No.PLAN_STRANDS)
        seat.plan.append(Step(ruling.pick, tip, ruling.after))
        seat.plan_dropped = None
        await change_player(service, by.id, planners_passed=0)
    return heat


async def shorten_plan(service: Service, heat_id: int, by: Person, mark: str, steps: int) -> Heat:
    async with edit_heat(service, heat_id, by) as heat:
        del heat.seats[_planning_seat(heat, by, mark)].plan[-steps:]
    return heat


def running_seat(heat: Heat, person: Person) -> int:
    if heat.phase is Phase.LOBBY:
        raise Refusal(No.NOT_STARTED)
    if heat.phase is not Phase.RUNNING:
        raise Refusal(No.RACE_OVER)
    number = heat.seat_of(person.id)
    if number is None:
        raise Refusal(No.NOT_IN_RACE)
    if not heat.the_race.cars[number].running:
        raise Refusal(No.RACE_IS_RUN)
    return number


def _planning_seat(heat: Heat, person: Person, mark: str) -> int:
    number = running_seat(heat, person)
    if mark != plan_mark(heat, number):
        raise Refusal(No.PLAN_OUTDATED)
    return number


def _why_not_now(heat: Heat, number: int) -> Refusal:
    race, car = heat.the_race, heat.the_race.cars[number]
    if number in to_move(race):
        return Refusal(No.PLAN_WAITS)
    if number in race.due:
        return Refusal(No.NOT_YOUR_TURN) if race.order.one_at_a_time else Refusal(No.STUCK_FOR_NOW)
    return Refusal(No.SITTING_OUT, round=car.round) if car.shaken else Refusal(No.ALREADY_MOVED)
