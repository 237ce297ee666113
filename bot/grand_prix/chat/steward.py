"""The one routine that carries a series on. It can be cut short anywhere and run again."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import once
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.post import DELIVERY_ERRORS, EDITABLE_FOR
from bot.chat.text import link
from bot.core import deadlines
from bot.core.refusal import Refusal
from bot.grand_prix import store
from bot.grand_prix.chat import browsing
from bot.grand_prix.chat.notices import notice_post
from bot.grand_prix.model.series import STEWARD, Series, Stage
from bot.grand_prix.service import flow
from bot.grand_prix.service.entries import edit, withdraw
from bot.races import store as heats
from bot.races.chat.board import keeper
from bot.races.service.turns import RACE_LIFE
from bot.servers.chat.telling import tell

log = logging.getLogger(__name__)


async def serve(chat: Chat, series_id: int) -> None:
    service = chat.service
    while series := await store.load(service.db, series_id):
        await flow.settle_race(service, series)
        if await _drop_departed(chat, series) or await flow.advance(service, series):
            continue
        if series.posted < series.notice:
            if not await _deliver(chat, series):
                return  # the deadline is left as it was, and so is tried again
        elif await flow.rest(service, series):
            return
    await deadlines.clear(service.db, STEWARD, series_id)


async def _drop_departed(chat: Chat, series: Series) -> bool:
    """Just before a race, withdraw those who have left the server. True if anyone had."""
    if series.stage is not Stage.INTERVAL or not flow.is_due(series, chat.service.now()):
        return False
    users = [entrant.user for entrant in series.starters if entrant.user]
    departed = [user for user in users if await has_left(chat, series.server, user)]
    for user in departed:
        with suppress(Refusal):
            await withdraw(chat.service, series.id, user)
    return bool(departed)


async def _deliver(chat: Chat, series: Series) -> bool:
    """Post the notice that is owed, or give the series up if it never can be."""
    service = chat.service
    try:
        if await _result_is_shown(chat, series):
            await _post(chat, series)
            return True
    except DELIVERY_ERRORS as error:
        log.warning("series %d: a notice was not posted: %s", series.id, error)
        if isinstance(error, discord.NotFound):  # the channel is gone
            await flow.give_up(service, series.id)
            return True
    if hopeless := service.now() - service.timer.excuse(series.since) > RACE_LIFE:
        await flow.give_up(service, series.id)
    return hopeless


async def _result_is_shown(chat: Chat, series: Series) -> bool:
    await keeper.catch_up(chat, series.heat)
    heat = await heats.load(chat.db, series.heat)
    if heat.board.revision < heat.revision:
        await chat.client.fetch_channel(series.channel)  # raises if there is none to show it in
        return False
    return True


async def _post(chat: Chat, series: Series) -> None:
    service, message = chat.service, None
    if series.sending > series.posted:
        message = await once.arrived(
            chat, series.channel, [browsing.standings(series.id, series.sending)]
        )
    if message is None:
        # Noted first, so that a notice which arrives unrecorded is found and not sent twice.
        async with edit(service, series.id, wake=False) as stored:
            if stored != series:
                return
            wait = flow.wait_of(series)
            stored.sending, stored.due = (
                series.notice,
                None if wait is None else service.now() + wait,
            )
        post = await notice_post(service, stored)
        post = replace(post, pings=await _call_picker(chat, stored))
        message = await once.send(
            chat, series.channel, post, browsing.standings(series.id, series.notice)
        )
    async with edit(service, series.id, wake=False) as stored:
        stored.posted, stored.message = stored.sending, message
    if series.message and _is_editable(series.message, service.now()):
        with suppress(*DELIVERY_ERRORS):  # its controls would only refuse
            await chat.message(series.channel, series.message).edit(view=None)


def _is_editable(message: int, now: int) -> bool:
    return now - discord.utils.snowflake_time(message).timestamp() < EDITABLE_FOR


async def _call_picker(chat: Chat, series: Series) -> list[int]:
    """Tell whoever must pick, in the way that they have chosen. Returns whom to mention."""
    if series.stage is not Stage.PICKING or not (user := series.entrants[series.picker].user):
        return []
    text = f"Pick the Grand Prix's next track: {link(series.server, series.channel)}"
    return await tell(chat, [user], text, f"pick {series.id}.{series.notice}", again=True)
