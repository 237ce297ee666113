"""Telling the channel that a track record has been set or equalled."""

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, listed, name, plain
from bot.core import deadlines
from bot.races.chat.results import rematch
from bot.races.model.heat import BOARD
from bot.races.service import heats
from bot.records.chat.lines import holders, rules_of, time_of
from bot.records.model import ANNOUNCEMENT, Record
from bot.records.service.results import feats_in


async def announce(chat: Chat, heat_id: int) -> None:
    if await deadlines.is_pending(chat.db, BOARD, heat_id):
        return  # the result comes first, and the timer will try again
    heat = await heats.load(chat.db, heat_id)
    lines = [_line(*feat) for feat in await feats_in(chat.db, heat)]
    if lines:
        post = Post("\n".join(lines), rows=[[Button("Beat it", beat(heat_id))]])
        await once.announce(
            chat, ANNOUNCEMENT, heat_id, heat.server, heat.channel, post, beat(heat_id)
        )
    else:
        await deadlines.clear(chat.db, ANNOUNCEMENT, heat_id)


@action("beat")
async def beat(reply: Reply, heat_id: int) -> None:
    await rematch.handler(reply, heat_id)


def _line(new: Record, old: Record | None, equallers: list[str]) -> str:
    where = f"{plain(new.track)} ({rules_of(new.rules)})"
    if equallers:
        who = listed([name(driver) for driver in equallers])
        return f"-# ⏱️ {who} equalled the record on {where}: {time_of(new)}, by {holders(new)}."
    if old is None:
        return f"-# ⏱️ The time to beat on {where}: {count(new.rounds, 'move')}, by {holders(new)}."
    return (
        f"🏆 **New record on {where}!** {holders(new)} took {time_of(new)}, "
        f"beating {count(old.rounds, 'move')} by {holders(old)}."
    )
