"""One person's part of trials: downloading it, and erasing it."""

from bot.core.database import Transaction
from bot.core.service import Service
from bot.trials.model.trial import CHALLENGE_POST
from bot.trials.store import people


async def export(service: Service, user: int) -> dict[str, object]:
    return await people.export(service.db, user)


async def erase(service: Service, transaction: Transaction, user: int) -> None:
    for trial_id in await people.challenges_naming(transaction, user):
        await service.timer.put(transaction, CHALLENGE_POST, trial_id, service.now())
    await people.erase(transaction, user)
