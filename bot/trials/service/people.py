"""What other features ask about one person's runs."""

from collections import Counter

from bot.core.database import Transaction
from bot.core.service import Service
from bot.game.medals import Medal
from bot.races.service import heats
from bot.trials.model.trial import CHALLENGE_POST
from bot.trials.service.runs import is_final, may_see
from bot.trials.store import runs, trials


async def has_driven(service: Service, user: int) -> bool:
    return await runs.has_any(service.db, user) or await heats.has_raced(service.db, user)


async def medals_of(service: Service, server: int, user: int, reader: int) -> Counter[Medal | None]:
    """Someone's results in a server, less those that `reader` may not see yet."""
    medals: Counter[Medal | None] = Counter()
    for trial_id, closes, medal in await runs.medals_of(service.db, server, user):
        if await is_final(service, service.db, trial_id, closes) or await may_see(
            service, service.db, await trials.load(service.db, trial_id), reader
        ):
            medals[medal] += 1
    return medals


async def export(service: Service, user: int) -> dict[str, object]:
    return {"runs": await runs.driven_by(service.db, user)}


async def erase(service: Service, transaction: Transaction, user: int) -> None:
    """Erase a name from runs, and from posts that still change.

    Note the erasure in the same transaction: only that note stops a second run from counting.
    """
    for trial_id in await runs.open_challenges_of(transaction, user, service.now()):
        await service.timer.put(transaction, CHALLENGE_POST, trial_id, service.now())
    for trial_id, closes in await runs.trials_driven_by(transaction, user):
        # Nowhere else, since the time could link their runs to the note of their erasure.
        if not await is_final(service, transaction, trial_id, closes):
            await trials.note_erasure(transaction, trial_id, service.now())
    await runs.anonymise(transaction, user)
