"""Listing, showing, exporting and removing tracks, and announcing a new one."""

import asyncio
import re

from anyascii import anyascii

from bot.catalogue.service import listings as catalogue
from bot.catalogue.service.listings import Entry
from bot.catalogue.store import collection
from bot.chat.actions import RED, action, button, cancel
from bot.chat.client import RacetrackClient
from bot.chat.once import tell
from bot.chat.post import MAX_CONTENT, Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.core import deadlines
from bot.game.rules import Rules
from bot.records.chat.lines import record_lines
from bot.workshop.chat import cards
from bot.workshop.chat.preview import maker_of
from bot.workshop.service import drafts as workshop
from tracks.text import write_track
from tracks.track import Track

PAGE_LINES = 15
_FOOTER = "-# `/track show` shows one. `/track add` and `/track generate` make your own."


async def list_page(reply: Reply, page: int) -> Post:
    pages = _pages(await catalogue.with_pars(reply.service, reply.server))
    page = min(page, len(pages) - 1)  # tracks may have been removed since
    heading, lines = pages[page]
    turners = [
        button("Previous", turn_page(page - 1), disabled=page == 0),
        button("Next", turn_page(page + 1), disabled=page == len(pages) - 1),
    ]
    title = f"### {heading}" + f" · page {page + 1} of {len(pages)}" * (len(pages) > 1)
    return Post("\n".join([title, *lines, _FOOTER]), rows=[turners] * (len(pages) > 1))


def _pages(listed: list[tuple[Entry, int | None]]) -> list[tuple[str, list[str]]]:
    """The server's own tracks, and then the library, in pages that each fit a message."""
    pages: list[tuple[str, list[str]]] = []
    for entry, par in sorted(listed, key=lambda pair: pair[0].saved is None):
        heading = "This server's tracks" if entry.saved else "The library"
        line = f"**{plain(entry.name)}**{f' · par {par}' if par else ''} · {plain(entry.about)}"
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
    service, (entry, track) = reply.service, await _look_up(reply, typed)
    par = entry.saved.par if entry.saved else await service.solutions.par(track, Rules())
    lines = [*_about(entry, track, par), *await record_lines(service, reply.server, track)]
    rows = [
        [cards.race_button(cards.race_it(entry.key))],
        await cards.grand_prix_buttons(reply, entry.key),
    ]
    await reply.say(Post("\n".join(lines), await cards.picture(track, par), rows))


async def export(reply: Reply, typed: str) -> None:
    _, track = await _look_up(reply, typed)
    text = await asyncio.to_thread(write_track, track)
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(track.name).lower()))[:60]
    words = f"**{plain(track.name)}** as a file. `/track add` reads it back, in any server."
    await reply.say(Post(words, Upload(f"{stem}.txt", text.encode())))


async def ask_to_remove(reply: Reply, typed: str) -> None:
    saved = await workshop.removable(reply.service, maker_of(reply), typed)
    text = (
        f"Remove **{plain(saved.name)}** from this server? Races on it, and their results, stay. "
        "`/track export` keeps a copy."
    )
    key = catalogue.entry_for(saved).key
    await reply.say(
        Post(text, rows=[[button("Remove it", remove(key), RED), button("Keep it", cancel())]])
    )


@action("track-remove")
async def remove(reply: Reply, key: str) -> None:
    saved = await workshop.remove(reply.service, maker_of(reply), key)
    await reply.update(f"**{plain(saved.name)}** is removed.")


async def announce(bot: RacetrackClient, track_id: int) -> None:
    """Tell a channel about the track that was saved in it."""
    db = bot.service.db
    if saved := await collection.get(db, track_id):
        entry, track = catalogue.entry_for(saved), await collection.load(db, saved)
        post = Post(
            "✏️ New track: " + "\n".join(_about(entry, track, saved.par)),
            await cards.picture(track, saved.par),
            [[cards.race_button(cards.race_it(entry.key))]],
        )
        if not await tell(bot, workshop.NEW_TRACK, track_id, saved.channel, post):
            return
    await deadlines.clear(db, workshop.NEW_TRACK, track_id)


async def _look_up(reply: Reply, typed: str) -> tuple[Entry, Track]:
    entry = await catalogue.entry_of(reply.service, reply.server, typed)
    return entry, await catalogue.find(reply.service, reply.server, entry.key, reply.person.id)


def _about(entry: Entry, track: Track, par: int) -> list[str]:
    lines = [f"**{plain(track.name)}** · par {par} · {plain(entry.about)}", cards.facts(track)]
    if entry.saved and entry.saved.user:  # a file can name anyone as its author
        lines.append(f"-# Added by <@{entry.saved.user}>")
    return lines
