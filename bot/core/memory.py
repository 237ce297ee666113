"""Giving freed memory back to the machine."""

import ctypes
import platform

_GLIBC = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before starting threads, or each keeps a heap that `give_back` cannot shrink."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Left to itself, glibc keeps what a picture or a search has freed for as long as we run."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
