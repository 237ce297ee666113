"""/profile: one driver's racing in this server."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.chat.commands import slash
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, name
from bot.core.database import Sql
from bot.core.service import Seam, Service
from bot.driving.chat.words import against_par
from bot.records.chat.leaderboard import RECOUNTING
from bot.records.chat.lines import rules_of
from bot.records.store import ratings, results, times
from bot.records.store.times import Best
from renderers.posters.table import Table, draw_table

MAX_BESTS = 8

# How many titles a driver has won in a server.
TITLES = Seam[Callable[[Sql, int, int], Awaitable[int]]]()
# More lines, from the server, the driver and who is reading. Empty if there is nothing to say.
SECTIONS = Seam[Callable[[Service, int, int, int], Awaitable[list[str]]]]()


@slash(
    None,
    "See a driver's races, rating, medals and best times here",
    player="Whose; your own unless you say",
)
async def profile(reply: Reply, player: discord.User | None = None) -> None:
    db, server, who = reply.db, reply.server, player or reply.interaction.user
    career = await results.career(db, server, who.id)
    titles = sum([await won(db, server, who.id) for won in reply.service.plugged(TITLES)])
    sections: list[str] = []
    for section in reply.service.plugged(SECTIONS):
        sections += await section(reply.service, server, who.id, reply.person.id)
    if not (career.races or titles or sections):
        raise Objection(
            f"{'They have' if who.id != reply.person.id else 'You have'} no result in this "
            "server yet. `/daily` takes two minutes, and `/race new` starts a race."
        )
    tally = " · ".join(
        (
            count(career.races, "race"),
            count(career.wins, "win"),
            count(career.crashes, "crash", "crashes"),
            count(titles, "title"),
        )
    )
    racing = []
    if career.races:
        racing = [tally, await _rating(db, server, who.id)]
    elif titles:
        racing = [f"🏆 {count(titles, 'title')}"]
    lines = [f"## {name(who.display_name)}", *racing, *sections]
    upload = None
    if bests := await times.bests_of(db, server, who.id, MAX_BESTS):
        lines += ["### Best times", *map(_line, bests)]
        table = Table(who.display_name, tally, ("Moves", "To par"), [*map(_row, bests)])
        picture = await asyncio.to_thread(draw_table, table)
        upload = Upload("profile.png", picture, "The best times, as listed in the message.")
    await reply.say(Post("\n".join(lines), upload))


async def _rating(sql: Sql, server: int, user: int) -> str:
    if await ratings.recount_at(sql, server) is not None:
        return RECOUNTING
    if (own := await ratings.ranking_of(sql, server, user)) is None:
        return "No rating yet: that takes a race in which you and another person each make 3 moves."
    return f"Rated **{own.points}**, #{own.rank} of {await ratings.count(sql, server)}"


def _line(best: Best) -> str:
    lap = f", fastest lap {best.best_lap}" if best.rules.laps > 1 else ""
    time = f"**{count(best.rounds, 'move')}** ({against_par(best.rounds, best.par)}){lap}"
    return f"{time} · {rules_of(best.rules)} · {name(best.track)}"


def _row(best: Best) -> tuple[str, str, tuple[str, str]]:
    gap = f"{best.rounds - best.par:+}" if best.rounds != best.par else "par"
    return "", f"{best.track} · {rules_of(best.rules)}", (str(best.rounds), gap)
