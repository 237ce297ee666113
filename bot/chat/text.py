"""Small pieces of message text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.core.people.names import FORMER_DRIVER
from words import Language, Later, Text, listed, say, worded

NAME_LENGTH = 24

_MARKUP = re.compile(r"[\\*_~|`<>\[\]#:/]|^-|(?<=\d)\.(?= )")
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def plain(text: str) -> str:
    """Users' text as it must appear in a message: one line, with no markup, link or ping."""
    kept = "".join(c for c in text if unicodedata.bidirectional(c) not in _DIRECTION_MARKS)
    return _MARKUP.sub(r"\\\g<0>", " ".join(kept.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def name(text: str) -> str:
    return plain(clip(text, NAME_LENGTH))


def driver(stored: str) -> Text:
    """A driver's name, for a message."""
    return name(stored) or FORMER_DRIVER


def drivers(people: Sequence[tuple[int | None, str]]) -> list[Text]:
    """For a message, from ids and names. Namesakes get a mention, which shows who it is."""
    alike = Counter(stored.casefold() for _, stored in people)
    return [
        driver(stored) + (f" (<@{user}>)" if user and alike[stored.casefold()] > 1 else "")
        for user, stored in people
    ]


def mentions(users: Iterable[int]) -> Text:
    return listed(f"<@{user}>" for user in users)


def fitted(rows: Sequence[Text], length: int, *, left_out: int = 0) -> Text:
    """As many whole lines as fit, and how many did not, with any that were `left_out` already."""
    return Later(_fit, (rows, length, left_out))


def _fit(language: Language, rows: Sequence[Text], length: int, left_out: int) -> str:
    kept: list[str] = []
    for row in rows:
        line = worded(row, language)
        if (length := length - len(line) - 1) < 0:
            break
        kept.append(line)
    if more := len(rows) - len(kept) + left_out:
        kept.append(worded(say("…and {n} more.", "…and {n} more.", n=more), language))
    return "\n".join(kept)


def when(time: int) -> str:
    """A time that each reader's Discord shows as "in 3 hours"."""
    return f"<t:{time}:R>"


def link(server: int, channel: int, message: int | None = None) -> str:
    return f"https://discord.com/channels/{server}/{channel}" + (f"/{message}" if message else "")
