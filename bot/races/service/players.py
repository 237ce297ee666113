"""A player's own settings, races and data."""

from collections.abc import Awaitable, Callable

from bot.core.database import Sql
from bot.core.service import Seam, Service
from bot.core.times import DAY
from bot.races import store as heats
from bot.races.model.heat import Exit, Heat, Seat
from bot.races.service import motions
from bot.races.service.editing import edit_heat
from bot.servers.service import change_player

MAX_AWAY_DAYS = 30

# What another feature keeps of one person's races, by race, for their download.
RACE_FACTS = Seam[Callable[[Sql, int], Awaitable[dict[int, dict[str, object]]]]]()


async def set_away(service: Service, user: int, days: int) -> int:
    """Hand a player's cars to the autopilot for some days, or with 0 take them back."""
    until = service.now() + days * DAY if days else 0
    chosen = await change_player(service, user, away_until=until)
    for heat_id in await heats.live_of(service.db, user):
        async with edit_heat(service, heat_id) as heat:
            for seat in heat.seats:
                # A turn that was put off for the holiday is timed again. No other gains time.
                if seat.user == user and (chosen.away_until > service.now() or days):
                    seat.turn = None
    return until


async def races_of(service: Service, user: int) -> list[Heat]:
    """A player's live races, those waiting on them first."""
    found = [
        await heats.load(service.db, heat_id) for heat_id in await heats.live_of(service.db, user)
    ]
    found = [heat for heat in found if _has_car(heat, user)]
    return sorted(found, key=lambda heat: (not waits_on(heat, user), -heat.active_at))


async def export(service: Service, user: int) -> dict[str, object]:
    races = await heats.driven_by(service.db, user)
    for read in service.plugged(RACE_FACTS):
        facts = await read(service.db, user)
        races = [race | facts.get(race["race"], {}) for race in races]
    return {"races": races, "told_of_lobbies": await heats.notices_to(service.db, user)}


async def withdraw(service: Service, user: int, server: int | None) -> None:
    for heat_id in await heats.live_of(service.db, user):
        if server in (None, await service.owners.of("heats", heat_id)):
            await motions.remove_absent(service, heat_id, user, Exit.REMOVED if server else None)
        if server is None:
            # Under the heat's lock, or a move in flight would write the old seat back.
            async with edit_heat(service, heat_id) as heat:
                if (number := heat.seat_of(user)) is not None:
                    heat.seats[number] = Seat(None, "", livery=heat.seats[number].livery)


def waits_on(heat: Heat, user: int) -> bool:
    return heat.seat_of(user) in heat.awaited


def _has_car(heat: Heat, user: int) -> bool:
    seat = heat.seat_of(user)
    return seat is not None and (heat.race is None or heat.race.cars[seat].running)
