"""The demo's first message: one press into each part of the game."""

from collections.abc import Sequence

from bot.catalogue.model import Recipe
from bot.catalogue.service import listings
from bot.chat.actions import BLUE, action, button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.drivers.computer import Level
from bot.game.rules import PRESETS, Preset
from bot.races.chat.board import keeper
from bot.races.service import lobby
from bot.trials.chat import daily
from bot.trials.chat.school import school_button
from bot.workshop.chat import making
from tracks import library

TEXT = """\
## 🏁 Racetrack
Your car repeats its last move, and each arrow changes that by one square. Brake before the bend!

This is the real bot in a simulated Discord. Press a button, or type `/` for every command. \
**Menu** brings you back here.
-# You play all four people here. Type `/race new` and invite them in its `with` option, then \
pick {friend} at the top to answer."""


def menu_post(people: Sequence[str]) -> Post:
    buttons = [
        school_button(),
        button("Race a computer", race(), BLUE, emoji="🤖"),
        button("Today's track", daily.start(), BLUE, emoji="🏎️"),
        button("Design a track", design(), BLUE, emoji="🛠️"),
    ]
    return Post(TEXT.format(friend=people[1]), rows=[buttons[:2], buttons[2:]])


@action("demo-race")
async def race(reply: Reply) -> None:
    heat = await lobby.open_lobby(
        reply.service,
        reply.server,
        reply.channel,
        reply.person,
        library.library()[library.FIRST],
        PRESETS[Preset.CASUAL],
        computers=[Level.ROOKIE],
    )
    await lobby.start(reply.service, heat.id, reply.person)
    await keeper.show(reply, heat.id)


@action("demo-design")
async def design(reply: Reply) -> None:
    await making.generate(reply, Recipe(listings.new_seed()))
