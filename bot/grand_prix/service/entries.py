"""One driver's part in series of either format: withdrawing, their titles and their data."""

from contextlib import suppress

from bot.core.database import Sql, Transaction
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entrant, Entry
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.season import ORGANISER, Season
from bot.grand_prix.model.series import AnySeries, is_of
from bot.grand_prix.service.editing import check_under_way, edit, wake_up


def check_can_withdraw(series: AnySeries, user: int) -> Entrant:
    check_under_way(series)
    entrant = series.entrant_of(user)
    if entrant is None or entrant.gone or entrant.entry is Entry.ORGANISING:
        raise Refusal(No.NOT_ENTERED)
    return entrant


async def withdraw(service: Service, series_id: int, user: int) -> None:
    """Leave a series and retire from its race. Points already won stay in the table."""
    async with edit(service, series_id) as series:
        check_can_withdraw(series, user).entry = Entry.WITHDRAWN


async def withdraw_everywhere(service: Service, user: int, server: int | None) -> None:
    """Withdraw a player from every series that has started. A lobby is left as any heat is."""
    for series in await store.entered_by(service.db, user, server, live=True):
        with suppress(Refusal):  # they are out of it already
            await withdraw(service, series.id, user)


async def erase(service: Service, transaction: Transaction, user: int) -> None:
    """A message that is kept up to date loses their name too."""
    for series in await store.entered_by(transaction, user, None, live=True):
        await wake_up(service, transaction, series)
    await store.erase_user(transaction, user)


async def titles(sql: Sql, server: int, user: int) -> int:
    """How many series a player has won here, shared or not."""
    entered = await store.entered_by(sql, user, server, live=False)
    return sum(champion.user == user for series in entered for champion in series.champions)


async def export(service: Service, user: int) -> dict[str, object]:
    entered = await store.entered_by(service.db, user, None, live=False)
    own = ((series, series.entrant_of(user)) for series in entered)
    return {"series": [_entry(series, entrant) for series, entrant in own if entrant]}


def _entry(series: AnySeries, entrant: Entrant) -> dict[str, object]:
    own, votes = entrant.number, series.state.votes if is_of(series, Races) else {}
    standing = next((row for row in series.table if row.driver == own), None)
    heats = (fixture.heat_of(own) for fixture in series.calendar)
    return {
        "series": series.id,
        "server": series.server,
        "channel": series.channel,
        "status": series.status.value,
        "name": entrant.name,
        "entry": entrant.entry.value,
        "races": [lineup.heat for lineup in heats if lineup and lineup.heat],
        "stages": {
            n: it.places[own] for n, it in enumerate(series.calendar, 1) if own in it.places
        },
        "organiser": is_of(series, Season) and own == ORGANISER,
        "place": (standing and standing.place) or None,
        "votes": {motion: cast[own] for motion, cast in votes.items() if own in cast},
        "points": standing.points if standing else 0,
    }
