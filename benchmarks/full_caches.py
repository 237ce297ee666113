"""Planted in the bot by `benchmarks.memory`: what a long day on many tracks leaves in memory."""

import gc
import pickle
import signal
from typing import Any

FULL = "The caches are full."


def fill_on_a_signal() -> None:
    signal.signal(signal.SIGUSR1, _fill)


def _fill(*_: object) -> None:
    from cachetools import Cache

    from bot.catalogue.store import layouts
    from bot.core.solutions import Solutions
    from bot.drivers.solver import solve
    from bot.game.rules import Rules
    from tracks import route
    from tracks.library import library

    gc.unfreeze()  # or what was made at start-up cannot be found
    solutions = next(it for it in gc.get_objects() if isinstance(it, Solutions))
    track = library()["jellybean"]
    caches: list[tuple[Cache[Any, Any], object]] = [
        (solutions._solved, solve(track, Rules(laps=3))),
        (layouts._read, track),
        (route._fields, route._field(track, False)),
    ]
    for cache, item in caches:
        packed = pickle.dumps(item)
        for key in range(int(cache.maxsize // cache.getsizeof(item))):
            cache[key] = pickle.loads(packed)
    print(FULL, flush=True)
