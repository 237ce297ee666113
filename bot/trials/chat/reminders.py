"""Remind me: turning it on and off, and the direct message."""

import logging

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import link, when
from bot.servers.chat import telling
from bot.trials.chat import buttons, words
from bot.trials.model.daily import MOST_IGNORED
from bot.trials.service import daily, reminders
from bot.trials.store import reminders as stored
from words import lines, say

log = logging.getLogger(__name__)


@action(buttons.REMIND)
async def start(reply: Reply) -> None:
    await reminders.start(reply.service, reply.server, reply.person.id, reply.channel)
    await telling.remember_language(reply)
    promise = say(
        "On a day when you have not driven, I will send you one direct message, "
        "a few hours before the close."
    )
    await reply.say(Post("🔔 " + promise, rows=[[buttons.stop_reminding(reply.server)]]))


@action(buttons.STOP_REMINDING)
async def stop(reply: Reply, server: int, _mark: str) -> None:
    await reminders.stop(reply.service, server, reply.person.id)
    await reply.say("🔕 " + say("No more reminders. **Remind me** turns them on again."))


async def send(chat: Chat, reminder_id: int) -> None:
    service, reminder = chat.service, await stored.load(chat.db, reminder_id)
    if (day := await reminders.day_owed(service, reminder)) is None:
        return
    streak = await daily.streak_of(service, reminder.server, reminder.user)
    is_last = reminder.ignored + 1 == MOST_IGNORED
    nudge = say(
        "Today's track closes {when}. Type `/daily` in {channel} to drive it.",
        when=when(day.ends),
        channel=link(reminder.server, reminder.channel),
    )
    text = lines(
        "🔔 " + nudge,
        words.streak_line(streak) if streak.days else None,
        "-# " + say("This is my last reminder, unless you drive today.") if is_last else None,
    )
    off = buttons.stop_reminding(reminder.server, str(day.number))
    try:
        await once.send_direct(chat, reminder.user, Post(text, rows=[[off]]), off.custom_id)
    except DELIVERY_ERRORS as error:
        log.info("reminder %d was not delivered: %s", reminder_id, error)
        if is_final(error):  # their direct messages are closed, or they have left
            await reminders.stop(service, reminder.server, reminder.user)
    else:
        await reminders.note_sent(service, reminder, day)
