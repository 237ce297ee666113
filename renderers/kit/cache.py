"""Remembering what has been drawn, within a fixed amount of memory."""

from collections.abc import Callable
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached

_P = ParamSpec("_P")
_Kept = TypeVar("_Kept")

_stores: list[tuple[LRUCache[Any, Any], Lock]] = []


def kept(
    megabytes: int, weigh: Callable[[Any], int], **options: Any
) -> Callable[[Callable[_P, _Kept]], Callable[_P, _Kept]]:
    """Keep a function's latest results. Threads share them, so never change one.

    `weigh` gives about how many bytes a result takes, with its key and the bookkeeping.
    """
    store: LRUCache[Any, Any] = LRUCache(megabytes << 20, weigh)
    _stores.append((store, lock := Lock()))
    return cast(Any, cached(store, lock=lock, **options))  # type: ignore[no-any-return]


def forget() -> None:
    """For a quiet spell. The next picture of each track takes a few milliseconds longer."""
    for store, lock in _stores:
        with lock:
            store.clear()
