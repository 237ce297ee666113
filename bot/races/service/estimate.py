"""Roughly how long a race takes when its drivers look in five times a day."""

from bot.core.times import DAY
from bot.game.order import order_of
from bot.races.model.heat import Heat

ROUNDS_PER_PAR = 1.25
# Fitted to `benchmarks.by_post`.
DAYS_PER_TURN = 0.18
DAYS_PER_OPEN_ROUND = 0.32  # with four drivers


def time_by_post(heat: Heat) -> int:
    """In seconds. A lone host is taken to be waiting for one more driver."""
    drivers, clock = max(2, len(heat.humans)), heat.turn_clock or DAY
    if not order_of(heat.rules).one_at_a_time:
        a_round = min(clock, DAY * DAYS_PER_OPEN_ROUND * (drivers / 4) ** 0.4)
    else:
        a_round = min(clock, DAY * DAYS_PER_TURN) * drivers
    return round(heat.par * ROUNDS_PER_PAR * a_round)
