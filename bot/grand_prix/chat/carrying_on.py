"""The one routine that carries a series on. It can be cut short anywhere and run again."""

import logging

from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, channel_is_gone
from bot.core import deadlines
from bot.grand_prix import store
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.chat.sending import clear_passing
from bot.grand_prix.model.series import CARRY_ON, AnySeries
from bot.grand_prix.service.editing import edit, give_up, rest
from bot.races.service.turns import RACE_LIFE

log = logging.getLogger(__name__)

A_MOMENT = 2  # seconds, in which the result or replay that a notice waits for usually comes


async def carry_on(chat: Chat, series_id: int) -> None:
    service = chat.service
    while True:
        seen = await deadlines.find(service.db, CARRY_ON, series_id)
        if (series := await store.load(service.db, series_id)) is None:
            await deadlines.clear(service.db, CARRY_ON, series_id)
            return
        try:
            if await _step(chat, series):
                continue
        except DELIVERY_ERRORS as error:
            log.warning("series %d was not carried on: %s", series_id, error)
            if not (channel_is_gone(error) or _is_hopeless(chat, series)):
                return  # the deadline is left, and so is tried again
            await give_up(service, series_id)
            continue
        if series.owes_notice and abs(service.now() - series.since) > deadlines.FIRST_RETRY:
            return  # what it waits for is held up, so the timer says when to look again
        if await rest(service, series, seen, _next_try(series, service.now())):
            return


async def _step(chat: Chat, series: AnySeries) -> bool:
    """False if there is nothing to do for now."""
    format = format_of(series)
    if await format.advance(chat):
        return True
    if not series.owes_notice:
        return await _tidy(chat, series)
    if await format.is_ready_to_post(chat):
        await format.post_notice(chat)
        async with edit(chat.service, series.id, wake=False) as stored:
            stored.posted = series.notice
    elif _is_hopeless(chat, series):
        await give_up(chat.service, series.id)
    else:
        return False
    return True


async def _tidy(chat: Chat, series: AnySeries) -> bool:
    """See to what the latest notice has made untrue. It comes last, so nothing waits on it."""
    format = format_of(series)
    if series.cleared >= series.notice - 1 or not format.outdates_earlier_notices():
        return False
    await clear_passing(chat, series)
    await format.mend_posts(chat)
    async with edit(chat.service, series.id, wake=False) as stored:
        stored.cleared = series.notice - 1
    return True


def _next_try(series: AnySeries, now: int) -> int | None:
    if series.owes_notice:
        return now + A_MOMENT
    return format_of(series).next_step_at(now) if series.live else None


def _is_hopeless(chat: Chat, series: AnySeries) -> bool:
    owed_for = chat.service.now() - chat.service.outages.excuse(series.since)
    return series.owes_notice and owed_for > RACE_LIFE
