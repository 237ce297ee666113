"""Whom to tell of a lobby: those invited, a host who is away, and drivers whose race has changed.

Nobody can be pestered. A lobby tells a driver each kind of news once in an absence, and someone
who lets an invitation go by gets no other in that server for a day.
"""

from collections.abc import Sequence

from bot.core import deadlines
from bot.core.refusal import Person
from bot.core.service import Service
from bot.races import store as heats
from bot.races.model.heat import NOTICE, QUIET_FOR, Heat, News, Notice, Phase
from bot.races.service.lobby import in_lobby
from bot.servers import service as settings
from bot.servers.model import Notify


async def invite(service: Service, heat_id: int, by: Person, guests: Sequence[int]) -> list[int]:
    """Returns those who will hear of it."""
    async with in_lobby(service, heat_id, by) as heat:
        now, new = service.now(), [user for user in guests if heat.seat_of(user) is None]
        invited = [user for user in new[: heat.room] if await _is_open_to_it(service, heat, user)]
        heat.unsaved_notices += [Notice(user, News.INVITED, now, due=now) for user in invited]
    return invited


async def _is_open_to_it(service: Service, heat: Heat, user: int) -> bool:
    chosen, now = await settings.of_player(service.db, user), service.now()
    return not (
        chosen.away_until > now
        or chosen.notify is Notify.SILENCE
        or await settings.is_barred(service.db, heat.server, user)
        or await heats.was_invited(service.db, heat.server, user, now - QUIET_FOR)
    )


async def next_due(service: Service, heat_id: int) -> list[Notice]:
    """What the next message tells. With nothing due, set the deadline for when there will be."""
    now = service.now()
    async with service.db.transaction() as transaction:
        await heats.forget_notices(transaction, heat_id, until=now - QUIET_FOR)
        stored = await heats.notices(transaction, heat_id)
        if due := [notice for notice in stored if notice.due and notice.due <= now]:
            return [it for it in due if (it.news, it.at) == (due[0].news, due[0].at)]
        if times := [notice.due or notice.at + QUIET_FOR for notice in stored]:
            await service.timer.put(transaction, NOTICE, heat_id, min(times))
        else:
            await deadlines.clear(transaction, NOTICE, heat_id)
    return []


def still_matters(heat: Heat, notice: Notice) -> bool:
    number = heat.seat_of(notice.user)
    if number is None:
        return notice.news is News.INVITED and heat.phase is Phase.LOBBY
    if notice.news is News.JOINED:
        host = heat.seats[number]
        waiting = heat.phase is Phase.LOBBY and len(heat.humans) > 1
        return waiting and host.host and host.seen_at <= notice.at
    return notice.news is News.CHANGED and heat.live


async def finish(service: Service, heat_id: int, told: Sequence[Notice]) -> None:
    async with service.db.transaction() as transaction:
        await heats.settle_notices(transaction, heat_id, told)
