"""What every message about one track shares: its picture, its facts and the ways to race it."""

import asyncio
from collections.abc import Sequence

from bot import scenes
from bot.chat.actions import BLUE, GREEN, action, button
from bot.chat.post import Control, Upload
from bot.chat.reply import Reply
from bot.chat.text import count, listed
from bot.grand_prix.chat.picking import pick_track
from bot.grand_prix.service import entries as series
from bot.races.chat.opening import new_race
from bot.servers import store as settings
from renderers.board import draw
from tracks.geometry import Point
from tracks.track import Track


def facts(track: Track) -> str:
    features = ["oil"] * track.has_oil + ["a hill"] * track.has_hill
    if track.checkpoints:
        features.append(count(len(track.checkpoints), "checkpoint"))
    kind = f"A {'circuit' if track.line else 'sprint'} of {track.width}×{track.height} squares"
    return f"{kind}, with {listed(features)}." if features else f"{kind}."


async def picture(
    track: Track, par: int, line: Sequence[Point] = (), narrow: Sequence[Point] = ()
) -> Upload:
    scene = scenes.track_scene(track, caption=f"Par {par}", line=line, narrow=narrow)
    alt_text = f"{track.name}. {facts(track)} Par is {par}."
    return Upload("track.png", await asyncio.to_thread(draw, scene), alt_text)


def race_button(custom_id: str) -> Control:
    return button("Race it", custom_id, GREEN, emoji="🏁")


async def grand_prix_buttons(reply: Reply, key: str) -> list[Control]:
    """One button if a Grand Prix is waiting for this person to pick its next track."""
    waiting = await series.awaiting_pick(
        reply.service, reply.server, reply.channel, reply.person.id
    )
    if waiting is None:
        return []
    return [button("Race it next in the Grand Prix", pick_track(waiting, key), BLUE, emoji="🏆")]


@action("track-race")
async def race_it(reply: Reply, key: str) -> None:
    await new_race(reply, key, (await settings.of_server(reply.service.db, reply.server)).preset)
