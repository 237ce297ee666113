"""/help: the game in one picture."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.chat.commands import slash
from bot.chat.controls import Control
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.core.service import Seam
from renderers.posters.lesson import draw_lesson
from words import brief, lines, say

# Each makes a button for someone who is learning, shown under /help and in a newcomer's lobby.
FIRST_STEPS = Seam[Callable[[], Control]]()

TEXT = lines(
    "## 🏁 Racetrack",
    say(
        "Your car **repeats its last move**. An arrow changes that by one square, and ⏺️ changes "
        "nothing. Slowing down takes time, so **brake before the bend**. Touch a wall and you "
        "crash. The fewest moves win."
    ),
    "- " + say("`/daily`: drive today's track by yourself."),
    "- " + say("`/race new`: race friends or computers."),
    "- " + say("`/gp new`: hold a Grand Prix."),
    "- " + say("`/track add`: draw your own track."),
    "-# "
    + say("On oil you cannot steer. Hills slow you going up. Touch numbered checkpoints in order."),
    "-# " + say("More: {commands}", commands="`/race mine` `/leaderboard` `/profile` `/privacy`"),
)

ALT_TEXT = say(
    "A car repeats its last move, and may land on that point or any of its eight neighbours. "
    "The nine buttons pick among them. A path that touches a wall is a crash."
)


@slash(None, brief("Learn Racetrack in one picture"), name="help")
async def help_command(reply: Reply) -> None:
    picture = Upload("how-to-play.png", partial(asyncio.to_thread, draw_lesson), ALT_TEXT)
    await reply.say(Post(TEXT, picture, [[make() for make in reply.service.plugged(FIRST_STEPS)]]))
