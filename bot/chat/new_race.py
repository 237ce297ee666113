"""Opening a lobby, here or in a new thread."""

import discord

from bot.chat.actions import BLUE, action, button
from bot.chat.permissions import check_permissions
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import clip
from bot.game.rules import PRESETS
from bot.service import catalogue, lobby
from bot.service.lobby import ChannelTaken

THREAD_NAME_LENGTH = 100


async def new_race(reply: Reply, track: str, preset: str) -> None:
    """Open a lobby or, where the channel is taken or full of talk, offer a thread."""
    key = await catalogue.key_of(reply.service, reply.server, track)
    thread = button("Race in a thread", in_thread(key, preset), BLUE, emoji="🧵")
    can_thread = isinstance(reply.interaction.channel, discord.TextChannel)
    try:
        await lobby.check_free(reply.service.db, reply.channel)
        if can_thread and reply.bot.chatter.is_busy(reply.channel):
            text = "This channel is busy, and a board would soon scroll away."
            await reply.say(Post(text, rows=[[thread, button("Race here", here(key, preset))]]))
        else:
            await here.handler(reply, key, preset)
    except ChannelTaken as taken:
        await reply.say(Post(str(taken), rows=[[thread] * can_thread]))


@action("here")
async def here(reply: Reply, key: str, preset: str) -> None:
    await check_permissions(reply)
    track = await catalogue.find(reply.service, reply.server, key)
    heat = await lobby.open_lobby(
        reply.service, reply.server, reply.channel, reply.person, track, PRESETS[preset]
    )
    if reply.is_private:
        await reply.update("Your lobby is open.")
    await reply.show(heat.id)


@action("thread")
async def in_thread(reply: Reply, key: str, preset: str) -> None:
    service, channel, rules = reply.service, reply.interaction.channel, PRESETS[preset]
    assert isinstance(channel, discord.TextChannel)
    await check_permissions(reply, new_thread=True)
    track = await catalogue.find(service, reply.server, key)
    # Whatever would refuse the lobby must do so before an empty thread is left behind.
    await lobby.check_host(service, reply.server, reply.person)
    await service.solutions.par(track, rules)
    thread = await channel.create_thread(
        name=clip(f"🏁 {track.name}", THREAD_NAME_LENGTH), type=discord.ChannelType.public_thread
    )
    heat = await lobby.open_lobby(service, reply.server, thread.id, reply.person, track, rules)
    await reply.update(f"Your lobby is open in {thread.mention}.")
    await reply.show(heat.id)
