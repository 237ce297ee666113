"""The tracks on a calendar, and the calendars that the library offers."""

from dataclasses import replace

from bot.catalogue.service import layouts
from bot.core.database import Sql, Transaction
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Fixture
from bot.grand_prix.model.scoring import draw
from bot.grand_prix.model.series import AnySeries
from tracks.library import WORLD_TOUR, library
from tracks.track import Track


def fixture_on(track: Track) -> Fixture:
    return Fixture(track.digest, track.name)


async def track_of(sql: Sql, fixture: Fixture) -> Track:
    return replace(await layouts.load(sql, fixture.layout), name=fixture.track_name)


def world_tour() -> list[Track]:
    return [library()[slug] for slug in WORLD_TOUR]


def is_world_tour(series: AnySeries) -> bool:
    return [fixture.layout for fixture in series.calendar] == [it.digest for it in world_tour()]


def lot(series: AnySeries) -> list[Track]:
    """The library in the order in which this series draws from it, unraced tracks first."""
    tracks = {track.digest: track for slug, track in library().items() if slug not in WORLD_TOUR}
    used = {fixture.layout for fixture in series.calendar}
    return draw(tracks, used, f"{series.seed}.{len(series.calendar)}")


async def save_with_layouts(transaction: Transaction, series: AnySeries) -> None:
    """Write a series whose calendar may have gained tracks from the library."""
    used = {fixture.layout for fixture in series.calendar}
    for track in library().values():
        if track.digest in used:
            await layouts.save(transaction, track)
    await store.save(transaction, series)
