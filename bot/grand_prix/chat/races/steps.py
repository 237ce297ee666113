"""What the steward and the commands do for a series of races in particular."""

from contextlib import suppress
from dataclasses import replace

from discord.utils import snowflake_time

from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import link
from bot.core.refusal import Refusal
from bot.grand_prix.chat import entries
from bot.grand_prix.chat.races.notices import notice_post
from bot.grand_prix.model.series import Phase, Series
from bot.grand_prix.service import flow
from bot.grand_prix.service.entries import withdraw
from bot.races.chat import lobby
from bot.races.chat.board import keeper
from bot.races.service import heats
from bot.servers.chat.telling import tell

EDITABLE_FOR = 55 * 60  # Discord rations edits to messages over an hour old


async def advance(chat: Chat, series: Series) -> bool:
    await flow.settle_race(chat.service, series)
    return await _drop_departed(chat, series) or await flow.advance(chat.service, series)


async def notice(chat: Chat, series: Series) -> Post:
    post = await notice_post(chat.service, series)
    return replace(post, pings=await _call_picker(chat, series))


async def join(reply: Reply, series: Series) -> None:
    if series.in_lobby:
        await lobby.join.handler(reply, series.heat)
    else:
        await entries.join.handler(reply, series.id)


async def result_is_shown(chat: Chat, series: Series) -> bool:
    await keeper.catch_up(chat, series.heat)
    heat = await heats.load(chat.db, series.heat)
    if heat.board.revision < heat.revision:
        await chat.client.fetch_channel(series.channel)  # raises if there is none to show it in
        return False
    return True


async def _drop_departed(chat: Chat, series: Series) -> bool:
    """Just before a race, withdraw those who have left the server. True if anyone had."""
    if series.phase is not Phase.INTERVAL or not flow.is_due(series, chat.service.now()):
        return False
    users = [entrant.user for entrant in series.starters if entrant.user]
    departed = [user for user in users if await has_left(chat, series.server, user)]
    for user in departed:
        with suppress(Refusal):
            await withdraw(chat.service, series.id, user)
    return bool(departed)


async def _call_picker(chat: Chat, series: Series) -> list[int]:
    """Tell whoever must pick, in the way that they have chosen. Returns whom to mention."""
    if series.phase is not Phase.PICKING or not (user := series.entrants[series.picker].user):
        return []
    text = f"Pick the Grand Prix's next track: {link(series.server, series.channel)}"
    return await tell(chat, [user], text, f"pick {series.id}.{series.notice}")


async def tidy(chat: Chat, series: Series) -> None:
    """The last notice loses its controls, which would only refuse."""
    last = series.message
    if last and chat.service.now() - snowflake_time(last).timestamp() < EDITABLE_FOR:
        await chat.message(series.channel, last).edit(view=None)
