"""Making a track: a draft is started, edited, and then saved to its server."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from unicodedata import category

from anyascii import anyascii

from bot.admin.store import personal
from bot.catalogue.service import listings as catalogue
from bot.catalogue.service.listings import Entry
from bot.catalogue.store import collection
from bot.catalogue.store.collection import Saved
from bot.core import deadlines
from bot.core.locks import Locks
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.drivers.proving import Proof
from bot.races.service.turns import DAY
from bot.workshop import store as drafts
from bot.workshop.service import limits
from bot.workshop.service import work as workshop_jobs
from bot.workshop.service.limits import Maker
from bot.workshop.service.work import Edit
from bot.workshop.store import Draft, Recipe
from tracks.generate.names import circuit_name
from tracks.text import MAX_NAME

DRAFT = "draft"  # the deadline of a draft that nobody comes back to
NEW_TRACK = "new track"  # the deadline of a saved track that its channel has not been told of

DRAFT_LIFE = DAY
MAX_DRAFTS = limits.BURST

# Called once the checks are passed and the wait begins.
Started = Callable[[], Awaitable[None]]

# One job at a time for each person, so that nobody can fill the worker's queue alone.
benches = Locks()


class DraftGone(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"That draft has been saved or dropped: your newest {MAX_DRAFTS} are kept for a day. "
            "`/track list` shows the saved tracks, "
            "and `/track add` or `/track generate` starts another."
        )


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__("The track had just changed, so that tap did nothing. This is it now.")


async def add(
    service: Service, maker: Maker, name: str, fetch: Callable[[], Awaitable[bytes]]
) -> Draft:
    """Start a draft from a picture or text, which is fetched only if it will be used."""
    await limits.check_may_add(service.db, maker)
    async with _new_job(service, maker):
        proof = await _run(service, workshop_jobs.read, await fetch(), name)
        track = proof.track
        name = _tidy(track.name) or circuit_name(Random(track.digest))
        track = replace(track, name=name, author=_tidy(track.author))
        return await _start(service, maker, proof._replace(track=track), None)


async def generate(service: Service, maker: Maker, recipe: Recipe, started: Started) -> Draft:
    async with _new_job(service, maker):
        await started()
        proof = await _run(service, workshop_jobs.generate, recipe)
        return await _start(service, maker, proof, recipe)


async def draft_of(service: Service, maker: Maker, draft_id: int) -> Draft:
    draft = await drafts.load(service.db, maker.server, draft_id)
    if draft is None or draft.user != maker.person.id:
        raise DraftGone
    return draft


async def edit(
    service: Service, maker: Maker, draft_id: int, revision: int, change: Edit, started: Started
) -> Draft:
    async with _as_seen(service, maker, draft_id, revision) as draft:
        await started()
        proof = await _run(service, workshop_jobs.apply, draft.proof.track, change)
        return await _change(service, draft, proof, draft.recipe)


async def another(
    service: Service, maker: Maker, draft_id: int, revision: int, started: Started
) -> Draft:
    """Replace a generated draft with one from the same choices and a new seed."""
    async with _as_seen(service, maker, draft_id, revision) as draft:
        assert draft.recipe
        recipe = draft.recipe._replace(seed=catalogue.new_seed())
        await started()
        proof = await _run(service, workshop_jobs.generate, recipe)
        return await _change(service, draft, proof, recipe)


async def rename(service: Service, maker: Maker, draft_id: int, typed: str) -> Draft:
    async with benches[maker.person.id]:
        draft = await draft_of(service, maker, draft_id)
        if not (name := _tidy(typed)):
            raise Refusal("A name needs a letter or a number in it. Press **Name** to try again.")
        await catalogue.check_name_free(service.db, maker.server, name)
        proof = draft.proof._replace(track=replace(draft.proof.track, name=name))
        return await _change(service, draft, proof, draft.recipe)


async def save(service: Service, maker: Maker, draft_id: int, revision: int, channel: int) -> Entry:
    """Add a draft to the collection. Every revision of a draft is stored with its proof."""
    async with (
        _as_seen(service, maker, draft_id, revision) as draft,
        service.db.transaction() as transaction,
    ):
        track, person = draft.proof.track, maker.person
        await limits.check_may_add(transaction, maker)
        await catalogue.check_name_free(transaction, maker.server, track.name)
        if not await drafts.delete(transaction, draft.id):
            raise DraftGone
        await deadlines.clear(transaction, DRAFT, draft.id)
        track = replace(track, author=track.author or _tidy(person.name))
        saved = await collection.add(
            transaction, maker.server, channel, person.id, track, draft.proof.par
        )
        await service.timer.put(transaction, NEW_TRACK, saved.id, service.now())
    return catalogue.entry_for(saved)


async def expire(service: Service, draft_id: int) -> None:
    async with service.db.transaction() as transaction:
        await drafts.delete(transaction, draft_id)
        await deadlines.clear(transaction, DRAFT, draft_id)


async def removable(service: Service, by: Maker, typed: str) -> Saved:
    saved = (await catalogue.entry_of(service, by.server, typed)).saved
    if saved is None:
        raise Refusal("Only this server's own tracks can be removed. Pick one from the list.")
    if not may_remove(by, saved):
        raise Refusal("Only whoever added that track, or a moderator, can remove it. Ask them.")
    return saved


def may_remove(maker: Maker, saved: Saved) -> bool:
    return maker.moderator or maker.person.id == saved.user


async def remove(service: Service, by: Maker, key: str) -> Saved:
    """Races hold their own layout and track name, so they are untouched."""
    saved = await removable(service, by, key)
    await collection.remove(service.db, saved)
    await personal.scrub(service.db)
    return saved


@asynccontextmanager
async def _new_job(service: Service, maker: Maker) -> AsyncIterator[None]:
    service.workers.slow.admit()
    limits.take_turn(service, maker.person.id)
    async with benches[maker.person.id]:
        yield


@asynccontextmanager
async def _as_seen(
    service: Service, maker: Maker, draft_id: int, revision: int
) -> AsyncIterator[Draft]:
    async with benches[maker.person.id]:
        draft = await draft_of(service, maker, draft_id)
        if draft.revision != revision:
            raise Outdated
        yield draft


async def _run(service: Service, job: Callable[..., Proof], *arguments: object) -> Proof:
    service.workers.slow.admit()
    return await service.workers.slow.run(job, *arguments)


async def _start(service: Service, maker: Maker, proof: Proof, recipe: Recipe | None) -> Draft:
    content, user = await drafts.pack(proof, recipe), maker.person.id
    async with service.db.transaction() as transaction:
        draft_id = await drafts.add(transaction, maker.server, user, content, keep=MAX_DRAFTS)
        await service.timer.put(transaction, DRAFT, draft_id, service.now() + DRAFT_LIFE)
    return Draft(draft_id, maker.server, user, 0, proof, recipe)


async def _change(service: Service, draft: Draft, proof: Proof, recipe: Recipe | None) -> Draft:
    content = await drafts.pack(proof, recipe)
    async with service.db.transaction() as transaction:
        if not await drafts.change(transaction, draft.id, content):
            raise DraftGone
        await service.timer.put(transaction, DRAFT, draft.id, service.now() + DRAFT_LIFE)
    return replace(draft, revision=draft.revision + 1, proof=proof, recipe=recipe)


def _tidy(name: str) -> str:
    """A name on one line, or "" if there is nothing in it to read."""
    words = "".join(" " if category(c) == "Cc" else c for c in name).split()
    name = " ".join(words)[:MAX_NAME].rstrip()
    return name if any(c.isalnum() for c in anyascii(name)) else ""
