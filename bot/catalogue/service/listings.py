"""The tracks that a server can race on: the library, a fresh one, and its own."""

import random
import re
from collections.abc import Awaitable, Callable

from bot.catalogue.model import MAX_SEED, Listing, No, Recipe, Saved
from bot.catalogue.service import cooldown, work
from bot.catalogue.store import collection
from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from tracks import library
from tracks.track import Track

_SEEDED = re.compile(r"fresh-([0-9]{1,9})")

# Tracks that are in no list: a pattern for their keys, and how to load one for a server.
UNLISTED = Seam[tuple[re.Pattern[str], Callable[[Service, int, str], Awaitable[Track]]]]()


FRESH = Listing("fresh", "Fresh track", "a newly generated circuit that nobody has raced")


def new_seed() -> int:
    return random.randint(0, MAX_SEED)


def listing_for(saved: Saved) -> Listing:
    about = f"by {saved.author}" if saved.author else "made in this server"
    return Listing(f"own-{saved.id}", saved.name, about, saved)


def built_in() -> list[Listing]:
    tracks = library.library().items()
    return [*(Listing(key, track.name, library.BLURBS[key]) for key, track in tracks), FRESH]


async def listed_in(service: Service, server: int) -> list[Listing]:
    """A menu shows only the first 25, so the server's own tracks come newest first."""
    return [*built_in(), *map(listing_for, await collection.of_server(service.db, server))]


async def listing_of(service: Service, server: int, typed: str) -> Listing:
    """The listing that someone picked or named. A fresh track gets its seed here."""
    wanted = " ".join(typed.split()).casefold()
    if wanted in (FRESH.key, FRESH.name.casefold()):
        wanted = f"fresh-{new_seed()}"
    if seeded := _SEEDED.fullmatch(wanted):
        return Listing(wanted, FRESH.name, f"generated from seed {seeded[1]}")
    if any(pattern.fullmatch(wanted) for pattern, _ in service.plugged(UNLISTED)):
        return Listing(wanted, "Draft", "not saved")
    listed = await listed_in(service, server)
    # Keys first, so that no name can take over another track's buttons.
    known = {listing.name.casefold(): listing for listing in listed} | {e.key: e for e in listed}
    if wanted not in known:
        raise Refusal(No.NO_SUCH_TRACK)
    return known[wanted]


async def check_name_free(sql: Sql, server: int, name: str) -> None:
    taken = [word for listing in built_in() for word in (listing.key, listing.name)]
    taken += [saved.name for saved in await collection.of_server(sql, server)]
    if name.casefold() in map(str.casefold, taken):
        raise Refusal(No.NAME_TAKEN)


async def key_of(service: Service, server: int, typed: str) -> str:
    """A key that gives the same track every time."""
    return (await listing_of(service, server, typed)).key


async def find(service: Service, server: int, typed: str, user: int) -> Track:
    """A track by its key or its name. A fresh one counts against the user's cooldown."""
    listing = await listing_of(service, server, typed)
    if listing.saved:
        return await collection.load(service.db, listing.saved)
    if seeded := _SEEDED.fullmatch(listing.key):
        service.workers.slow.admit()
        cooldown.take_turn(service, user)
        proof = await service.workers.slow.run(work.generate_track, Recipe(int(seeded[1])))
        return proof.track
    for pattern, load in service.plugged(UNLISTED):
        if pattern.fullmatch(listing.key):
            return await load(service, server, listing.key)
    return library.library()[listing.key]


async def with_pars(service: Service, server: int) -> list[tuple[Listing, int | None]]:
    """Every listing, and its par under the standard rules."""
    pars = await service.workers.quick.run(work.library_pars)
    listed = await listed_in(service, server)
    return [
        (listing, listing.saved.par if listing.saved else pars.get(listing.key))
        for listing in listed
    ]
