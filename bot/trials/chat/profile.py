"""Trials in /profile and /race mine."""

from bot.chat.text import link
from bot.core.service import Service
from bot.trials.chat import words
from bot.trials.service import daily
from bot.trials.store import runs
from words import Text, dotted, say


async def section(service: Service, server: int, user: int, reader: int) -> list[Text]:
    medals = await runs.medals_of(service.db, server, user, reader)
    streak = await daily.streak_of(service, server, user)
    said: list[Text] = []
    if medals:
        won = (f"{words.symbol_of(it)} ×{medals[it]}" for it in (*words.MEDALS, None) if medals[it])
        said.append(dotted(say("{n} trial", "{n} trials", n=medals.total()), *won))
    if streak.best:
        said.append(words.streak_line(streak))
    return ["### " + say("Time trials"), *said] if said else []


async def unfinished_runs(service: Service, user: int) -> list[Text]:
    """The way back to each run that someone has left half driven."""
    return [
        dotted(
            "⏱️ " + words.heading_of(run.title, run.track),
            words.closes(run.closes),
            link(run.server, run.channel, run.message) if run.channel else "`/daily`",
        )
        for run in await runs.unfinished(service.db, user)
    ]
