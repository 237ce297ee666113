"""Lines for a terminal. Names come from strangers' files, so no control character gets through."""

import sys
import unicodedata

BAD_INPUT = 2

_STEERS_A_TERMINAL = {"Cc", "Cf", "Cs", "Zl", "Zp"}


class BadInput(Exception):
    """Names the cause in one line."""


def say(line: str) -> None:
    print(plain(line), flush=True)


def complain(line: str) -> None:
    print(plain(line), file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def plain(text: str) -> str:
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in _STEERS_A_TERMINAL else c for c in text
    )
