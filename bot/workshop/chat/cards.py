"""The ways to race a track, which every message about one offers."""

from collections.abc import Awaitable, Callable

from bot.chat.actions import action
from bot.chat.controls import GREEN, Button, Control
from bot.chat.reply import Reply
from bot.core.service import Seam
from bot.races.chat.opening import new_race
from words import label

# More buttons for the track with this key, for whoever is looking at it.
TRACK_USES = Seam[Callable[[Reply, str], Awaitable[list[Control]]]]()


def race_button(custom_id: str) -> Control:
    return Button(label("Race it"), custom_id, GREEN, emoji="🏁")


async def other_uses(reply: Reply, key: str) -> list[Control]:
    return [use for offer in reply.service.plugged(TRACK_USES) for use in await offer(reply, key)]


@action("track-race")
async def race_it(reply: Reply, key: str) -> None:
    await new_race(reply, key, None)
