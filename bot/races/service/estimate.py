"""Roughly how long a race takes when its drivers look in five times a day."""

from bot.core.times import DAY
from bot.game.order import order_of
from bot.races.model.heat import Heat

ROUNDS_PER_PAR = 1.25  # people take more rounds than the benchmark's drivers
# Fitted to `benchmarks.by_post`.
DAYS_PER_TURN = 0.18
DAYS_PER_OPEN_ROUND = 0.32  # with four drivers
# The share of that time which is left when everyone queues three moves.
QUEUED_IN_TURNS, QUEUED_IN_OPEN_ORDER = 0.27, 0.39


def time_by_post(heat: Heat, drivers: int | None = None, *, queueing: bool = False) -> int:
    """In seconds. A lone host is taken to be waiting for one more driver."""
    drivers, clock = drivers or max(2, min(len(heat.humans), heat.grid)), heat.turn_clock or DAY
    order = order_of(heat.rules)
    if order.one_at_a_time:
        waits = drivers - 1 if order.rotates else drivers  # one visit ends a round and opens one
        a_round = min(clock, DAY * DAYS_PER_TURN) * waits
        queued = QUEUED_IN_TURNS
    else:
        a_round = min(clock, DAY * DAYS_PER_OPEN_ROUND * (drivers / 4) ** 0.4)
        queued = QUEUED_IN_OPEN_ORDER
    return round(heat.par * ROUNDS_PER_PAR * a_round * (queued if queueing else 1))
