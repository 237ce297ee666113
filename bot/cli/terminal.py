"""Lines for a terminal. Names come from strangers' files, so no control character gets through."""

import sys
import unicodedata

BAD_INPUT = 2

_STEERS_A_TERMINAL = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # part of the spelling of Persian words and of many emoji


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
        "?" if unicodedata.category(c) in _STEERS_A_TERMINAL and c not in _JOINERS else c
        for c in text
    )
