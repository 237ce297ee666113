"""/race trial: the challenge's one post, and its results."""

import logging

import discord
from discord import app_commands

from bot.catalogue.chat import picture, track_names
from bot.chat import once
from bot.chat.commands import choices, slash
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, dotted, listed, names_of, when
from bot.core import deadlines
from bot.core.database import Sql
from bot.core.times import HOUR
from bot.races.chat.commands import group
from bot.servers.chat.posting import check_can_post
from bot.trials.chat import words
from bot.trials.chat.run import drive_button, practise_button
from bot.trials.chat.table import replay_if_free, table_button, top_lines, waits_for_replay
from bot.trials.model.trial import CHALLENGE_POST, RESULTS, Trial
from bot.trials.service import challenges
from bot.trials.store import table, trials

log = logging.getLogger(__name__)

MAX_NAMED = 15
MARK = "post"
_HOURS = {1: "1 hour", 3: "3 hours", 12: "12 hours", 24: "1 day", 72: "3 days", 168: "1 week"}


@slash(
    group,
    "Set a time trial: everyone drives it once, alone, whenever they like",
    name="trial",
    track="Where to drive; a fresh track unless you say",
    open_for="How long people have; a day unless you say",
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
    await reply.say(Post("Your challenge is set. Good luck!", rows=[[drive_button(trial.id)]]))


async def show(chat: Chat, trial_id: int) -> None:
    """Send the post, or bring it up to date."""
    async with chat.service.locks["challenge", trial_id]:
        trial = await trials.load(chat.db, trial_id)
        post = await _post(chat.db, trial, chat.service.now())
        try:
            await (_edit if trial.message else _send)(chat, trial, post)
        except DELIVERY_ERRORS as error:
            log.warning("challenge %d was not shown: %s", trial_id, error)
            tries = await deadlines.tries(chat.db, CHALLENGE_POST, trial_id)
            if tries < 20 and not (trial.message and is_final(error)):
                return
        async with chat.db.transaction() as transaction:
            trial = await trials.load(transaction, trial_id)
            # If someone finished meanwhile, the deadline stays for them.
            if (await _post(transaction, trial, chat.service.now())).text == post.text:
                await deadlines.clear(transaction, CHALLENGE_POST, trial_id)


async def post_results(chat: Chat, trial_id: int) -> None:
    trial = await trials.load(chat.db, trial_id)
    if waits_for_replay(chat.service, trial.closes):
        return  # and be tried again
    upload = await replay_if_free(chat.service, trial)
    lines = ["## 🏁 Results", str(words.heading(trial)), *await top_lines(chat.db, trial)]
    full_table = table_button(trial_id, "Full table")
    post = Post("\n".join(lines), upload, [[full_table, practise_button(trial_id)]])
    assert trial.channel and full_table.custom_id
    await once.announce(
        chat, RESULTS, trial_id, trial.server, trial.channel, post, full_table.custom_id
    )


async def message_deleted(chat: Chat, event: discord.RawMessageDeleteEvent) -> None:
    await challenges.posts_deleted(chat.service, [event.message_id])


async def messages_deleted(chat: Chat, event: discord.RawBulkMessageDeleteEvent) -> None:
    await challenges.posts_deleted(chat.service, list(event.message_ids))


async def _post(sql: Sql, trial: Trial, now: int) -> Post:
    field = await table.size(sql, trial.id)
    names = names_of(await table.finishers(sql, trial.id, MAX_NAMED))
    if field > len(names):
        names.append(count(field - len(names), "other"))
    lines = [f"⏱️ {words.heading(trial)!s}"]
    if not trial.is_open(now):
        lines.append(f"Closed, with {count(field, 'finisher')}.")
        return Post("\n".join(lines), rows=[[practise_button(trial.id)]])
    lines += [
        "Drive it once, alone, whenever you like. The fewest moves win.",
        dotted(f"Par {trial.course.par}", f"closes {when(trial.closes)}"),
        f"**Driven by** {listed(names)}" if names else "Nobody has driven yet. Be the first!",
    ]
    return Post("\n".join(lines), rows=[[drive_button(trial.id, MARK)]])


async def _send(chat: Chat, trial: Trial, post: Post) -> None:
    assert trial.channel
    if not trial.is_open(chat.service.now()):
        return
    upload = await picture(chat.service, trial.course.track, trial.course.par)
    post = Post(post.text, upload, post.rows)
    message = await once.send(chat, trial.server, trial.channel, post, f"challenge {trial.id}") or 0
    await trials.set_message(chat.db, trial.id, message)


async def _edit(chat: Chat, trial: Trial, post: Post) -> None:
    assert trial.channel and trial.message
    fields = (await post.in_(await chat.language_in(trial.server))).to_edit(keep_upload=True)
    try:
        await chat.message(trial.channel, trial.message).edit(**fields)
    except discord.NotFound:  # it was deleted while the bot was down
        await challenges.posts_deleted(chat.service, [trial.message])
