"""Showing, exporting and removing tracks, and announcing a new one."""

import asyncio
import re

from bot.catalogue.chat import facts, picture
from bot.catalogue.model import Listing
from bot.catalogue.service import collection, listings
from bot.chat import once
from bot.chat.actions import action, cancel
from bot.chat.context import Chat
from bot.chat.controls import RED, Button, Control
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.core import deadlines
from bot.game.rules import Rules
from bot.records.chat.lines import record_lines
from bot.workshop.chat import cards
from bot.workshop.chat.preview import maker_of
from bot.workshop.model import NEW_TRACK
from bot.workshop.service import saving
from tracks.text import write_track
from tracks.track import Track
from words import Text, brief, dotted, label, lines, say, then


async def show(reply: Reply, typed: str) -> None:
    await reply.say(await card(reply, typed))


async def card(reply: Reply, typed: str, *more: Control) -> Post:
    """A track with its records and the ways to race it. `more` go beside Race it."""
    service, (listing, track) = reply.service, await _look_up(reply, typed)
    par = listing.par or await service.solutions.par(track, Rules())
    text = lines(_about(listing, track, par), await record_lines(service, reply.server, track))
    rows = [
        [cards.race_button(cards.race_it(listing.key)), *more],
        await cards.other_uses(reply, listing.key),
    ]
    return Post(text, await picture(service, track, par), rows)


async def export(reply: Reply, typed: str) -> None:
    _, track = await _look_up(reply, typed)
    text = await asyncio.to_thread(write_track, track)
    stem = "-".join(re.findall(r"\w+", track.name.lower()))[:60] or "track"
    words = say(
        "Here is **{track}** as a file. `/track add` reads it, in any server.",
        track=plain(track.name),
    )
    await reply.say(Post(words, Upload(f"{stem}.txt", text.encode())))


async def ask_to_remove(reply: Reply, typed: str) -> None:
    saved = await saving.removable(reply.service, maker_of(reply), typed)
    text = say(
        "Remove **{track}** from this server? Its races and results stay. "
        "`/track export` gives you a copy.",
        track=plain(saved.name),
    )
    key = listings.listing_for(saved).key
    await reply.say(
        Post(
            text,
            rows=[
                [Button(label("Remove it"), remove(key), RED), Button(label("Keep it"), cancel())]
            ],
        )
    )


@action("track-remove")
async def remove(reply: Reply, key: str) -> None:
    saved = await saving.remove(reply.service, maker_of(reply), key)
    await reply.update(say("**{track}** is removed.", track=plain(saved.name)))


async def announce(chat: Chat, track_id: int) -> None:
    """Tell a channel about the track that was saved in it."""
    if (saved := await collection.get(chat.db, track_id)) is None:
        await deadlines.clear(chat.db, NEW_TRACK, track_id)
        return
    listing, track = listings.listing_for(saved), await collection.load(chat.db, saved)
    race_it = cards.race_it(listing.key)
    post = Post(
        lines("### ✏️ " + say("New track"), _about(listing, track, saved.par)),
        await picture(chat.service, track, saved.par),
        [[cards.race_button(race_it)]],
    )
    await once.announce(chat, NEW_TRACK, track_id, saved.server, saved.channel, post, race_it)


async def _look_up(reply: Reply, typed: str) -> tuple[Listing, Track]:
    listing = await listings.listing_of(reply.service, reply.server, typed)
    return listing, await listings.track_of(reply.service, reply.server, listing, reply.person.id)


def title_line(name: str, par: int, listing: Listing) -> Text:
    return dotted(f"**{plain(name)}**", brief("Par {par}", par=par), then(listing.about, plain))


def _about(listing: Listing, track: Track, par: int) -> Text:
    user = listing.saved and listing.saved.user  # a file can name anyone as its author
    added = "-# " + say("Added by {name}", name=f"<@{user}>") if user else None
    return lines(title_line(track.name, par, listing), facts(track), added)
