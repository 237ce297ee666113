"""What a season tells its channel: a stage opens, is about to close, and has closed."""

from dataclasses import replace

from bot.catalogue.chat import picture
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.post import Post
from bot.chat.text import dotted, link, when
from bot.core.service import Service
from bot.core.times import MINUTE
from bot.grand_prix.chat import table
from bot.grand_prix.chat.browsing import notice_button
from bot.grand_prix.chat.terms import SEASON
from bot.grand_prix.model.season import News
from bot.grand_prix.model.series import Phase, Series
from bot.servers.chat.telling import tell
from bot.trials.chat import words
from bot.trials.chat.run import drive_button
from bot.trials.chat.table import is_replaying, replay_of, table_button, top_lines
from bot.trials.model.trial import Trial
from bot.trials.store import trials

TOP = 8  # lines of a stage's table, and of the standings, in one message
REPLAY_WAIT = 10 * MINUTE  # and then the results go without one


async def is_ready(chat: Chat, series: Series) -> bool:
    waits = series.phase is Phase.SCORED and chat.service.now() < series.since + REPLAY_WAIT
    return not (waits and is_replaying(chat.service))


async def notice(chat: Chat, series: Series) -> Post | None:
    if series.phase is Phase.SCORED:
        return await _results(chat.service, series)
    if series.phase is not Phase.OPEN:
        return replace(await table.last_post(series), rows=[[notice_button(series)]])
    trial = await trials.load(chat.db, series.open_trial)
    post: Post | None
    match series.the_season.news:
        case News.OPENED:
            post = await _opening(chat.service, series, trial)
        case News.EXTENDED:
            post = Post(
                f"⏳ I was away for a while, so there is more time for {words.heading(trial)}. "
                f"It now closes {_closing(trial)}."
            )
        case News.REMINDER:
            post = await _reminder(chat, series, trial)
    return post and replace(post, rows=[[drive_button(trial.id), notice_button(series)]])


async def _opening(service: Service, series: Series, trial: Trial) -> Post:
    lines = [
        f"## 🏆 Grand Prix: {words.heading(trial)}",
        "Drive it once, alone, whenever you like. The fewest moves win, and driving enters you.",
        dotted(f"Par {trial.course.par}", f"closes {_closing(trial)}"),
        f"-# {SEASON.scoring(series)}.",
    ]
    return Post("\n".join(lines), await picture(service, trial.course.track, trial.course.par))


async def _reminder(chat: Chat, series: Series, trial: Trial) -> Post | None:
    users = (series.entrants[number].user for number in series.the_season.reminding)
    present = [user for user in users if user and not await has_left(chat, series.server, user)]
    text = f"⏰ You have yet to finish {words.heading(trial)}. It closes {when(trial.closes)}."
    direct = f"{text} {link(series.server, series.channel)}"
    pings = await tell(chat, present, direct, f"reminder {trial.id}", again=True)
    if not pings:
        return None
    mentions = " ".join(f"<@{user}>" for user in pings)
    return Post(f"{text}\n{mentions}\n-# `/gp leave` stops these reminders.", pings=pings)


async def _results(service: Service, series: Series) -> Post:
    trial = await trials.load(service.db, series.calendar[series.run - 1].trial or 0)
    lines = [
        f"## 🏁 {words.heading(trial)}",
        *await top_lines(service.db, trial, TOP),
        f"### 🏆 Standings: {table.progress(series)}",
        table.top_of(series, TOP),
    ]
    replay = None if is_replaying(service) else await replay_of(service, trial)
    controls = [table_button(trial.id, "Stage table"), notice_button(series)]
    return Post("\n".join(lines), replay, [controls])


def _closing(trial: Trial) -> str:
    return f"<t:{trial.closes}:f>, {when(trial.closes)}"
