"""The tracks that a server can race on."""

from dataclasses import dataclass

from bot.game.rules import Rules
from bot.service.refusal import Refusal
from bot.service.service import Service
from tracks import library
from tracks.track import Track


@dataclass(frozen=True)
class Entry:
    key: str  # short, and free of colons, so that a button can carry it
    name: str
    about: str


async def entries(service: Service, server: int) -> list[Entry]:
    return [Entry(key, track.name, library.BLURBS[key]) for key, track in library.library().items()]


async def key_of(service: Service, server: int, typed: str) -> str:
    """The key of the track that someone picked or named."""
    wanted = typed.strip().casefold()
    for entry in await entries(service, server):
        if wanted in (entry.key, entry.name.casefold()):
            return entry.key
    raise Refusal("There is no track by that name here. `/track list` shows them all.")


async def find(service: Service, server: int, typed: str) -> Track:
    """A track by its key or its name."""
    return library.library()[await key_of(service, server, typed)]


async def par_of(service: Service, server: int, entry: Entry) -> int:
    """Par under the standard rules."""
    return await service.solutions.par(await find(service, server, entry.key), Rules())
