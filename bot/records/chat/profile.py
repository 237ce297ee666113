"""/profile: one driver's racing in this server."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.chat.commands import slash
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import name
from bot.core.database import Sql
from bot.core.people import names
from bot.core.refusal import Person
from bot.core.service import Seam, Service
from bot.records.chat.leaderboard import RECOUNTING, unranked
from bot.records.chat.lines import rules_of, time_of
from bot.records.model import Best
from bot.records.service.ratings import active_since
from bot.records.service.times import track_names
from bot.records.store import ratings, results, times
from renderers.kit.text import can_draw
from renderers.posters.table import Table, draw_table
from words import Text, brief, caption, dotted, lines, say

MAX_BESTS = 8

_Count = Callable[[Sql, int, int], Awaitable[int]]  # from the server and the driver
TITLES = Seam[_Count]()  # in a Grand Prix
MONTHS_WON = Seam[_Count]()  # of dailies
# More lines, from the server, the driver and who is reading. Empty if there is nothing to say.
SECTIONS = Seam[Callable[[Service, int, int, int], Awaitable[Sequence[Text]]]]()


@slash(
    None,
    brief("See a driver's races, rating, medals and best times"),
    player=brief("Whose profile. Leave it out for your own"),
)
async def profile(reply: Reply, player: discord.User | None = None) -> None:
    db, server, who = reply.db, reply.server, player or reply.interaction.user
    if player and isinstance(who, discord.Member):
        await names.refresh(db, server, Person(who.id, who.display_name, username=who.name))
    found = [*await _titles(reply, who.id), *await _racing(reply, who.id)]
    for section in reply.service.plugged(SECTIONS):
        found += await section(reply.service, server, who.id, reply.person.id)
    if not found and who.id != reply.person.id:
        raise Objection(say("{name} has no results here yet.", name=name(who.display_name)))
    if not found:
        raise Objection(
            say("No results here yet. `/daily` takes two minutes, and `/race new` starts a race.")
        )
    upload = None
    if bests := await times.bests_of(db, server, who.id, MAX_BESTS):
        tracks = await track_names(db, server, (best.layout for best in bests))
        heading = brief("Best times")
        found += ["### " + heading, *(_line(best, tracks[best.layout]) for best in bests)]
        table = Table(
            who.display_name if can_draw(who.display_name) else who.name,
            heading,
            # Translators: the second heading is for a figure such as +2, the moves over par.
            (caption("Moves"), caption("To par")),
            [_row(best, tracks[best.layout]) for best in bests],
        )
        upload = Upload("profile.png", partial(asyncio.to_thread, draw_table, table, 0), heading)
    await reply.say(Post(lines(f"## {name(who.display_name)}", *found), upload))


async def _titles(reply: Reply, user: int) -> list[Text]:
    async def count(seam: Seam[_Count]) -> int:
        return sum([await won(reply.db, reply.server, user) for won in reply.service.plugged(seam)])

    titles, months = await count(TITLES), await count(MONTHS_WON)
    won = dotted(
        brief("{n} Grand Prix title", "{n} Grand Prix titles", n=titles) if titles else None,
        brief("{n} month of dailies won", "{n} months of dailies won", n=months)
        if months
        else None,
    )
    return ["🏆 " + won] if titles or months else []


async def _racing(reply: Reply, user: int) -> list[Text]:
    career = await results.career(reply.db, reply.server, user)
    if not career.races:
        return []
    tally = dotted(
        brief("{n} race", "{n} races", n=career.races),
        brief("{n} win", "{n} wins", n=career.wins),
        brief("{n} crash", "{n} crashes", n=career.crashes),
    )
    return [tally, await _rating(reply.db, reply.server, active_since(reply.service), user)]


async def _rating(sql: Sql, server: int, since: int, user: int) -> Text:
    if await ratings.recount_at(sql, server) is not None:
        return RECOUNTING
    if (own := await ratings.ranking_of(sql, server, since, user)) is None:
        return await unranked(sql, server, user)
    return say(
        "Rating **{points}**, #{rank} of {count}",
        points=own.points,
        rank=own.rank,
        count=await ratings.count(sql, server, since),
    )


def _line(best: Best, track: str) -> Text:
    lap = brief("Fastest lap {moves}", moves=best.best_lap) if best.rules.laps > 1 else None
    return dotted("**" + time_of(best) + "**", lap, rules_of(best.rules), name(track))


def _row(best: Best, track: str) -> tuple[str, Text, tuple[str, str]]:
    gap = f"{best.rounds - best.par:+}" if best.rounds != best.par else "0"
    return "", dotted(track, rules_of(best.rules)), (str(best.rounds), gap)
