"""What a moderator's decision does to a title."""

from copy import deepcopy
from dataclasses import replace

from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.scoring import scoring_places
from bot.grand_prix.model.series import STEWARD, Entry, Phase, Series
from bot.races.model.heat import Heat
from bot.races.service import heats
from bot.races.service.editing import flag_the_rest
from bot.trials.model.trial import Run, Worth
from bot.trials.store import table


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


async def once_ended(sql: Sql, series: Series) -> Series:
    """The series as it would be if it were ended now, which keeps the result of a race won."""
    after = deepcopy(series)
    if series.phase is Phase.RACING and (heat := await heats.load(sql, series.heat)).has_finisher:
        flag_the_rest(heat)
        after.score_race(scoring_places(heat.the_race))
    return after


async def without_run(sql: Sql, series: Series, run: Run) -> Series:
    """The season as it would be with this run struck out: those behind it move up a place."""
    after = deepcopy(series)
    fixture = next(fixture for fixture in after.calendar if fixture.trial == run.trial.id)
    # Erased drivers have no user, so the place tells one from another.
    lost = await table.place_of(sql, replace(run, worth=Worth.COUNTED))
    result = dict(fixture.result)
    owners = (n for n in result if (after.entrants[n].user, result[n]) == (run.user, lost))
    owner = next(owners, None)
    if lost and (owner is not None or run.user is None):
        fixture.seats = [number for number in result if number != owner]
        places = (result[number] or 0 for number in fixture.seats)
        fixture.places = [place - 1 if place > lost else place for place in places]
    return after


async def strike_race(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Call this before the strike is stored."""
    if series := await store.of_heat(transaction, heat.id):
        await _amend(service, transaction, series, without_race(series, heat.id))


async def run_struck(service: Service, transaction: Transaction, run: Run) -> None:
    if series := await store.of_trial(transaction, run.trial.id):
        await _amend(service, transaction, series, await without_run(transaction, series, run))


async def _amend(service: Service, transaction: Transaction, before: Series, after: Series) -> None:
    """A finished series' channel hears if its champion changes."""
    if before.champions != after.champions:
        after.retitled, after.notice = True, after.notice + 1
        await service.timer.put(transaction, STEWARD, after.id, service.now())
    await store.save(transaction, after)
