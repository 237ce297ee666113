"""A player's own settings and races."""

from dataclasses import replace

from bot.core.service import Service
from bot.races import store as heats
from bot.races.model import Heat, Notify
from bot.races.service.turns import DAY
from bot.servers import store as settings

MAX_AWAY_DAYS = 30


async def set_notify(service: Service, user: int, notify: Notify) -> None:
    async with service.db.transaction() as transaction:
        chosen = await settings.of_player(transaction, user)
        await settings.save_player(transaction, user, replace(chosen, notify=notify))


async def set_away(service: Service, user: int, days: int) -> int:
    """Hand a player's cars to the autopilot for some days, or with 0 take them back."""
    until = service.now() + days * DAY if days else 0
    async with service.db.transaction() as transaction:
        chosen = await settings.of_player(transaction, user)
        await settings.save_player(transaction, user, replace(chosen, away_until=until))
    for heat_id in await heats.live_of(service.db, user):
        async with service.edit(heat_id) as heat:
            for seat in heat.seats:
                # A turn that was put off for the holiday is timed again. No other gains time.
                if seat.user == user and (chosen.away_until > service.now() or days):
                    seat.turn = None
    return until


async def races_of(service: Service, user: int) -> list[Heat]:
    """A player's live races, those waiting on them first."""
    found = [await service.heat(heat_id) for heat_id in await heats.live_of(service.db, user)]
    found = [heat for heat in found if _has_car(heat, user)]
    return sorted(found, key=lambda heat: (not waits_on(heat, user), -heat.active_at))


def waits_on(heat: Heat, user: int) -> bool:
    return heat.seat_of(user) in heat.awaited


def _has_car(heat: Heat, user: int) -> bool:
    seat = heat.seat_of(user)
    return seat is not None and (heat.race is None or heat.race.cars[seat].running)
