"""What a finished race leaves behind: results, ratings and times."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.core.database import Transaction
from bot.core.service import Service
from bot.game.race import Event, Hand, Status
from bot.game.result import places, winners
from bot.races import store as heats
from bot.races.model.heat import Heat, Phase
from bot.records.model import ANNOUNCEMENT, Result, RuleClass
from bot.records.service import ratings
from bot.records.store import results, times

ANNOUNCE_AFTER = 15


async def keep(service: Service, transaction: Transaction, heat: Heat) -> None:
    if heat.phase is not Phase.FINISHED:
        return
    events = await heats.events(transaction, heat)
    found = [_result(heat, seat, events) for seat in range(len(heat.seats))]
    finish = await results.save(transaction, heat.server, heat.id, found)
    await ratings.rate_finish(transaction, heat.server, finish)
    for result in found:
        if result.rounds and heat.seats[result.seat].user and not result.autopilot:
            await times.add(transaction, heat, finish, result, _class_of(heat, result))
    if await times.held_by(transaction, heat):
        due = service.now() + ANNOUNCE_AFTER
        await service.timer.put(transaction, ANNOUNCEMENT, heat.id, due)


def _result(heat: Heat, seat: int, events: Sequence[Event]) -> Result:
    race, own = heat.the_race, [event for event in events if event.seat == seat]
    lap_ends = [e.round for e in own if e.after.progress.laps > e.before.progress.laps]
    return Result(
        seat,
        human=heat.seats[seat].level is None,
        place=places(race)[seat],
        win=seat in winners(race),
        crashes=sum(event.crash for event in own),
        rounds=race.cars[seat].round if race.cars[seat].status is Status.FINISHED else None,
        best_lap=min((end - start for start, end in pairwise([0, *lap_ends])), default=None),
        autopilot=any(event.hand is Hand.AUTOPILOT for event in own),
    )


def _class_of(heat: Heat, result: Result) -> RuleClass:
    rules = RuleClass.under(heat.rules)
    # From a high enough speed a crash pays whatever the penalty, and beating par shows that it did.
    paid = result.crashes and result.rounds and result.rounds < heat.par
    return replace(rules, brake=heat.rules.penalty) if paid else rules
