"""The one way to change a series."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.ballots import service as ballots
from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.deadlines import Deadline
from bot.core.refusal import Gone, Refusal
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.series import CARRY_ON, POLL, AnySeries, S, Series, Status, is_of
from bot.races.service.lobby import ChannelTaken


async def load(sql: Sql, series_id: int) -> AnySeries:
    if (series := await store.load(sql, series_id)) is None:
        raise Gone(No.SERIES_GONE)
    return series


def of_format(series: AnySeries, state: type[S]) -> Series[S]:
    if not is_of(series, state):
        raise Gone(No.SERIES_GONE)
    return series


async def series_in(sql: Sql, channel: int) -> AnySeries:
    if (series := await store.live_in(sql, channel)) is None:
        raise Refusal(No.NO_SERIES_HERE)
    return series


async def check_no_series(sql: Sql, channel: int) -> None:
    if await store.live_in(sql, channel):
        raise ChannelTaken(No.SERIES_HERE)


def check_under_way(series: AnySeries) -> None:
    if not series.live or series.done == series.length:
        raise Refusal(No.SERIES_OVER)
    if series.state.in_lobby:
        raise Refusal(No.NOT_STARTED)


@asynccontextmanager
async def edit(service: Service, series_id: int, *, wake: bool = True) -> AsyncIterator[AnySeries]:
    """Change a series in one transaction. Its deadline's handler then does whatever follows.

    That handler passes `wake=False`: a fresh deadline would forget that it has been failing.
    """
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        voting = _electorate(series)
        yield series
        if voting != _electorate(series):
            await ballots.review(service.timer, transaction, POLL, series_id)
        await store.save(transaction, series)
        if wake:
            await wake_up(service, transaction, series)


async def wake_up(service: Service, transaction: Transaction, series: AnySeries) -> None:
    await service.timer.put(transaction, CARRY_ON, series.id, service.now())


async def wake_all(service: Service, server: int) -> None:
    async with service.db.transaction() as transaction:
        for series in await store.running(transaction, server):
            await wake_up(service, transaction, series)


async def rest(
    service: Service, series: AnySeries, seen: Deadline | None, until: int | None
) -> bool:
    """Sleep until then, or until woken. False if that happened after its deadline was `seen`."""
    async with service.db.transaction() as transaction:
        if await deadlines.find(transaction, CARRY_ON, series.id) != seen:
            return False
        if until is None:
            await deadlines.clear(transaction, CARRY_ON, series.id)
        else:
            await service.timer.put(transaction, CARRY_ON, series.id, until)
    return True


async def give_up(service: Service, series_id: int) -> None:
    """Close a series whose channel cannot be told anything. A title that was won stands."""
    async with edit(service, series_id, wake=False) as series:
        if series.live:
            series.wind_up(Status.FORGOTTEN, service.now())
        series.posted = series.notice


def _electorate(series: AnySeries) -> object:
    """What an open vote depends on besides its votes."""
    return series.notice, series.state.phase, [entrant.entry for entrant in series.entrants]
