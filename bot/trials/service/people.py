"""What other features ask about one person's runs."""

from bot.core.service import Service
from bot.races import store as heats
from bot.trials.store import runs


async def has_driven(service: Service, user: int) -> bool:
    return await runs.has_any(service.db, user) or await heats.has_raced(service.db, user)


async def export(service: Service, user: int) -> dict[str, object]:
    return {"runs": await runs.driven_by(service.db, user)}
