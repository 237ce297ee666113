"""A driver supplies the next track."""

from bot.catalogue.service import listings
from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Control
from bot.chat.reply import Reply
from bot.chat.text import name
from bot.grand_prix.service.editing import load
from bot.grand_prix.service.races import tracks
from words import label, say


@action("gp-pick")
async def pick_track(reply: Reply, series_id: int, key: str) -> None:
    series = await load(reply.db, series_id)
    tracks.check_can_pick(series, reply.person.id)  # before a track is generated for nothing
    track = await listings.find(reply.service, series.server, key, reply.person.id)
    await tracks.pick(reply.service, series_id, reply.person, track)
    channel = f"<#{series.channel}>"
    await reply.say(
        say("**{track}** is next in {channel}.", track=name(track.name), channel=channel)
    )


@action("gp-track")
async def choose_track(reply: Reply, series_id: int) -> None:
    await pick_track.handler(reply, series_id, reply.chosen)


async def offer_to_pick(reply: Reply, key: str) -> list[Control]:
    """One button if a Grand Prix is waiting for this person to pick its next track."""
    series = await tracks.awaiting_pick(reply.service, reply.server, reply.channel, reply.person.id)
    if series is None:
        return []
    return [Button(label("Race it next"), pick_track(series, key), BLUE, emoji="🏆")]
