"""Giving each heat somewhere to race: a thread of its own, or else the series' channel.

A thread is started from a message, the anchor, and takes its id. So each step here can be repeated
after a kill without making anything twice.
"""

import logging

import discord

from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, UNKNOWN_MESSAGE, channel_is_gone, is_final
from bot.chat.post import Post
from bot.core.times import MINUTE
from bot.grand_prix.chat import sending
from bot.grand_prix.chat.races.naming import title_of
from bot.grand_prix.model.fixtures import Fixture
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.races.heats import place_heat
from bot.grand_prix.service.races.phases import edit_races, heats_to_place
from bot.races.chat import threads
from bot.races.chat.board import keeper
from bot.races.service import heats
from words import Text, joined, say

log = logging.getLogger(__name__)

RATE_LIMIT_WAIT = MINUTE
MOST_ANCHORS = 5  # for one heat, in case something deletes each as it is sent
_REFUSED = say("Discord would not let me open a thread.")


async def open_next(chat: Chat, series: Series[Races]) -> bool:
    """Take one step towards placing the heats that wait. False if none can be taken now."""
    if await _delete_spent_anchor(chat, series):
        return True
    races = series.state
    for number in heats_to_place(series):
        lineup = series.fixture.heats[number]
        if lineup.thread:  # it is being run again
            await place_heat(chat.service, series, number, lineup.thread)
        elif series.fixture.is_split and not races.no_threads:
            if chat.service.now() < races.threads_at:
                continue
            await _step_towards_thread(chat, series, number)
        elif await heats.live_in(chat.db, series.channel) in (None, lineup.heat):
            await last_result_is_shown(chat, series)  # above the next board, if it can be
            await place_heat(chat.service, series, number, None)
        else:
            continue
        return True
    return False


async def last_result_is_shown(chat: Chat, series: Series[Races]) -> bool:
    """That of the latest heat in the series' own channel, which is shown now if it is owed."""

    async def is_owed() -> bool:
        heat = await heats.load(chat.db, series.state.heat)
        return not heat.live and heat.is_behind

    if await is_owed():
        await keeper.catch_up(chat, series.state.heat)
    if owed := await is_owed():
        await chat.client.fetch_channel(series.channel)  # raises if there is none to show it in
    return not owed


async def archive(chat: Chat, fixture: Fixture) -> None:
    """Discord archives a quiet thread by itself, so a failure here is not tried again."""
    for thread in filter(None, (lineup.thread for lineup in fixture.heats)):
        try:
            await threads.archive(chat, thread)
        except DELIVERY_ERRORS as error:
            log.warning("thread %d was not archived: %s", thread, error)


async def _step_towards_thread(chat: Chat, series: Series[Races], number: int) -> None:
    lineup, title = series.fixture.heats[number], title_of(series, number)
    server = chat.client.get_guild(series.server)
    is_known = server is not None and not server.unavailable
    if is_known and (why := threads.why_not(chat, series.server, series.channel)):
        await _do_without(chat, series, why)
    elif lineup.anchors >= MOST_ANCHORS:
        await _do_without(chat, series, _REFUSED)
    elif lineup.anchor is None:
        name = f"anchor {series.done}.{number}.{lineup.anchors}"
        anchor = await sending.send(chat, series, Post("🧵 " + title), name)
        await _note_anchor(chat, series, series.done, number, anchor)
    elif thread := await _start_thread(chat, series, number, lineup.anchor):
        await place_heat(chat.service, series, number, thread)


async def _start_thread(chat: Chat, series: Series[Races], number: int, anchor: int) -> int | None:
    """None if it was refused, in which case the series has been changed to suit."""
    try:
        title = title_of(series, number)
        return await threads.open_thread(chat, series.server, series.channel, anchor, title)
    except threads.NoThread as refusal:
        if not refusal.passing:
            await _do_without(chat, series, refusal.message)
            return None
        async with edit_races(chat.service, series.id, wake=False) as stored:
            stored.state.threads_at = chat.service.now() + RATE_LIMIT_WAIT
    except discord.HTTPException as error:
        if channel_is_gone(error) or not is_final(error):
            raise
        if error.code == UNKNOWN_MESSAGE:
            await _note_anchor(chat, series, series.done, number, None)
        else:
            await _do_without(chat, series, _REFUSED)
    return None


async def _do_without(chat: Chat, series: Series[Races], why: Text) -> None:
    instead = say("The heats that have no thread will race here, one after another.")
    post = Post(joined(" ", ["⚠️", why, instead]))
    await sending.send(chat, series, post, f"no threads {series.done}")
    async with edit_races(chat.service, series.id, wake=False) as stored:
        stored.state.no_threads = True


async def _delete_spent_anchor(chat: Chat, series: Series[Races]) -> bool:
    """Its thread stays, and the channel is left with one message for the race."""
    wants_threads = series.live and not series.state.no_threads
    for race, fixture in enumerate(series.calendar):
        for number, lineup in enumerate(fixture.heats):
            is_needed = wants_threads and lineup.needs_place and not lineup.thread
            if lineup.anchor and not is_needed:
                try:
                    await chat.delete(series.channel, lineup.anchor)
                except discord.Forbidden as error:
                    log.warning("series %d: an anchor was not deleted: %s", series.id, error)
                await _note_anchor(chat, series, race, number, None)
                return True
    return False


async def _note_anchor(
    chat: Chat, series: Series[Races], race: int, number: int, anchor: int | None
) -> None:
    """With None it is gone, and any next one has a new name."""
    async with edit_races(chat.service, series.id, wake=False) as stored:
        lineup = stored.calendar[race].heats[number]
        lineup.anchor, lineup.anchors = anchor, lineup.anchors + (anchor is None)
