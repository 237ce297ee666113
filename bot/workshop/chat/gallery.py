"""`/track list`: pages of pictures, from which a track is opened."""

from typing import NamedTuple

from bot.catalogue.model import Listing
from bot.catalogue.service import listings
from bot.chat.actions import action
from bot.chat.controls import Button, Control
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import clip, plain
from bot.workshop.chat import browsing
from renderers.posters.gallery import PAGE_SIZE, Exhibit, draw_gallery

OWN, LIBRARY = "This server's tracks", "The library"
_LABEL_LENGTH = 16  # two such buttons fit side by side on a phone
_FOOTER = "-# Tap a track to see it and race it. `/track add` and `/track generate` make your own."


class _Page(NamedTuple):
    heading: str
    first: int  # the number of its first track
    shown: list[Listing]


async def page_post(reply: Reply, page: int) -> Post:
    pages = _pages(await listings.listed_in(reply.service.db, reply.server))
    page = min(page, len(pages) - 1)  # tracks may have been removed since
    heading, first, shown = pages[page]
    note = f"Page {page + 1} of {len(pages)}"
    lines, exhibits, openers = [], [], []
    for number, listing in enumerate(shown, first):
        assert listing.par
        track = await listings.track_of(reply.service, reply.server, listing, reply.person.id)
        exhibits.append(Exhibit(number, track, listing.par))
        lines.append(f"**{plain(listing.name)}** · par {listing.par} · {plain(listing.about)}")
        label = clip(f"{number} {listing.name}", _LABEL_LENGTH)
        openers.append(Button(label, open_track(listing.key, page)))
    png = await reply.service.workers.painter.run(draw_gallery, heading, note, exhibits)
    alt_text = "; ".join(f"{exhibit.number}: {exhibit.track.name}" for exhibit in exhibits)
    pairs = [openers[n : n + 2] for n in range(0, len(openers), 2)]  # as in the picture
    return Post(
        "\n".join([f"### {heading}", *lines, _FOOTER]),
        Upload("tracks.png", png, f"{heading}. {note}. {alt_text}."),
        [*pairs, _turners(pages, page)],
    )


def _pages(listed: list[Listing]) -> list[_Page]:
    """The server's own tracks, and then the library."""
    own = [listing for listing in listed if listing.saved]
    library = [listing for listing in listed if listing.par and not listing.saved]
    return [
        _Page(heading, start + 1, section[start : start + PAGE_SIZE])
        for heading, section in ((OWN, own), (LIBRARY, library))
        for start in range(0, len(section), PAGE_SIZE)
    ]


def _turners(pages: list[_Page], page: int) -> list[Control]:
    turners: list[Control] = [
        Button("Previous", turn_page(page - 1), disabled=page == 0),
        Button("Next", turn_page(page + 1), disabled=page == len(pages) - 1),
    ]
    library = [each.heading for each in pages].index(LIBRARY)
    if page + 1 < library:
        turners.append(Button("Library", turn_page(library)))
    return turners


@action("track-page")
async def turn_page(reply: Reply, page: int) -> None:
    await reply.update(await page_post(reply, page))


@action("track-open")
async def open_track(reply: Reply, key: str, page: int) -> None:
    await reply.update(await browsing.card(reply, key, Button("Back", turn_page(page))))
