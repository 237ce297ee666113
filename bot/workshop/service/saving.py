"""Putting a draft into its server's collection, and taking a track out of it."""

from dataclasses import replace

from bot.catalogue.model import Listing, Saved
from bot.catalogue.service import collection, listings
from bot.core import deadlines
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.workshop import store
from bot.workshop.model import EXPIRY, NEW_TRACK, Maker, No
from bot.workshop.service import drafts, limits


async def save(
    service: Service, maker: Maker, draft_id: int, revision: int, channel: int
) -> Listing:
    """Add a draft to the collection. Every revision of a draft is stored with its proof."""
    async with (
        drafts.as_seen(service, maker, draft_id, revision) as draft,
        service.db.transaction() as transaction,
    ):
        track, person = draft.proof.track, maker.person
        await limits.check_may_add(transaction, maker)
        for twin in await collection.of_server(transaction, maker.server):
            if (twin.layout, twin.name) == (track.digest, track.name):
                raise Refusal(No.ALREADY_SAVED)
        await listings.check_name_free(service, transaction, maker.server, track.name)
        if not await store.delete(transaction, draft.id):
            raise drafts.gone()
        await deadlines.clear(transaction, EXPIRY, draft.id)
        track = replace(track, author=track.author or drafts.tidy(person.name))
        saved = await collection.add(
            transaction, maker.server, channel, person.id, track, draft.proof.par
        )
        await service.timer.put(transaction, NEW_TRACK, saved.id, service.now())
    return listings.listing_for(saved)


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
    async with service.db.transaction() as transaction:
        await collection.remove(transaction, saved)
        await service.scrubber.owe(transaction)
    return saved
