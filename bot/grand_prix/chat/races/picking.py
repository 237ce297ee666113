"""A driver supplies the next track."""

from bot.catalogue.service import listings
from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Control
from bot.chat.reply import Reply
from bot.chat.text import name
from bot.grand_prix.service import entries as service


@action("gp-pick")
async def pick_track(reply: Reply, series_id: int, key: str) -> None:
    series = await service.load(reply.db, series_id)
    service.check_can_pick(series, reply.person.id)  # before a track is generated for nothing
    track = await listings.find(reply.service, series.server, key, reply.person.id)
    await service.pick(reply.service, series_id, reply.person, track)
    await reply.say(f"**{name(track.name)}** is next in <#{series.channel}>.")


@action("gp-track")
async def choose_track(reply: Reply, series_id: int) -> None:
    await pick_track.handler(reply, series_id, reply.chosen)


async def offer_to_pick(reply: Reply, key: str) -> list[Control]:
    """One button if a Grand Prix is waiting for this person to pick its next track."""
    waiting = await service.awaiting_pick(
        reply.service, reply.server, reply.channel, reply.person.id
    )
    if waiting is None:
        return []
    return [Button("Race it next in the Grand Prix", pick_track(waiting, key), BLUE, emoji="🏆")]
