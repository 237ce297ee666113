"""A driver supplies the next track."""

from discord import SelectOption

from bot.catalogue.service import listings as catalogue
from bot.chat.actions import action
from bot.chat.reply import Reply
from bot.chat.text import clip, name
from bot.core.service import Service
from bot.grand_prix.service import entries as service


async def track_options(service: Service, server: int) -> list[SelectOption]:
    return [
        SelectOption(label=entry.name, value=entry.key, description=clip(entry.about, 100))
        for entry in await catalogue.entries(service, server)
    ]


@action("gp-pick")
async def pick_track(reply: Reply, series_id: int, key: str) -> None:
    series = await service.load(reply.service.db, series_id)
    service.check_can_pick(series, reply.person.id)  # before a track is generated for nothing
    track = await catalogue.find(reply.service, series.server, key, reply.person.id)
    await service.pick(reply.service, series_id, reply.person, track)
    await reply.say(f"**{name(track.name)}** is next in <#{series.channel}>.")


@action("gp-track")
async def choose_track(reply: Reply, series_id: int) -> None:
    await pick_track.handler(reply, series_id, reply.chosen)
