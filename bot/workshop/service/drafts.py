"""Making a track: a draft is started, edited, and then saved to its server."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from unicodedata import category

from anyascii import anyascii

from bot.catalogue.model import Listing, Recipe, Saved
from bot.catalogue.service import cooldown, listings
from bot.catalogue.service.work import generate_track
from bot.catalogue.store import collection
from bot.core import deadlines
from bot.core.refusal import Gone, Refusal
from bot.core.service import Service
from bot.core.times import DAY
from bot.drivers.proving import Proof
from bot.workshop import store
from bot.workshop.model import EXPIRY, NEW_TRACK, Draft, Edit, Maker, No
from bot.workshop.service import limits, work
from tracks.formats.text import MAX_NAME
from tracks.generate.names import circuit_name
from tracks.track import Track

DRAFT_LIFE = DAY
KEYS = re.compile(r"draft-[0-9]{1,18}-[0-9a-f]{12}")
MAX_DRAFTS = cooldown.BURST

# Called once the checks are passed and the wait begins.
Started = Callable[[], Awaitable[None]]


async def add(
    service: Service, maker: Maker, name: str, fetch: Callable[[], Awaitable[bytes]]
) -> Draft:
    """Start a draft from a picture or text, which is fetched only if it will be used."""
    await limits.check_may_add(service.db, maker)
    async with _new_job(service, maker):
        proof = await _run(service, work.read, await fetch(), name)
        track = proof.track
        name = _tidy(track.name) or circuit_name(Random(track.digest))
        track = replace(track, name=name, author=_tidy(track.author))
        return await _start(service, maker, proof._replace(track=track), None)


async def generate(service: Service, maker: Maker, recipe: Recipe, started: Started) -> Draft:
    async with _new_job(service, maker):
        await started()
        proof = await _run(service, generate_track, recipe)
        return await _start(service, maker, proof, recipe)


async def draft_of(service: Service, maker: Maker, draft_id: int) -> Draft:
    draft = await store.load(service.db, maker.server, draft_id)
    if draft is None or draft.user != maker.person.id:
        raise Gone(No.DRAFT_GONE, kept=MAX_DRAFTS)
    return draft


async def track_of(service: Service, server: int, key: str) -> Track:
    draft = await store.load(service.db, server, int(key.split("-")[1]))
    if draft is None or draft.key != key:
        raise Refusal(No.DRAFT_CHANGED)
    return draft.proof.track


async def export(service: Service, user: int) -> dict[str, object]:
    saved = await collection.added_by(service.db, user)
    return {"tracks": saved + await store.made_by(service.db, user)}


async def edit(
    service: Service, maker: Maker, draft_id: int, revision: int, change: Edit, started: Started
) -> Draft:
    async with _as_seen(service, maker, draft_id, revision) as draft:
        await started()
        proof = await _run(service, work.apply, draft.proof.track, change)
        return await _change(service, draft, proof, draft.recipe)


async def another(
    service: Service, maker: Maker, draft_id: int, revision: int, started: Started
) -> Draft:
    """Replace a generated draft with one from the same choices and a new seed."""
    async with _as_seen(service, maker, draft_id, revision) as draft:
        assert draft.recipe
        recipe = draft.recipe._replace(seed=listings.new_seed())
        await started()
        proof = await _run(service, generate_track, recipe)
        return await _change(service, draft, proof, recipe)


async def rename(service: Service, maker: Maker, draft_id: int, typed: str) -> Draft:
    async with service.locks["person", maker.person.id]:
        draft = await draft_of(service, maker, draft_id)
        if not (name := _tidy(typed)):
            raise Refusal(No.NAME_EMPTY)
        await listings.check_name_free(service, service.db, maker.server, name)
        proof = draft.proof._replace(track=replace(draft.proof.track, name=name))
        return await _change(service, draft, proof, draft.recipe)


async def save(
    service: Service, maker: Maker, draft_id: int, revision: int, channel: int
) -> Listing:
    """Add a draft to the collection. Every revision of a draft is stored with its proof."""
    async with (
        _as_seen(service, maker, draft_id, revision) as draft,
        service.db.transaction() as transaction,
    ):
        track, person = draft.proof.track, maker.person
        await limits.check_may_add(transaction, maker)
        await listings.check_name_free(service, transaction, maker.server, track.name)
        if not await store.delete(transaction, draft.id):
            raise Gone(No.DRAFT_GONE, kept=MAX_DRAFTS)
        await deadlines.clear(transaction, EXPIRY, draft.id)
        track = replace(track, author=track.author or _tidy(person.name))
        saved = await collection.add(
            transaction, maker.server, channel, person.id, track, draft.proof.par
        )
        await service.timer.put(transaction, NEW_TRACK, saved.id, service.now())
    return listings.listing_for(saved)


async def expire(service: Service, draft_id: int) -> None:
    async with service.db.transaction() as transaction:
        await store.delete(transaction, draft_id)
        await deadlines.clear(transaction, EXPIRY, draft_id)


async def removable(service: Service, by: Maker, typed: str) -> Saved:
    saved = (await listings.listing_of(service, by.server, typed)).saved
    if saved is None:
        raise Refusal(No.NOT_OWN_TRACK)
    if not may_remove(by, saved):
        raise Refusal(No.NOT_YOURS)
    return saved


def may_remove(maker: Maker, saved: Saved) -> bool:
    return maker.moderator or maker.person.id == saved.user


async def remove(service: Service, by: Maker, key: str) -> Saved:
    """Races hold their own layout and track name, so they are untouched."""
    saved = await removable(service, by, key)
    await collection.remove(service.db, saved)
    await service.db.scrub()
    return saved


@asynccontextmanager
async def _new_job(service: Service, maker: Maker) -> AsyncIterator[None]:
    service.workers.slow.admit()
    with cooldown.turn(service, maker.person.id):
        # One at a time for each person, so that nobody can fill the worker's queue alone.
        async with service.locks["person", maker.person.id]:
            yield


@asynccontextmanager
async def _as_seen(
    service: Service, maker: Maker, draft_id: int, revision: int
) -> AsyncIterator[Draft]:
    async with service.locks["person", maker.person.id]:
        draft = await draft_of(service, maker, draft_id)
        if draft.revision != revision:
            raise Refusal(No.DRAFT_OUTDATED)
        yield draft


async def _run(service: Service, task: Callable[..., Proof], *arguments: object) -> Proof:
    service.workers.slow.admit()
    return await service.workers.slow.run(task, *arguments)


async def _start(service: Service, maker: Maker, proof: Proof, recipe: Recipe | None) -> Draft:
    content, user = await store.pack(proof, recipe), maker.person.id
    async with service.db.transaction() as transaction:
        draft_id = await store.add(transaction, maker.server, user, content, keep=MAX_DRAFTS)
        await service.timer.put(transaction, EXPIRY, draft_id, service.now() + DRAFT_LIFE)
    return Draft(draft_id, maker.server, user, 0, proof, recipe)


async def _change(service: Service, draft: Draft, proof: Proof, recipe: Recipe | None) -> Draft:
    content = await store.pack(proof, recipe)
    async with service.db.transaction() as transaction:
        if not await store.change(transaction, draft.id, content):
            raise Gone(No.DRAFT_GONE, kept=MAX_DRAFTS)
        await service.timer.put(transaction, EXPIRY, draft.id, service.now() + DRAFT_LIFE)
    return replace(draft, revision=draft.revision + 1, proof=proof, recipe=recipe)


def _tidy(name: str) -> str:
    """A name on one line, or "" if there is nothing in it to read."""
    words = "".join(" " if category(c) == "Cc" else c for c in name).split()
    name = " ".join(words)[:MAX_NAME].rstrip()
    return name if any(c.isalnum() for c in anyascii(name)) else ""
