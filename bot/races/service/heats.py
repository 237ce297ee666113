"""What a higher feature may read of heats."""

from bot.core import deadlines
from bot.core.database import Sql
from bot.races.model.heat import BOARD, REPLAY
from bot.races.store import LIVE, events, has_raced, latest_in, live_in, load

__all__ = ["LIVE", "events", "has_raced", "is_owed", "latest_in", "live_in", "load"]


async def is_owed(sql: Sql, heat_id: int) -> bool:
    """Whether a heat's channel has yet to get its latest board, its result or its replay."""
    return any([await deadlines.is_pending(sql, job, heat_id) for job in (BOARD, REPLAY)])
