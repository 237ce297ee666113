"""Starting a draft from a file, pasted text or a seed, and keeping it for a day."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from typing import TypeVar
from unicodedata import category

from bot.catalogue.model import Recipe
from bot.catalogue.service import collection, cooldown
from bot.catalogue.service.work import generate_track
from bot.core import deadlines, memory
from bot.core.database import Sql
from bot.core.refusal import Gone, Refusal
from bot.core.service import Service
from bot.core.times import DAY
from bot.drivers.proving import Proof
from bot.workshop import store
from bot.workshop.model import EXPIRY, Draft, Maker, No, Paste, Version
from bot.workshop.service import limits, work
from tracks.generate.names import circuit_name, sprint_name
from tracks.text import MAX_NAME
from tracks.track import Track

T = TypeVar("T")

DRAFT_LIFE = DAY
KEYS = re.compile(r"draft-[0-9]{1,18}-[0-9a-f]{12}")
MAX_DRAFTS = cooldown.BURST
MAX_UNDOS = 10
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that show nothing

# Called once the checks are passed and the wait begins.
Started = Callable[[], Awaitable[None]]


async def add(
    service: Service, maker: Maker, name: str, fetch: Callable[[], Awaitable[bytes]]
) -> Draft:
    """Start a draft from a picture or a text file, which is fetched only if it will be used."""
    await limits.check_may_add(service.db, maker)
    async with _new_job(service, maker):
        async with service.locks["upload"]:  # or each file in the queue would wait in memory
            content = await fetch()
            service.solutions.shed(0)  # a large picture needs their room
            await asyncio.to_thread(memory.give_back)
            version = await run(service, work.read, content, name)
        return await push(service, maker, None, _labelled(version))


async def keep_paste(service: Service, maker: Maker, draft_id: int | None, text: str) -> Paste:
    """Store a form's text before anything can go wrong: with its draft, or else with a new one."""
    server, user = maker.server, maker.person.id
    async with service.db.transaction() as transaction:
        before = await store.paste_of(transaction, server, user, draft_id) if draft_id else None
        draft_id = before.draft if before else await store.add(transaction, server, user)
        await store.set_pasted(transaction, draft_id, text)
        await store.keep_newest(transaction, user, MAX_DRAFTS)
        await service.timer.put(transaction, EXPIRY, draft_id, service.now() + DRAFT_LIFE)
    return Paste(draft_id, text, has_track=before is not None and before.has_track)


async def read_paste(service: Service, maker: Maker, paste: Paste, started: Started) -> Draft:
    """Make the text its draft's next version. The name stays, unless the text gives one."""
    await limits.check_may_add(service.db, maker)
    async with _new_job(service, maker):
        await started()
        before = await store.load(service.db, maker.server, paste.draft)
        name = before.proof.track.name if before else ""
        version = replace(await run(service, work.read_text, paste.text, name), typed=paste.text)
        return await push(service, maker, paste.draft, _labelled(version))


async def generate(service: Service, maker: Maker, recipe: Recipe, started: Started) -> Draft:
    async with _new_job(service, maker):
        await started()
        proof = await run(service, generate_track, recipe)
        return await push(service, maker, None, Version(proof, recipe))


async def draft_of(service: Service, maker: Maker, draft_id: int) -> Draft:
    draft = await store.load(service.db, maker.server, draft_id)
    if draft is None or draft.user != maker.person.id:
        raise gone()
    return draft


async def paste_of(service: Service, maker: Maker, draft_id: int) -> Paste:
    paste = await store.paste_of(service.db, maker.server, maker.person.id, draft_id)
    if paste is None:
        raise gone()
    return paste


async def has_unused_paste(service: Service, draft: Draft) -> bool:
    return await store.has_unused_paste(service.db, draft.id)


def gone() -> Gone:
    return Gone(No.DRAFT_GONE, kept=MAX_DRAFTS)


async def track_of(service: Service, server: int, key: str) -> Track:
    draft = await store.load(service.db, server, int(key.split("-")[1]))
    if draft is None or draft.key != key:
        raise Refusal(No.DRAFT_CHANGED)
    return draft.proof.track


async def export(service: Service, user: int) -> dict[str, object]:
    saved = await collection.added_by(service.db, user)
    return {"tracks": saved + await store.made_by(service.db, user)}


async def expire(service: Service, draft_id: int) -> None:
    async with service.db.transaction() as transaction:
        await store.delete(transaction, draft_id)
        await deadlines.clear(transaction, EXPIRY, draft_id)


@asynccontextmanager
async def _new_job(service: Service, maker: Maker) -> AsyncIterator[None]:
    service.workers.slow.admit()
    with cooldown.turn(service, maker.person.id):
        # One at a time for each person, so that nobody can fill the worker's queue alone.
        async with service.locks["person", maker.person.id]:
            yield


@asynccontextmanager
async def as_seen(
    service: Service, maker: Maker, draft_id: int, revision: int
) -> AsyncIterator[Draft]:
    async with service.locks["person", maker.person.id]:
        draft = await draft_of(service, maker, draft_id)
        if draft.revision != revision:
            raise Refusal(No.DRAFT_OUTDATED)
        yield draft


async def run(service: Service, task: Callable[..., T], *arguments: object) -> T:
    service.workers.slow.admit()
    return await service.workers.slow.run(task, *arguments)


async def push(service: Service, maker: Maker, draft_id: int | None, version: Version) -> Draft:
    """Store a draft's next version or, without `draft_id`, a new draft's first."""
    packed, server, user = await store.pack(version), maker.server, maker.person.id
    async with service.db.transaction() as transaction:
        draft_id = draft_id or await store.add(transaction, server, user)
        revision = await revise(service, transaction, draft_id)
        versions = await store.push(transaction, draft_id, packed, keep=MAX_UNDOS + 1)
        await store.keep_newest(transaction, user, MAX_DRAFTS)
    return Draft(draft_id, server, user, revision, version, can_undo=versions > 1)


async def revise(service: Service, transaction: Sql, draft_id: int) -> int:
    """Give a draft that is about to change its next revision, and another day."""
    if (revision := await store.next_revision(transaction, draft_id)) is None:
        raise gone()
    await service.timer.put(transaction, EXPIRY, draft_id, service.now() + DRAFT_LIFE)
    return revision


def _labelled(version: Version) -> Version:
    other = _with_labels(version.other) if version.other else None
    return replace(version, proof=_with_labels(version.proof), other=other)


def _with_labels(proof: Proof) -> Proof:
    track = proof.track
    made_up = circuit_name if track.line else sprint_name
    name = tidy(track.name) or made_up(Random(track.digest))
    return proof._replace(track=replace(track, name=name, author=tidy(track.author)))


def tidy(name: str) -> str:
    """A name on one line, or "" if there is nothing in it to read."""
    words = "".join(" " if category(c) == "Cc" else c for c in name).split()
    name = " ".join(words)[:MAX_NAME].rstrip()
    return name if any(category(c)[0] in "LNS" and c not in _BLANKS for c in name) else ""
