"""The demo's first message: one press into each part of the game."""

from bot.catalogue.model import Recipe
from bot.catalogue.service import listings
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.drivers.computer import Level
from bot.game.rules import PRESETS, Preset
from bot.races.chat.board import keeper
from bot.races.service import lobby
from bot.trials.chat import buttons, daily
from bot.workshop.chat import making
from tracks import library
from words import Language, label, lines, say

TEXT = lines(
    "## 🏁 Racetrack",
    say("Your car repeats its last move. Each arrow changes that by one square, so brake early!"),
    say("This is the real bot in a pretend Discord. Press a button, or type `/` for a command."),
    "-# "
    + say(
        "You play all four people: choose one at the top. To invite the others, type `/race new` "
        "and pick `with`."
    ),
)


async def send_menu(chat: Chat, channel: int, language: Language) -> int:
    ways_in = [
        buttons.school(),
        Button(label("Race a computer"), race(), BLUE, emoji="🤖"),
        Button(label("Today's track"), daily.start(), BLUE, emoji="🏎️"),
        Button(label("Design a track"), design(), BLUE, emoji="🛠️"),
    ]
    menu = await Post(TEXT, rows=[ways_in[:2], ways_in[2:]]).in_(language)
    return (await chat.channel(channel).send(**menu.to_send())).id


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
