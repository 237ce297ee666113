"""The moves that nobody has to press for: plans, forced moves, computers and the autopilot."""

import asyncio

from bot.core.solutions import Solutions
from bot.drivers.autopilot import autopilot
from bot.drivers.computer import Level, choose
from bot.game.play import Played, forced_pick, play, retire
from bot.game.race import Hand, Pick, Race
from bot.game.referee import Reason, judge
from bot.races.model.heat import Heat, Phase, Seat
from bot.races.service.turns import MAX_TIMEOUTS, ready

OFF_COURSE = "off_course"


async def play_on(heat: Heat, solutions: Solutions, now: int) -> None:
    """Make automatic moves until the race waits on a person or is over."""
    while heat.phase is Phase.RUNNING and not heat.paused_until:
        for number in _queue(heat):
            if played := await _move(heat, number, solutions, now):
                heat.record(played)
            if played or not heat.live:
                break
        else:
            return
        await asyncio.sleep(0)  # a race of computers must not hold up the others


def _queue(heat: Heat) -> list[int]:
    race, seats = heat.the_race, heat.seats
    # The first place rotates, since in open order it takes the best point.
    queue = sorted(ready(heat), key=lambda n: (n - race.round + 1) % len(race.cars))
    return sorted(queue, key=lambda n: _is_retiring(heat, seats[n]))


def _is_retiring(heat: Heat, seat: Seat) -> bool:
    return seat.timeouts == MAX_TIMEOUTS - 1 and _timed_out(heat, seat)


def _retire(heat: Heat, number: int) -> Played | None:
    """Where every driver left is on their last chance, all go, so that none outlasts the rest."""
    race = heat.the_race
    left = [seat for seat, car in zip(heat.seats, race.cars, strict=True) if car.running]
    if len(left) == 1 or any(seat.plan or seat.timeouts < MAX_TIMEOUTS - 1 for seat in left):
        heat.seats[number].timeouts = MAX_TIMEOUTS
        return retire(race, number, Hand.AUTOPILOT)
    for seat in left:
        seat.timeouts = MAX_TIMEOUTS
    heat.phase = Phase.FINISHED  # `edit_heat` retires their cars together
    return None


def _timed_out(heat: Heat, seat: Seat) -> bool:
    if heat.waits_once and seat.timeouts and not seat.has_driven:
        return True
    return seat.turn is not None and seat.turn.expired and seat.turn.round == heat.the_race.round


def _goes_on_without(heat: Heat, seat: Seat, now: int) -> bool:
    """Whether the autopilot drives for someone, so that nobody is kept waiting.

    With everyone gone there is nobody to keep waiting, so the race waits for them.
    """
    present = [other for other in heat.drivers if other.away_until <= now]
    if seat.away_until > now:
        return bool(present)
    has_missed = heat.waits_once and seat.has_driven and seat.timeouts > 0
    return has_missed and any(not other.timeouts for other in present)


async def _move(heat: Heat, number: int, solutions: Solutions, now: int) -> Played | None:
    race, seat = heat.the_race, heat.seats[number]
    if pick := _planned(race, number, seat):
        seat.timeouts = 0
        return play(race, number, pick, Hand.PLAN)
    if pick := forced_pick(race, number):
        return play(race, number, pick, Hand.FORCED)
    if seat.level:
        solution = await solutions.get(race.track, race.rules)
        pick = choose(race, number, solution, Level(seat.level), heat.seed)
        return play(race, number, pick, Hand.COMPUTER)

    away = _goes_on_without(heat, seat, now)
    if not (away or _timed_out(heat, seat)):
        return None
    seat.plan_dropped = None
    if not away:
        if _is_retiring(heat, seat):
            return _retire(heat, number)
        seat.timeouts += 1
    solution = await solutions.get(race.track, race.rules)
    return play(race, number, autopilot(race, number, solution), Hand.AUTOPILOT)


def _planned(race: Race, number: int, seat: Seat) -> Pick | None:
    """Take the plan's next pick, or drop a plan that no longer holds."""
    if not seat.plan:
        return None
    step, car = seat.plan.pop(0), race.cars[number]
    if not step.starts_from(car):
        seat.plan_dropped = OFF_COURSE
    elif (ruling := judge(race, number, step.pick)).safe:
        return step.pick
    else:
        seat.plan_dropped = ruling.reason or Reason.CAR
    seat.plan = []
    return None
