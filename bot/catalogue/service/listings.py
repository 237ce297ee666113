"""The tracks that a server can race on: the library, a fresh one, and its own."""

import random
import re
from collections.abc import Awaitable, Callable, Mapping
from difflib import get_close_matches

from bot.catalogue.model import MAX_SEED, Listing, No, Recipe, Saved
from bot.catalogue.service import cooldown, work
from bot.catalogue.service.pars import LIBRARY_PARS
from bot.catalogue.store import collection
from bot.chat.text import plain
from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from tracks import library
from tracks.generate import KINDS, Kind
from tracks.track import Track
from words import Text, brief, languages, then, worded
from words import listed as in_a_list

MOST_NAMED = 8  # of the tracks that a beginning could mean

_RACE_KINDS = [kind for kind, traits in KINDS.items() if traits.suits_races]
_SEEDED = re.compile(rf"fresh-(?:({'|'.join(_RACE_KINDS)})-)?([0-9]{{1,9}})")
_OWN = re.compile(r"own-[0-9]+")
# Before a slug, it means the library's track even where a server has its own of that name.
_LIBRARY = "library-"

# Tracks that are in no list: a pattern for their keys, and how to load one for a server.
UNLISTED = Seam[tuple[re.Pattern[str], Callable[[Service, int, str], Awaitable[Track]]]]()


FRESH = Listing("fresh", brief("Fresh track"), brief("Brand new, so nobody has raced it"))


def new_seed() -> int:
    return random.randint(0, MAX_SEED)


def listing_for(saved: Saved) -> Listing:
    about = brief("By {author}", author=saved.author) if saved.author else brief("Made here")
    return Listing(f"own-{saved.id}", saved.name, about, saved.par, saved)


def _from_library(slug: str, key: str) -> Listing:
    return Listing(key, library.library()[slug].name, library.BLURBS[slug], LIBRARY_PARS[slug])


async def listed_in(sql: Sql, server: int) -> list[Listing]:
    """A menu shows only the first 25, so a server's own come newest first, and before the tour."""
    own = [listing_for(saved) for saved in await collection.of_server(sql, server)]
    # A server may have had a name before the library did, and then keeps it.
    kept = {listing.saved.name.casefold() for listing in own if listing.saved}
    ordinary: list[Listing] = []
    tour: list[Listing] = []
    for slug in library.library():
        listing = _from_library(slug, _LIBRARY + slug if slug in kept else slug)
        (tour if slug in library.WORLD_TOUR else ordinary).append(listing)
    return [*ordinary, FRESH, *own, *tour]


async def listing_of(service: Service, server: int, typed: str) -> Listing:
    """The listing with this key, name or label, or the only one that begins so.

    A fresh track gets its seed and its kind here.
    """
    wanted, listed = _folded(typed), await listed_in(service.db, server)
    listing = _exactly(service, listed, wanted) or _beginning(listed, wanted)
    if listing is FRESH:
        return _seeded(Recipe(new_seed(), kind=random.choice(_RACE_KINDS)))
    return listing


def is_fresh(key: str) -> bool:
    return key == FRESH.key or gives_a_seed(key)


def gives_a_seed(typed: str) -> bool:
    return _SEEDED.fullmatch(_folded(typed)) is not None


def _folded(text: str) -> str:
    return " ".join(text.split()).casefold()


def _recipe(seeded: re.Match[str]) -> Recipe:
    return Recipe(int(seeded[2]), kind=Kind(seeded[1] or Kind.CIRCUIT))


def _spellings(text: Text) -> list[str]:
    """A suggestion can come back as its label, in the language of whoever saw it."""
    return [_folded(worded(text, language)) for language in languages()]


def _seeded(recipe: Recipe) -> Listing:
    seed = recipe.seed
    return Listing(f"fresh-{recipe.kind}-{seed}", FRESH.name, brief("From seed {seed}", seed=seed))


def _exactly(service: Service, listed: list[Listing], wanted: str) -> Listing | None:
    # Keys come first, so that no name takes over a button, and then a server's own names.
    own_first = sorted(listed, key=lambda listing: not listing.saved)
    return (
        _by_code(service, wanted)
        or next((it for it in listed if it.key == wanted), None)
        or next((it for it in own_first if wanted in _spellings(it.name)), None)
        or next((it for it in own_first if wanted in _spellings(it.label)), None)
    )


def _by_code(service: Service, wanted: str) -> Listing | None:
    """The listing for a key that works whether or not a list shows it."""
    if seeded := _SEEDED.fullmatch(wanted):
        return _seeded(_recipe(seeded))
    if wanted.startswith(_LIBRARY) and (slug := wanted.removeprefix(_LIBRARY)) in library.BLURBS:
        return _from_library(slug, wanted)
    if any(pattern.fullmatch(wanted) for pattern, _ in service.plugged(UNLISTED)):
        return Listing(wanted, brief("Draft"), brief("Not saved"))
    return None


def _beginning(listed: list[Listing], wanted: str) -> Listing:
    """A label begins with the name, so this serves for part of a name and for a clipped label."""
    start = wanted.rstrip("…. ")
    found = [it for it in listed if any(s.startswith(start) for s in _spellings(it.label))]
    # The button of a track that was removed must not find one that is named much like its key.
    if not (start and found) or _OWN.fullmatch(wanted):
        raise _not_found(listed, wanted)
    if len(found) == 1:
        return found[0]
    # Where a server's track shares its name with one of the library's, only the label tells which.
    names: list[Text] = [listing.name for listing in found]
    if len({_spellings(name)[0] for name in names}) < len(names):
        names = ["“" + listing.label + "”" for listing in found]
    named = in_a_list((then(name, plain) for name in names), most=MOST_NAMED, word="or")
    raise Refusal(No.SEVERAL_TRACKS, names=named)


def _not_found(listed: list[Listing], wanted: str) -> Refusal:
    names = {spelling: it.name for it in listed for spelling in _spellings(it.name)}
    if close := get_close_matches(wanted, names, n=1, cutoff=0.8):
        return Refusal(No.MISSPELT, name=names[close[0]])
    return Refusal(No.NO_SUCH_TRACK)


async def check_name_free(service: Service, sql: Sql, server: int, name: str) -> None:
    """Refuse a name that finds another track, or that will once more tracks are saved."""
    wanted = _folded(name)
    if _OWN.fullmatch(wanted) or _exactly(service, await listed_in(sql, server), wanted):
        raise Refusal(No.NAME_TAKEN)


async def present_names(sql: Sql, server: int, raced: Mapping[str, str]) -> dict[str, str]:
    """What layouts are called now, from the names that they were last raced under.

    A draft may have been raced under a made-up name, and then saved under its real one.
    """
    names: dict[str, list[str]] = {}
    for saved in await collection.of_server(sql, server):
        names.setdefault(saved.layout, []).append(saved.name)
    for track in library.library().values():
        names.setdefault(track.digest, []).append(track.name)
    return {
        layout: name if name in names.get(layout, [name]) else names[layout][0]
        for layout, name in raced.items()
    }


async def key_of(service: Service, server: int, typed: str) -> str:
    """A key that gives the same track every time."""
    return (await listing_of(service, server, typed)).key


async def find(service: Service, server: int, typed: str, user: int) -> Track:
    """The track that `listing_of` finds. A fresh one counts against the user's cooldown."""
    return await track_of(service, server, await listing_of(service, server, typed), user)


async def track_of(service: Service, server: int, listing: Listing, user: int) -> Track:
    if listing.saved:
        return await collection.load(service.db, listing.saved)
    if seeded := _SEEDED.fullmatch(listing.key):
        service.workers.slow.admit()
        with cooldown.turn(service, user):
            proof = await service.workers.slow.run(work.generate_track, _recipe(seeded))
        return proof.track
    for pattern, load in service.plugged(UNLISTED):
        if pattern.fullmatch(listing.key):
            return await load(service, server, listing.key)
    return library.library()[listing.key.removeprefix(_LIBRARY)]
