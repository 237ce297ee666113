"""The one routine that carries a series on. It can be cut short anywhere and run again."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot.chat.post import DELIVERY_ERRORS, EDITABLE_FOR, Post, own_messages
from bot.chat.text import link
from bot.core import deadlines
from bot.core.refusal import Refusal
from bot.grand_prix import store
from bot.grand_prix.chat import browsing
from bot.grand_prix.chat.notices import notice_post
from bot.grand_prix.model.series import Series, Stage
from bot.grand_prix.service import flow
from bot.grand_prix.service.entries import edit, withdraw
from bot.races.chat.board.calls import has_left
from bot.races.model import Notify
from bot.races.service.turns import RACE_LIFE
from bot.servers import store as settings

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient

log = logging.getLogger(__name__)


async def serve(bot: "RacetrackClient", series_id: int) -> None:
    service = bot.service
    while series := await store.load(service.db, series_id):
        await flow.settle_race(service, series)
        if await _drop_departed(bot, series) or await flow.advance(service, series):
            continue
        if series.posted < series.notice:
            if not await _deliver(bot, series):
                return  # the deadline is left as it was, and so is tried again
        elif await flow.rest(service, series):
            return
    await deadlines.clear(service.db, store.DEADLINE, series_id)


async def _drop_departed(bot: "RacetrackClient", series: Series) -> bool:
    """Just before a race, withdraw those who have left the server. True if anyone had."""
    if series.stage is not Stage.INTERVAL or not flow.is_due(series, bot.service.now()):
        return False
    users = [entrant.user for entrant in series.starters if entrant.user]
    departed = [user for user in users if await has_left(bot, series.server, user)]
    for user in departed:
        with suppress(Refusal):
            await withdraw(bot.service, series.id, user)
    return bool(departed)


async def _deliver(bot: "RacetrackClient", series: Series) -> bool:
    """Post the notice that is owed, or give the series up if it never can be."""
    service = bot.service
    try:
        if await _result_is_shown(bot, series):
            await _post(bot, series)
            return True
    except DELIVERY_ERRORS as error:
        log.warning("series %d: a notice was not posted: %s", series.id, error)
        if isinstance(error, discord.NotFound):  # the channel is gone
            await flow.give_up(service, series.id)
            return True
    if hopeless := service.now() - series.since > RACE_LIFE:
        await flow.give_up(service, series.id)
    return hopeless


async def _result_is_shown(bot: "RacetrackClient", series: Series) -> bool:
    await bot.boards.show(series.heat)
    heat = await bot.service.heat(series.heat)
    if heat.board.revision < heat.revision:
        await bot.fetch_channel(series.channel)  # raises if there is none to show it in
        return False
    return True


async def _post(bot: "RacetrackClient", series: Series) -> None:
    service, channel = bot.service, bot.get_partial_messageable(series.channel)
    message = await _find_sent(bot, series) if series.sending > series.posted else None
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
        post = replace(post, pings=await _call_picker(bot, stored))
        message = (await channel.send(**post.to_send(), nonce=_nonce(series))).id
    async with edit(service, series.id, wake=False) as stored:
        stored.posted, stored.message = stored.sending, message
    if series.message and _is_editable(series.message, service.now()):
        with suppress(*DELIVERY_ERRORS):  # its controls would only refuse
            await channel.get_partial_message(series.message).edit(view=None)


async def _find_sent(bot: "RacetrackClient", series: Series) -> int | None:
    """The notice from a send that was never confirmed, if it did arrive."""
    mark = browsing.standings(series.id, series.sending)
    with suppress(discord.Forbidden):  # a second notice is better than none
        for message in await own_messages(bot, series.channel):
            rows = (row for row in message.components if isinstance(row, discord.ActionRow))
            if any(control.custom_id == mark for row in rows for control in row.children):
                return message.id
    return None


def _is_editable(message: int, now: int) -> bool:
    return now - discord.utils.snowflake_time(message).timestamp() < EDITABLE_FOR


async def _call_picker(bot: "RacetrackClient", series: Series) -> list[int]:
    """Tell whoever must pick, in the way that they have chosen. Returns whom to mention."""
    if series.stage is not Stage.PICKING or not (user := series.entrants[series.picker].user):
        return []
    if series.messaged == series.notice:
        return []
    notify = (await settings.of_player(bot.service.db, user)).notify
    if notify is Notify.DM:
        post = Post(f"Pick the Grand Prix's next track: {link(series.server, series.channel)}")
        with suppress(*DELIVERY_ERRORS):
            private = await bot.create_dm(discord.Object(user))
            await private.send(**post.to_send(), nonce=f"{_nonce(series)}.dm")
            async with edit(bot.service, series.id, wake=False) as stored:
                stored.messaged = series.notice
            return []
    return [] if notify is Notify.SILENCE else [user]


def _nonce(series: Series) -> str:
    return f"gp{series.id}.{series.notice}"
