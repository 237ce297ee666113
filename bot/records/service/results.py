"""What a finished race leaves behind: results, ratings and times."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.game.race import Event, Hand, Status
from bot.game.result import places, winners
from bot.races.model.heat import Heat, Phase
from bot.races.service import heats
from bot.records.model import OWN_MOVES_TO_BE_RATED, Record, Result, RuleClass
from bot.records.service import ratings
from bot.records.store import results, times
from bot.records.store.results import struck_among as struck_among


async def keep(service: Service, transaction: Transaction, heat: Heat) -> None:
    if heat.phase is not Phase.FINISHED:
        return
    events = await heats.events(transaction, heat)
    found = [_result(heat, seat, events) for seat in range(len(heat.seats))]
    finish = await results.save(transaction, heat.server, heat.id, service.now(), found)
    await ratings.rate_finish(transaction, heat.server, finish)
    for result in found:
        if result.rounds and not heat.seats[result.seat].level and not result.autopilot:
            await times.add(transaction, heat, finish, result, _class_of(heat, result))


async def strike(service: Service, transaction: Transaction, heat: Heat) -> None:
    if await results.strike(transaction, heat.id):
        await ratings.start_recount(service, transaction, heat.server)


class Feat(NamedTuple):
    """What one race did to a record that still stands."""

    record: Record
    beaten: Record | None  # if the race set it, and there was one before
    equallers: list[str]  # those who matched it for the first time, if another race set it


async def feats_in(sql: Sql, heat: Heat) -> list[Feat]:
    feats = []
    for record in await times.in_classes_of(sql, heat):
        if record.heat == heat.id:
            key = heat.server, heat.track.digest, record.rules.key
            feats.append(Feat(record, await times.best(sql, *key, before=record.finish), []))
        elif level := [name for at, _, name in await times.equallers(sql, record) if at == heat.id]:
            feats.append(Feat(record, None, level))
    return feats


def _result(heat: Heat, seat: int, events: Sequence[Event]) -> Result:
    race, own = heat.the_race, [event for event in events if event.seat == seat]
    lap_ends = [e.round for e in own if e.after.progress.laps > e.before.progress.laps]
    hands = Counter(event.hand for event in own if event.pick)
    driven = 0 if heat.seats[seat].level else hands[Hand.DRIVER] + hands[Hand.PLAN]
    return Result(
        seat,
        rated=driven >= OWN_MOVES_TO_BE_RATED,
        place=places(race)[seat],
        win=seat in winners(race) and len(race.cars) > 1,
        crashes=sum(event.crash for event in own),
        rounds=race.cars[seat].round if race.cars[seat].status is Status.FINISHED else None,
        best_lap=min((end - start for start, end in pairwise([0, *lap_ends])), default=None),
        autopilot=any(event.hand is Hand.AUTOPILOT for event in own),
        coasted=hands[Hand.AUTOPILOT] > driven,
    )


def _class_of(heat: Heat, result: Result) -> RuleClass:
    rules = RuleClass.under(heat.rules)
    # From a high enough speed a crash pays whatever the penalty, and beating par shows that it did.
    paid = result.crashes and result.rounds and result.rounds < heat.par
    return replace(rules, brake=heat.rules.penalty) if paid else rules
