"""What a season tells its channel: a stage opens, is about to close, and has closed."""

from dataclasses import replace

from bot.catalogue.chat import picture
from bot.chat import once
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.post import Post
from bot.chat.text import dotted, link, when
from bot.core.service import Service
from bot.grand_prix.chat import table
from bot.grand_prix.chat.browsing import notice_button
from bot.grand_prix.chat.terms import SEASON
from bot.grand_prix.model.season import StageNews
from bot.grand_prix.model.series import Phase, Series
from bot.servers.chat.telling import tell
from bot.trials.chat import buttons, words
from bot.trials.chat.run import drive
from bot.trials.chat.table import replay_if_free, top_lines, waits_for_replay
from bot.trials.model.trial import Trial
from bot.trials.store import trials
from words import label

TOP = 8  # lines of a stage's table, and of the standings, in one message
NO_RIVAL = "-# With no rival, this scores points but is not a win."
OPENING, PASSING = "opening", "passing"  # marks on Drive: what becomes of its post at the close


async def is_ready(chat: Chat, series: Series) -> bool:
    return not (series.phase is Phase.SCORED and waits_for_replay(chat.service, series.since))


async def notice(chat: Chat, series: Series) -> Post | None:
    if series.phase is Phase.SCORED:
        return await _results(chat, series)
    if series.phase is not Phase.OPEN:
        return replace(await table.last_post(series), rows=[[notice_button(series)]])
    trial = await trials.load(chat.db, series.open_trial)
    post: Post | None
    match series.the_season.news:
        case StageNews.OPENED:
            post = await _opening(chat.service, series, trial)
        case StageNews.EXTENDED:
            post = Post(
                f"⏳ I was away for a while, so there is more time for {words.heading(trial)!s}. "
                f"It now closes {_closing(trial)}."
            )
        case StageNews.REMINDER:
            post = await _reminder(chat, series, trial)
    mark = OPENING if series.the_season.news is StageNews.OPENED else PASSING
    return post and replace(post, rows=[[buttons.drive(trial.id, mark), notice_button(series)]])


async def tidy(chat: Chat, series: Series) -> None:
    """Stop closed stages inviting anyone to drive, where their posts are still within sight."""
    is_open = series.phase is Phase.OPEN
    if is_open and series.the_season.news is not StageNews.OPENED:
        return
    closed = [it.trial for it in series.calendar if it.trial][: series.run if is_open else None]
    if not closed:
        return
    for found in await once.latest(chat, series.channel):
        message, marks = found.id, once.custom_ids(found)
        for trial_id in closed:
            if drive(trial_id, PASSING) in marks:
                await chat.message(series.channel, message).delete()
            elif drive(trial_id, OPENING) in marks:
                text = f"{_title(await trials.load(chat.db, trial_id))}\nThis stage has closed."
                post = Post(text, rows=[[buttons.practise(trial_id)]])
                await chat.edit(series.server, series.channel, message, post, keep_upload=True)


def _title(trial: Trial) -> str:
    return f"## 🏆 Grand Prix: {words.heading(trial)!s}"


async def _opening(service: Service, series: Series, trial: Trial) -> Post:
    lines = [
        _title(trial),
        "Drive it once, alone, whenever you like. The fewest moves win, and driving enters you.",
        dotted(f"Par {trial.course.par}", f"closes {_closing(trial)}"),
    ]
    if not series.run:
        lines.append(f"-# {SEASON.scoring(series)}.")
    return Post("\n".join(lines), await picture(service, trial.course.track, trial.course.par))


async def _reminder(chat: Chat, series: Series, trial: Trial) -> Post | None:
    users = (series.entrants[number].user for number in series.the_season.reminding)
    present = [user for user in users if user and not await has_left(chat, series.server, user)]
    text = f"⏰ You have yet to finish {words.heading(trial)!s}. It closes {when(trial.closes)}."
    direct = f"{text} {link(series.server, series.channel)}"
    pings = await tell(chat, present, direct, f"reminder {trial.id}")
    if not pings:
        return None
    mentions = " ".join(f"<@{user}>" for user in pings)
    return Post(f"{text}\n{mentions}\n-# `/gp leave` stops these reminders.", pings=pings)


async def _results(chat: Chat, series: Series) -> Post:
    service = chat.service
    trial = await trials.load(service.db, series.calendar[series.run - 1].trial or 0)
    lines = [
        f"## 🏁 {words.heading(trial)!s}",
        *map(str, await top_lines(service.db, trial, TOP)),
        *([NO_RIVAL] if len(series.results[-1]) == 1 else []),
        f"### 🏆 Standings: {table.caption(series)}",
        table.top_of(series, TOP),
    ]
    replay = await replay_if_free(chat, trial)
    controls = [buttons.table(trial.id, label("Stage table")), notice_button(series)]
    return Post("\n".join(lines), replay, [controls])


def _closing(trial: Trial) -> str:
    return f"<t:{trial.closes}:f>, {when(trial.closes)}"
