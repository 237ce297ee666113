"""The way into the driving school, and from one lesson to the next."""

import discord

from bot.chat.actions import action
from bot.chat.controls import BLUE, GREY, Button, Control
from bot.chat.reply import Reply
from bot.core.service import Service
from bot.trials.chat.run import Extra, show
from bot.trials.model.lessons import LESSONS, is_passed
from bot.trials.model.trial import LESSON, Run
from bot.trials.service import school


def school_button(style: discord.ButtonStyle = GREY) -> Control:
    return Button("Driving school", enrol(), style, emoji="🎓")


@action("school")
async def enrol(reply: Reply) -> None:
    await lesson.handler(reply, await school.lesson_due(reply.service, reply.person.id))


@action("lesson")
async def lesson(reply: Reply, number: int) -> None:
    await show(reply, await school.take_lesson(reply.service, reply.server, reply.person, number))


async def after_run(_: Service, run: Run) -> Extra:
    following = (run.trial.number or 0) + 1
    if run.trial.purpose == LESSON and following in LESSONS and is_passed(run):
        return Extra(buttons=[Button("Next lesson", lesson(following), BLUE, emoji="🎓")])
    return Extra()
