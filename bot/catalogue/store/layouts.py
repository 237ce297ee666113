"""Compiled tracks, stored once each under their digest. Triggers delete one that is unused."""

import asyncio
from dataclasses import replace

from cachetools import LRUCache

from bot.catalogue.model import No
from bot.core.database import Sql
from bot.core.refusal import Refusal
from tracks.text import read_track, write_track
from tracks.track import Track

CACHE_BYTES = 16 * 2**20

_read: LRUCache[str, Track] = LRUCache(
    CACHE_BYTES, getsizeof=lambda track: len(track.road.pixels) + 16 * track.width * track.height
)
_roads: LRUCache[str, int] = LRUCache(16384)


async def save(sql: Sql, track: Track) -> None:
    """Call this in the transaction that stores its use, or it may have gone again by then."""
    if not await sql.run("SELECT 1 FROM layouts WHERE digest = ?", track.digest):
        text = await asyncio.to_thread(write_track, replace(track, name="", author=""))
        await sql.write("INSERT OR IGNORE INTO layouts VALUES (?, ?)", track.digest, text)


async def load(sql: Sql, digest: str) -> Track:
    """The track, without name or author."""
    if (track := _read.get(digest)) is None:
        if not (rows := await sql.run("SELECT text FROM layouts WHERE digest = ?", digest)):
            raise Refusal(No.TRACK_REMOVED)
        track = _read[digest] = await asyncio.to_thread(read_track, rows[0]["text"])
    return track


async def has_road_of(sql: Sql, digest: str, track: Track) -> bool:
    """Whether a layout has the same walls as a track, whatever oil, hills and start each has."""
    if (road := _roads.get(digest)) is None:  # kept apart, since far fewer whole tracks fit
        road = _roads[digest] = hash((await load(sql, digest)).road)
    return road == hash(track.road)
