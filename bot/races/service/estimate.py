"""Roughly how long a race takes when its drivers look in five times a day."""

from bot.core.times import DAY
from bot.game.order import order_of
from bot.races.model.heat import Heat

ROUNDS_PER_PAR = 1.25  # people take more rounds than the benchmark's drivers
# Fitted to `benchmarks.by_post`.
DAYS_PER_TURN = 0.18
DAYS_PER_OPEN_ROUND = 0.32  # with four drivers
QUEUED_SHARE = 0.37  # of the time, when everyone queues three moves


def time_by_post(heat: Heat, *, queueing: bool = False) -> int:
    """In seconds. A lone host is taken to be waiting for one more driver."""
    drivers, clock = max(2, len(heat.humans)), heat.turn_clock or DAY
    order = order_of(heat.rules)
    if order.one_at_a_time:
        waits = drivers - 1 if order.rotates else drivers  # one visit ends a round and opens one
        a_round = min(clock, DAY * DAYS_PER_TURN) * waits
    else:
        a_round = min(clock, DAY * DAYS_PER_OPEN_ROUND * (drivers / 4) ** 0.4)
    return round(heat.par * ROUNDS_PER_PAR * a_round * (QUEUED_SHARE if queueing else 1))
