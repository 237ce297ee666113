"""Listing, showing, exporting and removing tracks, and announcing a new one."""

import asyncio
import re

from anyascii import anyascii

from bot.catalogue.chat import facts, picture
from bot.catalogue.model import Listing
from bot.catalogue.service import listings
from bot.catalogue.store import collection
from bot.chat import once
from bot.chat.actions import RED, action, button, cancel
from bot.chat.context import Chat
from bot.chat.post import MAX_CONTENT, Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.core import deadlines
from bot.game.rules import Rules
from bot.records.chat.lines import record_lines
from bot.workshop.chat import cards
from bot.workshop.chat.preview import maker_of
from bot.workshop.model import NEW_TRACK
from bot.workshop.service import drafts
from tracks.formats.text import write_track
from tracks.track import Track

PAGE_LINES = 15
_FOOTER = "-# `/track show` shows one. `/track add` and `/track generate` make your own."


async def list_page(reply: Reply, page: int) -> Post:
    pages = _pages(await listings.with_pars(reply.service, reply.server))
    page = min(page, len(pages) - 1)  # tracks may have been removed since
    heading, lines = pages[page]
    turners = [
        button("Previous", turn_page(page - 1), disabled=page == 0),
        button("Next", turn_page(page + 1), disabled=page == len(pages) - 1),
    ]
    if len(pages) == 1:
        return Post("\n".join([f"### {heading}", *lines, _FOOTER]))
    title = f"### {heading} · page {page + 1} of {len(pages)}"
    return Post("\n".join([title, *lines, _FOOTER]), rows=[turners])


def _pages(listed: list[tuple[Listing, int | None]]) -> list[tuple[str, list[str]]]:
    """The server's own tracks, and then the library, in pages that each fit a message."""
    pages: list[tuple[str, list[str]]] = []
    for listing, par in sorted(listed, key=lambda pair: pair[0].saved is None):
        heading = "This server's tracks" if listing.saved else "The library"
        line = f"**{plain(listing.name)}**{f' · par {par}' if par else ''} · {plain(listing.about)}"
        last, lines = pages[-1] if pages else ("", [])
        too_long = len("\n".join([*lines, line])) > MAX_CONTENT - 2 * len(_FOOTER)
        if heading != last or len(lines) == PAGE_LINES or too_long:
            pages.append((heading, []))
        pages[-1][1].append(line)
    return pages


@action("track-page")
async def turn_page(reply: Reply, page: int) -> None:
    await reply.update(await list_page(reply, page))


async def show(reply: Reply, typed: str) -> None:
    service, (listing, track) = reply.service, await _look_up(reply, typed)
    par = listing.saved.par if listing.saved else await service.solutions.par(track, Rules())
    lines = [*_about(listing, track, par), *await record_lines(service, reply.server, track)]
    rows = [
        [cards.race_button(cards.race_it(listing.key))],
        await cards.other_uses(reply, listing.key),
    ]
    await reply.say(Post("\n".join(lines), await picture(track, par), rows))


async def export(reply: Reply, typed: str) -> None:
    _, track = await _look_up(reply, typed)
    text = await asyncio.to_thread(write_track, track)
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(track.name).lower()))[:60]
    words = f"**{plain(track.name)}** as a file. `/track add` reads it back, in any server."
    await reply.say(Post(words, Upload(f"{stem}.txt", text.encode())))


async def ask_to_remove(reply: Reply, typed: str) -> None:
    saved = await drafts.removable(reply.service, maker_of(reply), typed)
    text = (
        f"Remove **{plain(saved.name)}** from this server? Races on it, and their results, stay. "
        "`/track export` keeps a copy."
    )
    key = listings.listing_for(saved).key
    await reply.say(
        Post(text, rows=[[button("Remove it", remove(key), RED), button("Keep it", cancel())]])
    )


@action("track-remove")
async def remove(reply: Reply, key: str) -> None:
    saved = await drafts.remove(reply.service, maker_of(reply), key)
    await reply.update(f"**{plain(saved.name)}** is removed.")


async def announce(chat: Chat, track_id: int) -> None:
    """Tell a channel about the track that was saved in it."""
    if (saved := await collection.get(chat.db, track_id)) is None:
        await deadlines.clear(chat.db, NEW_TRACK, track_id)
        return
    listing, track = listings.listing_for(saved), await collection.load(chat.db, saved)
    race_it = cards.race_it(listing.key)
    post = Post(
        "✏️ New track: " + "\n".join(_about(listing, track, saved.par)),
        await picture(track, saved.par),
        [[cards.race_button(race_it)]],
    )
    await once.announce(chat, NEW_TRACK, track_id, saved.channel, post, mark=race_it)


async def _look_up(reply: Reply, typed: str) -> tuple[Listing, Track]:
    listing = await listings.listing_of(reply.service, reply.server, typed)
    return listing, await listings.find(reply.service, reply.server, listing.key, reply.person.id)


def _about(listing: Listing, track: Track, par: int) -> list[str]:
    lines = [f"**{plain(track.name)}** · par {par} · {plain(listing.about)}", facts(track)]
    if listing.saved and listing.saved.user:  # a file can name anyone as its author
        lines.append(f"-# Added by <@{listing.saved.user}>")
    return lines
