"""The one routine that carries a series on. It can be cut short anywhere and run again."""

import logging
from contextlib import suppress

from bot.chat import once
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, channel_is_gone
from bot.core import deadlines
from bot.grand_prix import store
from bot.grand_prix.chat.formats import format_of
from bot.grand_prix.model.series import STEWARD, Series
from bot.grand_prix.service import flow
from bot.grand_prix.service.entries import edit
from bot.races.service.turns import RACE_LIFE

log = logging.getLogger(__name__)


async def serve(chat: Chat, series_id: int) -> None:
    service = chat.service
    while series := await store.load(service.db, series_id):
        if await format_of(series).advance(chat, series):
            continue
        if series.posted < series.notice:
            if not await _deliver(chat, series):
                await _retry_by(chat, series, format_of(series).next_look(series))
                return
        elif await flow.rest(service, series, format_of(series).next_look(series)):
            return
    await deadlines.clear(service.db, STEWARD, series_id)


async def _retry_by(chat: Chat, series: Series, look: int | None) -> None:
    """The deadline backs off as ever, but not past a look: a late one is taken for an outage."""
    now, tries = chat.service.now(), await deadlines.tries(chat.db, STEWARD, series.id)
    if series.season and look and now < look < now + (deadlines.FIRST_RETRY << min(tries, 20)):
        await chat.service.timer.put(chat.db, STEWARD, series.id, look)


async def _deliver(chat: Chat, series: Series) -> bool:
    """Post the notice that is owed, or give the series up if it never can be."""
    service = chat.service
    try:
        if await format_of(series).is_ready_to_post(chat, series):
            await _post(chat, series)
            return True
    except DELIVERY_ERRORS as error:
        log.warning("series %d: a notice was not posted: %s", series.id, error)
        if channel_is_gone(error):
            await flow.give_up(service, series.id)
            return True
    if hopeless := service.now() - service.outages.excuse(series.since) > RACE_LIFE:
        await flow.give_up(service, series.id)
    return hopeless


async def _post(chat: Chat, series: Series) -> None:
    service, name = chat.service, f"notice {series.id}.{series.notice}"
    if (message := await once.sent(chat, series.channel, name)) is None:
        async with edit(service, series.id, wake=False) as stored:
            if stored != series:
                return
            wait = flow.wait_of(series)
            stored.due = None if wait is None else service.now() + wait
        if post := await format_of(series).notice(chat, stored):
            message = await once.send(chat, series.server, series.channel, post, name)
    async with edit(service, series.id, wake=False) as stored:
        stored.posted, stored.message = series.notice, message
    with suppress(*DELIVERY_ERRORS):
        await format_of(series).tidy(chat, series)
