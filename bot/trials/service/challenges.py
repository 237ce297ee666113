"""A challenge: a trial that someone sets in a channel, with one post that follows it."""

from bot.catalogue.service import cooldown, listings
from bot.core.database import Sql
from bot.core.deadlines import SHOW_GRACE
from bot.core.people import names
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.servers.service import check_not_barred
from bot.trials.model.reasons import No
from bot.trials.model.trial import CHALLENGE, CHALLENGE_POST, Course, Trial
from bot.trials.service.trials import close_now, course_on, fresh_course, open_trial
from bot.trials.store import trials

MAX_OPEN = 3  # in a channel


async def set_challenge(
    service: Service, server: int, channel: int, person: Person, track: str | None, seconds: int
) -> Trial:
    await check_not_barred(service.db, server, person.id)
    await _check_room(service, service.db, server, channel)
    course = await _course(service, server, person, track)
    async with service.db.transaction() as transaction:
        await _check_room(service, transaction, server, channel)
        await names.note(transaction, server, person)
        trial = Trial(server, CHALLENGE, course, service.now() + seconds, channel, setter=person.id)
        trial = await open_trial(service, transaction, trial)
        await service.timer.put(transaction, CHALLENGE_POST, trial.id, service.now() + SHOW_GRACE)
    return trial


async def posts_deleted(service: Service, messages: list[int]) -> None:
    for trial_id in await trials.shown_as(service.db, messages):
        await post_deleted(service, trial_id)


async def post_deleted(service: Service, trial_id: int) -> None:
    """Deleting its post is how a moderator ends a challenge, as nobody can then enter it."""
    async with service.db.transaction() as transaction:
        await close_now(service, transaction, trial_id)


async def _check_room(service: Service, sql: Sql, server: int, channel: int) -> None:
    closing = await trials.open_challenges(sql, server, channel, service.now())
    if len(closing) >= MAX_OPEN:
        raise Refusal(No.TOO_MANY_CHALLENGES, limit=MAX_OPEN, free=closing[0])


async def _course(service: Service, server: int, person: Person, typed: str | None) -> Course:
    """The catalogue's fresh track will not do, as anyone with its seed could make it again."""
    listing = await listings.listing_of(service, server, typed or listings.FRESH.key)
    wants_fresh = listings.is_fresh(listing.key) and not listings.gives_a_seed(typed or "")
    if listing.saved or not wants_fresh:
        track = await listings.track_of(service, server, listing, person.id)
        return await course_on(service, track)
    with cooldown.turn(service, person.id):
        return await fresh_course(service)


async def redraw(service: Service, server: int) -> None:
    async with service.db.transaction() as transaction:
        for trial_id in await trials.challenges_on(transaction, server):
            await service.timer.put(transaction, CHALLENGE_POST, trial_id, service.now())
