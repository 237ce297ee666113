"""Telling the channel of a new track record."""

from bot.chat import once
from bot.chat.actions import action, button
from bot.chat.context import Chat
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, plain
from bot.core import deadlines
from bot.races import store as heats
from bot.races.chat.results import rematch
from bot.races.model.heat import BOARD
from bot.records.chat.lines import holders, rules_of, time_of
from bot.records.model import ANNOUNCEMENT, Record
from bot.records.store import times


async def announce(chat: Chat, heat_id: int) -> None:
    if await deadlines.is_pending(chat.db, BOARD, heat_id):
        return  # the result comes first, and the timer will try again
    heat = await heats.load(chat.db, heat_id)
    lines = [
        _line(
            new, await times.best(chat.db, heat.server, heat.track.digest, new.rules.key, heat_id)
        )
        for new in await times.held_by(chat.db, heat)
    ]
    if lines:
        post = Post("\n".join(lines), rows=[[button("Beat it", beat(heat_id))]])
        await once.announce(chat, ANNOUNCEMENT, heat_id, heat.channel, post, mark=beat(heat_id))
    else:
        await deadlines.clear(chat.db, ANNOUNCEMENT, heat_id)


@action("beat")
async def beat(reply: Reply, heat_id: int) -> None:
    await rematch.handler(reply, heat_id)


def _line(new: Record, old: Record | None) -> str:
    where = f"{plain(new.track)} ({rules_of(new.rules)})"
    if old is None:
        return f"-# ⏱️ The time to beat on {where}: {count(new.rounds, 'move')}, by {holders(new)}."
    return (
        f"🏆 **New record on {where}!** {holders(new)} took {time_of(new)}, "
        f"beating {count(old.rounds, 'move')} by {holders(old)}."
    )
