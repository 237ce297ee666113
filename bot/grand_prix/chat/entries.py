"""Joining a series late, coming back to it and withdrawing from it."""

from bot.chat.actions import action, cancel
from bot.chat.controls import RED, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import name
from bot.grand_prix.chat.terms import terms_of
from bot.grand_prix.model.series import Series
from bot.grand_prix.service import entries as service


@action("gp-join")
async def join(reply: Reply, series_id: int) -> None:
    computer = await service.join(reply.service, series_id, reply.person)
    room = f", in place of {computer.name}" if computer else ""
    await reply.publish(
        Post(f"🏎️ **{name(reply.person.name)}** is in the Grand Prix from the next race{room}.")
    )


async def ask_to_withdraw(reply: Reply, series: Series) -> None:
    service.check_can_withdraw(series, reply.person.id)
    choices = [Button("Withdraw", withdraw(series.id), RED), Button("Stay in", cancel())]
    await reply.say(Post(terms_of(series).withdrawing, rows=[choices]))


@action("gp-leave")
async def withdraw(reply: Reply, series_id: int) -> None:
    await service.withdraw(reply.service, series_id, reply.person.id)
    await reply.update("You have withdrawn.")
    await reply.publish(Post(f"**{name(reply.person.name)}** has withdrawn from the Grand Prix."))
