"""`/track list`: pages of pictures, from which a track is opened."""

from collections.abc import Sequence

from bot.catalogue.model import Listing
from bot.catalogue.service import listings
from bot.chat.actions import action
from bot.chat.controls import Button
from bot.chat.pages import Page
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import clip
from bot.workshop.chat import browsing
from renderers.posters.gallery import PAGE_SIZE, Exhibit, draw_gallery
from words import Language, brief, dotted, label, lines, say

_LABEL_LENGTH = 16  # two such buttons fit side by side on a phone


async def page_post(reply: Reply, wanted: int) -> Post:
    """The server's own tracks, and then the library, which starts a page of its own."""
    listed = await listings.listed_in(reply.db, reply.server)
    own = [listing for listing in listed if listing.saved]
    library = [listing for listing in listed if listing.par and not listing.saved]
    own_pages = -(-len(own) // PAGE_SIZE)
    page = Page.of(own_pages * PAGE_SIZE + len(library), wanted, PAGE_SIZE)
    if page.number < own_pages:
        heading, section, first = brief("This server's tracks"), own, page.first
    else:
        heading, section, first = brief("The library"), library, page.first - own_pages * PAGE_SIZE
    shown = section[first : first + PAGE_SIZE]
    exhibits = await _exhibits(reply, shown, first)

    async def drawing(language: Language) -> bytes:
        painter = reply.service.workers.painter
        return await painter.run(draw_gallery, heading, page.title or "", exhibits, language)

    titles, names, openers = [], [], []
    for listing, exhibit in zip(shown, exhibits, strict=True):
        titles.append(browsing.title_line(exhibit.track.name, exhibit.par, listing))
        names.append(f"{exhibit.number} {exhibit.track.name}")
        openers.append(Button(clip(names[-1], _LABEL_LENGTH), open_track(listing.key, page.number)))
    turners = page.buttons(turn_page)
    if page.number + 1 < own_pages:
        turners.append(Button(label("Library"), turn_page(own_pages)))
    footer = say("Tap a track to race it. `/track add` and `/track generate` make your own.")
    pairs = [openers[n : n + 2] for n in range(0, len(openers), 2)]  # as in the picture
    return Post(
        lines("### " + heading, *titles, "-# " + footer),
        Upload("tracks.png", drawing, dotted(heading, page.title, *names)),
        [*pairs, turners],
    )


async def _exhibits(reply: Reply, shown: Sequence[Listing], skipped: int) -> list[Exhibit]:
    exhibits = []
    for number, listing in enumerate(shown, skipped + 1):
        assert listing.par
        track = await listings.track_of(reply.service, reply.server, listing, reply.person.id)
        exhibits.append(Exhibit(number, track, listing.par))
    return exhibits


@action("track-page")
async def turn_page(reply: Reply, page: int) -> None:
    await reply.update(await page_post(reply, page))


@action("track-open")
async def open_track(reply: Reply, key: str, page: int) -> None:
    await reply.update(await browsing.card(reply, key, Button(label("Back"), turn_page(page))))
