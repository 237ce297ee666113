"""Changing a draft. Each change adds a version, and Undo takes the newest away."""

from dataclasses import replace

from bot.catalogue.service import listings
from bot.catalogue.service.work import generate_track
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.drivers.proving import Proof
from bot.workshop import store
from bot.workshop.model import Draft, Edit, Maker, No, Version
from bot.workshop.service import drafts, work
from bot.workshop.service.drafts import Started
from tracks.generate import Hazards

_HAZARDS = {  # by whether there is oil, and whether there is a hill
    (False, False): Hazards.NONE,
    (True, False): Hazards.OIL,
    (False, True): Hazards.HILL,
    (True, True): Hazards.BOTH,
}


async def edit(
    service: Service, maker: Maker, draft_id: int, revision: int, change: Edit, started: Started
) -> Draft:
    async with drafts.as_seen(service, maker, draft_id, revision) as draft:
        await started()
        proof = await drafts.run(service, work.apply, draft.proof.track, change)
        proof = proof._replace(road_left_out=draft.proof.road_left_out)  # no edit brings it back
        version = replace(draft.version, proof=proof, edited=True, typed="")
        return await drafts.push(service, maker, draft.id, version)


async def another(
    service: Service, maker: Maker, draft_id: int, revision: int, started: Started
) -> Draft:
    """A generated draft's choices with a new seed, and with the hazards that it has by now."""
    async with drafts.as_seen(service, maker, draft_id, revision) as draft:
        assert draft.version.recipe
        hazards = _HAZARDS[draft.proof.track.has_oil, draft.proof.track.has_hill]
        recipe = draft.version.recipe._replace(seed=listings.new_seed(), hazards=hazards)
        await started()
        proof = await drafts.run(service, generate_track, recipe)
        return await drafts.push(service, maker, draft.id, Version(proof, recipe))


async def other_reading(
    service: Service, maker: Maker, draft_id: int, revision: int, started: Started
) -> Draft:
    """Swap a picture's two readings. Any hazards go with the one shown."""
    async with drafts.as_seen(service, maker, draft_id, revision) as draft:
        assert draft.version.other
        await started()
        track = draft.proof.track
        proof = await drafts.run(service, work.with_hazards_of, track, draft.version.other)
        version = Version(proof, other=draft.proof)
        return await drafts.push(service, maker, draft.id, version)


async def rename(service: Service, maker: Maker, draft_id: int, typed: str) -> Draft:
    async with service.locks["person", maker.person.id]:
        draft = await drafts.draft_of(service, maker, draft_id)
        if not (name := drafts.tidy(typed)):
            raise Refusal(No.NAME_EMPTY)
        await listings.check_name_free(service, service.db, maker.server, name)
        if name == draft.proof.track.name:
            return draft
        other = _named(draft.version.other, name) if draft.version.other else None
        version = replace(draft.version, proof=_named(draft.proof, name), other=other, typed="")
        return await drafts.push(service, maker, draft.id, version)


async def undo(service: Service, maker: Maker, draft_id: int, revision: int) -> Draft:
    async with drafts.as_seen(service, maker, draft_id, revision):
        async with service.db.transaction() as transaction:
            await drafts.revise(service, transaction, draft_id)
            await store.pop(transaction, draft_id)
        return await drafts.draft_of(service, maker, draft_id)


def _named(proof: Proof, name: str) -> Proof:
    return proof._replace(track=replace(proof.track, name=name))
