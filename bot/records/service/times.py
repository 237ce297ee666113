"""Track records, and what their tracks are called."""

from collections.abc import Iterable

from bot.catalogue.service import listings
from bot.core.database import Sql
from bot.races.model.heat import Heat
from bot.records.model import Record
from bot.records.store import times
from bot.records.store.times import strike as strike

MAX_FOUND = 25


async def track_names(sql: Sql, server: int, layouts: Iterable[str]) -> dict[str, str]:
    """For layouts that have a time, the one last raced first."""
    return await listings.present_names(sql, server, await times.raced_as(sql, server, layouts))


async def held_by(sql: Sql, heat: Heat) -> list[tuple[str, Record]]:
    """The records that were set in a race and still stand, each with its track's name."""
    names = await track_names(sql, heat.server, [heat.track.digest])
    return [
        (names[it.layout], it) for it in await times.in_classes_of(sql, heat) if it.heat == heat.id
    ]


async def search(sql: Sql, server: int, typed: str) -> list[tuple[str, Record]]:
    """Some of the records on tracks whose name holds `typed`, each with that name."""
    names = await track_names(sql, server, await times.layouts_in(sql, server))
    wanted = typed.strip().casefold()
    found = [layout for layout, name in names.items() if wanted in name.casefold()][:MAX_FOUND]
    return [(names[it], record) for it in found for record in await times.on_track(sql, server, it)]
