"""What a higher feature may read of heats."""

from bot.races.store import LIVE, events, has_raced, latest_in, live_in, load

__all__ = ["LIVE", "events", "has_raced", "latest_in", "live_in", "load"]
