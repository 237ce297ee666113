"""What a moderator's decision does to a title."""

from copy import deepcopy

from bot.core.database import Transaction
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.series import STEWARD, Entry, Series
from bot.races.model.heat import Heat


def without_race(series: Series, heat_id: int) -> Series:
    """The series as it would be with this race struck out."""
    after = deepcopy(series)
    for fixture in after.calendar:
        fixture.struck |= fixture.heat == heat_id
    return after


def without_entrant(series: Series, number: int) -> Series:
    """The series as it would be with this entrant removed."""
    after = deepcopy(series)
    after.entrants[number].entry = Entry.REMOVED
    return after


async def strike_race(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Tell a finished series' channel if a strike, not yet stored, changes its champion."""
    series = await store.of_heat(transaction, heat.id)
    if series and series.champions != without_race(series, heat.id).champions:
        series.retitled, series.notice = True, series.notice + 1
        await store.save(transaction, series)
        await service.timer.put(transaction, STEWARD, series.id, service.now())
