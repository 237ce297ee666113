"""What a season tells its channel: a stage opens, is about to close, and has closed."""

import logging
from dataclasses import replace

from bot.catalogue.chat import picture
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.controls import Control
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.text import link, when
from bot.grand_prix.chat import ending, sending, table
from bot.grand_prix.chat.browsing import standings_button
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.model.season import Phase, Season, StageNews
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.editing import edit, of_format
from bot.servers.chat.telling import tell
from bot.trials.chat import buttons, words
from bot.trials.chat.table import replay_if_free, top_lines
from bot.trials.model.trial import Trial
from bot.trials.service import trials
from words import Text, brief, dotted, joined, label, lines, say

log = logging.getLogger(__name__)


async def post_notice(chat: Chat, series: Series[Season]) -> None:
    season = series.state
    latest = next((it.trial for it in reversed(series.calendar) if it.trial), None)
    trial = await trials.load(chat.db, latest) if latest else None
    if trial is None or not series.live:
        post = await ending.last_post(chat.db, series)
        await sending.send(chat, series, post, f"last {series.notice}")
    elif season.phase is Phase.SCORED:
        if not await sending.sent(chat, series, name := f"results {trial.id}"):
            await sending.send(chat, series, await _results(chat, series, trial), name)
    elif season.news is StageNews.OPENED:
        upload = await picture(chat.service, trial.course.track, trial.course.par)
        post = replace(_opening(series, trial), upload=upload)
        await sending.send(chat, series, post, f"stage {trial.id}")
    elif season.news is StageNews.EXTENDED:
        # Translators: {time} is a date and a time of day.
        more = say("I was away, so there is more time. It now closes {time}.", time=_closing(trial))
        post = Post(lines("⏳ " + words.heading(trial), more), rows=_controls(series, trial))
        await sending.send(chat, series, post, sending.passing(series.notice))
    else:
        await _remind(chat, series, trial)


def _opening(series: Series[Season], trial: Trial) -> Post:
    title = "## 🏆 " + dotted(brief("Grand Prix"), words.heading(trial))
    if trial.final:
        return Post(
            lines(title, say("This stage has closed.")), rows=[[buttons.practise(trial.id)]]
        )
    text = lines(
        title,
        say("Drive it once, whenever you like. The fewest moves win."),
        # Translators: {time} is a date and a time of day.
        say("It closes {time}.", time=_closing(trial)),
        None if series.done else "-# " + format_of(series).scoring(),
    )
    return Post(text, rows=_controls(series, trial))


async def mend_openings(chat: Chat, series: Series[Season]) -> None:
    """A stage's post says when it closes, or that it has."""
    for number in range(series.state.mended, len(series.calendar)):
        if (trial_id := series.calendar[number].trial) is None:
            return
        trial = await trials.load(chat.db, trial_id)
        if trial.final or series.state.news is StageNews.EXTENDED:
            await _mend_opening(chat, series, trial)
        if trial.final:
            async with edit(chat.service, series.id, wake=False) as stored:
                of_format(stored, Season).state.mended = number + 1


async def _mend_opening(chat: Chat, series: Series[Season], trial: Trial) -> None:
    try:
        if message := await sending.sent(chat, series, f"stage {trial.id}"):
            # Not by `chat.edit`: one that meets the cap on old edits must raise, to be retried.
            post = await _opening(series, trial).in_(await chat.language_in(series.server))
            await chat.message(series.channel, message).edit(**post.to_edit(keep_upload=True))
    except DELIVERY_ERRORS as error:
        if not is_final(error):
            raise
        log.warning("series %d: a stage's post was not mended: %s", series.id, error)


async def _remind(chat: Chat, series: Series[Season], trial: Trial) -> None:
    users = (series.entrants[number].user for number in series.state.reminding)
    present = [user for user in users if user and not await has_left(chat, series.server, user)]
    left = say("You have yet to finish it. It closes {time}.", time=when(trial.closes))
    text = lines("⏰ " + words.heading(trial), left)
    direct = joined(" ", [text, link(series.server, series.channel)])
    if pings := await tell(chat, present, direct, f"reminder {trial.id}"):
        mentions = " ".join(f"<@{user}>" for user in pings)
        text = lines(text, mentions, "-# " + say("`/gp leave` stops these reminders."))
        post = Post(text, rows=_controls(series, trial), pings=pings)
        await sending.send(chat, series, post, sending.passing(series.notice))


async def _results(chat: Chat, series: Series[Season], trial: Trial) -> Post:
    alone = say("With no rival, this scores points but is not a win.")
    text = lines(
        "## 🏁 " + words.heading(trial),
        *await top_lines(chat.db, trial, table.TOP),
        "-# " + alone if len(series.results[-1]) == 1 else None,
        "### 🏆 " + table.heading(series),
        table.top_of(series),
    )
    controls = [buttons.table(trial.id, label("Stage table")), standings_button(series)]
    return Post(text, await replay_if_free(chat, trial), [controls])


def _controls(series: Series[Season], trial: Trial) -> list[list[Control]]:
    return [[buttons.drive(trial.id), standings_button(series)]]


def _closing(trial: Trial) -> Text:
    return f"<t:{trial.closes}:f> ({when(trial.closes)})"
