"""What a moderator's decision does to a title."""

from copy import deepcopy

from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entry
from bot.grand_prix.model.scoring import places_without
from bot.grand_prix.model.series import AnySeries, Status
from bot.grand_prix.service.editing import wake_up
from bot.races.model.heat import Heat
from bot.trials.model.trial import Run


def without_race(series: AnySeries, heat_id: int) -> AnySeries:
    """The series as it would be with this heat struck out."""
    after = deepcopy(series)
    for fixture in after.calendar:
        for lineup in fixture.heats:
            lineup.struck |= lineup.heat == heat_id
    if after.champions and not after.is_settled:  # it was ended early, on a lead that has now gone
        after.status = Status.ENDED
    return after


def without_entrant(series: AnySeries, number: int) -> AnySeries:
    """The series as it would be with this entrant removed."""
    after = deepcopy(series)
    after.entrants[number].entry = Entry.REMOVED
    return after


async def without_run(sql: Sql, series: AnySeries, run: Run) -> AnySeries:
    """The season as it would be with this run struck out."""
    after = deepcopy(series)
    fixture = next(fixture for fixture in after.calendar if fixture.trial == run.trial.id)
    owners = await store.entrants_of(sql, [run.id])
    fixture.places = places_without(fixture.places, owners.values())
    return after


async def strike_race(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Call this before the strike is stored."""
    if series := await store.of_heat(transaction, heat.id):
        await _amend(service, transaction, series, without_race(series, heat.id))


async def run_struck(service: Service, transaction: Transaction, run: Run) -> None:
    if series := await store.of_trial(transaction, run.trial.id):
        await _amend(service, transaction, series, await without_run(transaction, series, run))


async def _amend(
    service: Service, transaction: Transaction, before: AnySeries, after: AnySeries
) -> None:
    """A finished series' channel hears if its champion changes. A live one mends its overview."""
    if before.champions != after.champions:
        after.retitled, after.notice = True, after.notice + 1
    if after.live or after.owes_notice:
        await wake_up(service, transaction, after)
    await store.save(transaction, after)
