"""The tracks that a server can race on: the library, a fresh one, and its own."""

import random
import re
from dataclasses import dataclass

from bot.catalogue.store import collection
from bot.catalogue.store.collection import Saved
from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.workshop import store as drafts
from bot.workshop.service import limits as workshop_limits
from bot.workshop.service import work as workshop_jobs
from bot.workshop.store import Draft, Recipe
from tracks import library
from tracks.track import Track

MAX_SEED = 999_999_999

# Keys that are in no list. A draft's holds part of its digest, so only its maker knows it.
_SEEDED = re.compile(r"fresh-([0-9]{1,9})")
_DRAFT = re.compile(r"draft-([0-9]{1,18})-[0-9a-f]{12}")


@dataclass(frozen=True)
class Entry:
    key: str  # short, and free of colons, so that a button can carry it
    name: str
    about: str
    saved: Saved | None = None  # for a server's own


FRESH = Entry("fresh", "Fresh track", "a newly generated circuit that nobody has raced")


def new_seed() -> int:
    return random.randint(0, MAX_SEED)


def draft_key(draft: Draft) -> str:
    return f"draft-{draft.id}-{draft.proof.track.digest[:12]}"


def entry_for(saved: Saved) -> Entry:
    about = f"by {saved.author}" if saved.author else "made in this server"
    return Entry(f"own-{saved.id}", saved.name, about, saved)


def built_in() -> list[Entry]:
    tracks = library.library().items()
    return [*(Entry(key, track.name, library.BLURBS[key]) for key, track in tracks), FRESH]


async def entries(service: Service, server: int) -> list[Entry]:
    """A menu shows only the first 25, so the server's own tracks come newest first."""
    return [*built_in(), *map(entry_for, await collection.of_server(service.db, server))]


async def entry_of(service: Service, server: int, typed: str) -> Entry:
    """The entry that someone picked or named. A fresh track gets its seed here."""
    wanted = " ".join(typed.split()).casefold()
    if wanted in (FRESH.key, FRESH.name.casefold()):
        wanted = f"fresh-{new_seed()}"
    if seeded := _SEEDED.fullmatch(wanted):
        return Entry(wanted, FRESH.name, f"generated from seed {seeded[1]}")
    if _DRAFT.fullmatch(wanted):
        return Entry(wanted, "Draft", "not saved")
    listed = await entries(service, server)
    # Keys first, so that no name can take over another track's buttons.
    known = {entry.name.casefold(): entry for entry in listed} | {e.key: e for e in listed}
    if wanted not in known:
        raise Refusal("There is no track by that name here. `/track list` shows them all.")
    return known[wanted]


async def check_name_free(sql: Sql, server: int, name: str) -> None:
    taken = [word for entry in built_in() for word in (entry.key, entry.name)]
    taken += [saved.name for saved in await collection.of_server(sql, server)]
    if name.casefold() in map(str.casefold, taken):
        raise Refusal("Another track here has that name. Press **Name** and choose a new one.")


async def key_of(service: Service, server: int, typed: str) -> str:
    """A key that gives the same track every time."""
    return (await entry_of(service, server, typed)).key


async def find(service: Service, server: int, typed: str, user: int) -> Track:
    """A track by its key or its name. A fresh one counts against the user's cooldown."""
    entry = await entry_of(service, server, typed)
    if entry.saved:
        return await collection.load(service.db, entry.saved)
    if seeded := _SEEDED.fullmatch(entry.key):
        service.workers.slow.admit()
        workshop_limits.take_turn(service, user)
        proof = await service.workers.slow.run(workshop_jobs.generate, Recipe(int(seeded[1])))
        return proof.track
    if drafted := _DRAFT.fullmatch(entry.key):
        draft = await drafts.load(service.db, server, int(drafted[1]))
        if draft is None or draft_key(draft) != entry.key:
            raise Refusal(
                "That draft has since been changed, saved or dropped. "
                "Use its latest preview, or pick a track from `/track list`."
            )
        return draft.proof.track
    return library.library()[entry.key]


async def with_pars(service: Service, server: int) -> list[tuple[Entry, int | None]]:
    """Every entry, and its par under the standard rules."""
    pars = await service.workers.quick.run(workshop_jobs.library_pars)
    listed = await entries(service, server)
    return [(entry, entry.saved.par if entry.saved else pars.get(entry.key)) for entry in listed]
