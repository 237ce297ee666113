"""/race trial: the challenge's one post, and its results."""

import logging
from dataclasses import replace

import discord
from discord import app_commands

from bot.catalogue.chat import picture, track_names
from bot.chat import once
from bot.chat.commands import choices, slash
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import driver, drivers
from bot.core import deadlines
from bot.core.database import Sql
from bot.core.times import HOUR
from bot.races.chat.commands import group
from bot.servers.chat.posting import check_can_post
from bot.trials.chat import buttons, words
from bot.trials.chat.table import replay_if_free, top_lines, waits_for_replay
from bot.trials.model.trial import CHALLENGE_POST, RESULTS, Trial
from bot.trials.service import challenges
from bot.trials.store import table, trials
from words import Text, brief, dotted, duration, label, lines, listed, say

log = logging.getLogger(__name__)

MAX_NAMED = 15
MOST_TRIES = 20  # about half a day of them
_HOURS = {hours: duration(hours * HOUR) for hours in (1, 3, 12, 24, 72, 168)}


@slash(
    group,
    brief("Set a challenge: everyone drives one track once, whenever they like"),
    name="trial",
    track=brief("Where to drive; a fresh track unless you say"),
    open_for=brief("How long people have; a day unless you say"),
)
@app_commands.autocomplete(track=track_names)
@app_commands.choices(open_for=choices(_HOURS))
async def set_challenge(reply: Reply, track: str | None = None, open_for: str = "24") -> None:
    check_can_post(reply.interaction.app_permissions, reply.interaction.channel)
    trial = await challenges.set_challenge(
        reply.service, reply.server, reply.channel, reply.person, track, int(open_for) * HOUR
    )
    await reply.acknowledge()
    await show(reply.chat, trial.id)
    await reply.say(
        Post(say("Your challenge is set. Good luck!"), rows=[[buttons.drive(trial.id)]])
    )


async def show(chat: Chat, trial_id: int) -> None:
    """Send the post, or bring it up to date."""
    async with chat.service.locks["challenge", trial_id]:
        owed = await deadlines.find(chat.db, CHALLENGE_POST, trial_id)
        trial = await trials.load(chat.db, trial_id)
        post = await _post(chat.db, trial)
        try:
            done = await (_edit if trial.message else _send)(chat, trial, post)
        except DELIVERY_ERRORS as error:
            log.warning("challenge %d was not shown: %s", trial_id, error)
            done = bool(trial.message) and is_final(error)
        if done or await deadlines.tries(chat.db, CHALLENGE_POST, trial_id) >= MOST_TRIES:
            await deadlines.settle(chat.db, owed)


async def post_results(chat: Chat, trial_id: int) -> None:
    trial = await trials.load(chat.db, trial_id)
    if waits_for_replay(chat.service, trial.closes):
        return  # and be tried again
    upload = await replay_if_free(chat, trial)
    text = lines("## 🏁 " + say("Results"), words.heading(trial), *await top_lines(chat.db, trial))
    whole = buttons.table(trial_id, label("Full table"))
    post = Post(text, upload, [[whole, buttons.practise(trial_id)]])
    assert trial.channel
    await once.announce(chat, RESULTS, trial_id, trial.server, trial.channel, post, whole.custom_id)


async def message_deleted(chat: Chat, event: discord.RawMessageDeleteEvent) -> None:
    await challenges.posts_deleted(chat.service, [event.message_id])


async def messages_deleted(chat: Chat, event: discord.RawBulkMessageDeleteEvent) -> None:
    await challenges.posts_deleted(chat.service, list(event.message_ids))


async def _post(sql: Sql, trial: Trial) -> Post:
    heading, field = "⏱️ " + words.heading(trial), await table.size(sql, trial.id)
    if trial.final:
        closed = dotted(say("Closed"), words.driver_count(field))
        return Post(lines(heading, closed), rows=[[buttons.practise(trial.id)]])
    setter = await trials.setter_name(sql, trial)
    finishers: list[Text] = drivers(await table.finishers(sql, trial.id, MAX_NAMED))
    if more := field - len(finishers):
        finishers.append(say("{n} more", "{n} more", n=more))
    text = lines(
        heading,
        setter and say("{name} challenges you!", name=driver(setter)),
        say("Drive it once, whenever you like. The fewest moves win."),
        dotted(words.par(trial), words.closes(trial.closes)),
        say("**Driven by** {names}", names=listed(finishers))
        if finishers
        else say("Nobody has driven yet. Be the first!"),
    )
    return Post(text, rows=[[buttons.drive(trial.id, "post")]])


async def _send(chat: Chat, trial: Trial, post: Post) -> bool:
    assert trial.channel
    if not trial.final:
        upload = await picture(chat.service, trial.course.track, trial.course.par)
        post, name = replace(post, upload=upload), f"challenge {trial.id}"
        if message := await once.send(chat, trial.server, trial.channel, post, name):
            await trials.set_message(chat.db, trial.id, message)
        else:
            await challenges.post_deleted(chat.service, trial.id)
    return True


async def _edit(chat: Chat, trial: Trial, post: Post) -> bool:
    """False if Discord will not take the edit just now."""
    assert trial.channel and trial.message
    if await chat.edit(trial.server, trial.channel, trial.message, post, keep_upload=True):
        return True
    try:
        await chat.message(trial.channel, trial.message).fetch()
    except discord.NotFound:  # it was deleted while the bot was down
        await challenges.post_deleted(chat.service, trial.id)
        return True
    return False
