"""Giving freed memory back to the machine."""

import ctypes
import platform

_GLIBC = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None


def give_back() -> None:
    """Left to itself, glibc keeps what a picture or a search has freed for as long as we run."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
