"""Joining a series late, coming back to it and withdrawing from it."""

from bot.chat.actions import action, cancel
from bot.chat.controls import RED, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import name
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.model.series import AnySeries
from bot.grand_prix.service import entries
from bot.grand_prix.service.races import joining
from words import Text, joined, label, say


@action("gp-join")
async def join(reply: Reply, series_id: int) -> None:
    computer = await joining.join(reply.service, series_id, reply.person)
    news: list[Text | None] = [
        "🏎️",
        say("**{name}** is in the Grand Prix from the next race.", name=name(reply.person.name)),
        say("{computer} has made room.", computer=computer.name) if computer else None,
    ]
    await reply.publish(Post(joined(" ", news)))


def join_button(series: AnySeries) -> Button:
    return Button(label("Join the Grand Prix"), join(series.id))


async def ask_to_withdraw(reply: Reply, series: AnySeries) -> None:
    entries.check_can_withdraw(series, reply.person.id)
    choices = [
        Button(label("Withdraw"), withdraw(series.id), RED),
        Button(label("Stay in"), cancel()),
    ]
    await reply.say(Post(format_of(series).WITHDRAWING, rows=[choices]))


@action("gp-leave")
async def withdraw(reply: Reply, series_id: int) -> None:
    await entries.withdraw(reply.service, series_id, reply.person.id)
    await reply.update(say("Done."))
    news = say("**{name}** has withdrawn from the Grand Prix.", name=name(reply.person.name))
    await reply.publish(Post(news))
