"""What a higher feature may read of heats."""

from bot.races.store import events, has_raced, live_in, load

__all__ = ["events", "has_raced", "live_in", "load"]
