"""Roughly how long a race takes when its drivers look in five times a day."""

from bot.core.times import DAY
from bot.game.order import order_of
from bot.races.model.heat import Heat

ROUNDS_PER_PAR = 1.25
# Fitted to `benchmarks.by_post`.
DAYS_PER_TURN = 0.18
DAYS_PER_OPEN_ROUND = 0.32  # with four drivers
QUEUED_SHARE_IN_TURNS, QUEUED_SHARE_OPEN = 0.25, 0.35  # of the time, with three moves queued


def time_by_post(heat: Heat, *, queueing: bool = False) -> int:
    """In seconds. A lone host is taken to be waiting for one more driver."""
    drivers, clock = max(2, len(heat.humans)), heat.turn_clock or DAY
    if not order_of(heat.rules).one_at_a_time:
        a_round = min(clock, DAY * DAYS_PER_OPEN_ROUND * (drivers / 4) ** 0.4)
        share = QUEUED_SHARE_OPEN
    else:
        a_round = min(clock, DAY * DAYS_PER_TURN) * drivers
        share = QUEUED_SHARE_IN_TURNS
    return round(heat.par * ROUNDS_PER_PAR * a_round * (share if queueing else 1))
