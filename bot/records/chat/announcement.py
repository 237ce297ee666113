"""Telling the channel of a new track record."""

from contextlib import suppress

from bot.chat.client import RacetrackClient
from bot.chat.once import tell
from bot.chat.post import Post
from bot.chat.text import count, plain
from bot.core import deadlines
from bot.core.service import Gone
from bot.records.chat.lines import holders, rules_of, time_of
from bot.records.store import results
from bot.records.store import times as records
from bot.records.store.times import Record


async def announce(bot: RacetrackClient, heat_id: int) -> None:
    db = bot.service.db
    if await results.is_unshown(db, heat_id):
        return  # the result comes first, and the timer will try again
    with suppress(Gone):
        heat = await bot.service.heat(heat_id)
        lines = [
            _line(
                new, await records.best(db, heat.server, heat.track.digest, new.rules.key, heat_id)
            )
            for new in await records.held_by(db, heat)
        ]
        post = Post("\n".join(lines))
        if lines and not await tell(bot, records.DEADLINE, heat_id, heat.channel, post):
            return
    await deadlines.clear(db, records.DEADLINE, heat_id)


def _line(new: Record, old: Record | None) -> str:
    where = f"{plain(new.track)} ({rules_of(new.rules)})"
    if old is None:
        return f"-# ⏱️ The time to beat on {where}: {count(new.rounds, 'move')}, by {holders(new)}."
    return (
        f"🏆 **New record on {where}!** {holders(new)} took {time_of(new)}, "
        f"beating {count(old.rounds, 'move')} by {holders(old)}."
    )
