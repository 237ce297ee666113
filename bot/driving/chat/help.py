"""/help: the game in one picture."""

import asyncio
from collections.abc import Callable
from functools import cache

from bot.chat.commands import slash
from bot.chat.controls import Control
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.core.service import Seam
from renderers.posters.lesson import draw_lesson

# Each makes a button for someone who is learning, shown under /help and in a newcomer's lobby.
FIRST_STEPS = Seam[Callable[[], Control]]()

TEXT = """\
## 🏁 Racetrack
Your car **repeats its last move**. Each turn an arrow changes that by one square, and ⏺️ changes \
nothing. Speed builds up slowly and comes off slowly, so **brake before the bend**. Touch a wall \
and you crash. The fewest moves win; if that is level, whoever gets further past the line.

**Two minutes, alone:** `/daily` has a new track every day. `/race trial` sets a challenge.
**Start:** `/race new`, then **Add computer** or invite friends `with`, then **Start**. \
All here now? Pick **Live**.
**Oil** makes you keep your speed. **Hills** slow you going up, and let you roll going down. \
Take numbered **checkpoints** in order.
**No hurry:** you are pinged on your turn. **My car** queues moves ahead, `/race mine` lists your \
races, and `/race away` covers a holiday.
-# Also `/gp new` for a series, `/track list`, `/track add` to draw your own, `/leaderboard`, \
`/profile` and `/privacy`."""

ALT_TEXT = (
    "A car repeats its last move, and may land on that point or any of its eight neighbours. "
    "The nine buttons pick among them. A path that touches a wall is a crash."
)

_lesson = cache(draw_lesson)


@slash(None, "Learn Racetrack in one picture", name="help")
async def help_command(reply: Reply) -> None:
    picture = await asyncio.to_thread(_lesson)
    steps = [make() for make in reply.service.plugged(FIRST_STEPS)]
    await reply.say(Post(TEXT, Upload("how-to-play.png", picture, ALT_TEXT), [steps]))
