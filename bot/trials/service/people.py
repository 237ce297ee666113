"""What other features ask about one person's runs."""

from bot.core.database import Transaction
from bot.core.service import Service
from bot.races.service import heats
from bot.trials.model.trial import CHALLENGE_POST
from bot.trials.store import runs


async def has_driven(service: Service, user: int) -> bool:
    return await runs.has_any(service.db, user) or await heats.has_raced(service.db, user)


async def export(service: Service, user: int) -> dict[str, object]:
    return {"runs": await runs.driven_by(service.db, user)}


async def erase(service: Service, transaction: Transaction, user: int) -> None:
    """Erase a name from runs, and from posts that still change."""
    for trial_id in await runs.open_challenges_of(transaction, user, service.now()):
        await service.timer.put(transaction, CHALLENGE_POST, trial_id, service.now())
    await runs.anonymise(transaction, user)
