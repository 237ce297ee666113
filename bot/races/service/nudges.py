"""Whom to tell of a lobby: those invited, a host who is away, and drivers whose race has changed.

Nobody can be pestered. A lobby tells a driver each kind of news once in an absence, and someone
who lets an invitation go by gets no other in that server for a day.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import deadlines
from bot.core.refusal import Person
from bot.core.service import Service
from bot.races import store as heats
from bot.races.model.heat import NUDGE, QUIET_FOR, Heat, News, Nudge, Phase
from bot.races.service.lobby import in_lobby
from bot.servers import service as settings


class Batch(NamedTuple):
    """What one message tells, and to whom."""

    news: News
    number: int
    nudges: list[Nudge]
    tried: bool  # it may have arrived already


async def invite(service: Service, heat_id: int, by: Person, guests: Sequence[int]) -> None:
    async with in_lobby(service, heat_id, by) as heat:
        now = service.now()
        for user in [user for user in guests if heat.seat_of(user) is None][: heat.room]:
            away = (await settings.of_player(service.db, user)).away_until > now
            if not away and not await settings.is_barred(service.db, heat.server, user):
                heat.unsaved_nudges.append(Nudge(user, News.INVITED, now, due=now))


async def next_batch(service: Service, heat_id: int) -> Batch | None:
    """Note what is to be sent next. With nothing left, set the deadline for when there will be."""
    now = service.now()
    async with service.db.transaction() as transaction:
        await heats.forget_nudges(transaction, heat_id, until=now - QUIET_FOR)
        stored = await heats.nudges(transaction, heat_id)
        due = [nudge for nudge in stored if nudge.due and nudge.due <= now]
        if not due:
            if times := [nudge.due or nudge.at + QUIET_FOR for nudge in stored]:
                await service.timer.put(transaction, NUDGE, heat_id, min(times))
            else:
                await deadlines.clear(transaction, NUDGE, heat_id)
            return None
        first = max(due, key=lambda nudge: nudge.batch or 0)
        number = first.batch or max(now, *((nudge.batch or 0) + 1 for nudge in stored))
        alike = (it for it in due if (it.news, it.batch) == (first.news, first.batch))
        nudges = [replace(nudge, batch=number) for nudge in alike]
        await heats.update_nudges(transaction, heat_id, nudges)
    return Batch(first.news, number, nudges, tried=first.batch is not None)


def still_matters(heat: Heat, nudge: Nudge) -> bool:
    number = heat.seat_of(nudge.user)
    if number is None:
        return nudge.news is News.INVITED and heat.phase is Phase.LOBBY
    if nudge.news is News.JOINED:
        host = heat.seats[number]
        waiting = heat.phase is Phase.LOBBY and len(heat.humans) > 1
        return waiting and host.host and host.seen_at <= nudge.at
    return nudge.news is News.CHANGED and heat.live


async def finish(service: Service, heat_id: int, batch: Batch) -> None:
    async with service.db.transaction() as transaction:
        done = [replace(nudge, due=None) for nudge in batch.nudges]
        await heats.update_nudges(transaction, heat_id, done)
