"""Small pieces of message text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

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


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def dotted(*parts: str | None) -> str:
    """The parts that are there, on one line."""
    return " · ".join(part for part in parts if part)


def told_apart(names: Sequence[str], tags: Sequence[str]) -> list[str]:
    """Names, each followed by its tag if another is the same."""
    alike = Counter(text.casefold() for text in names)
    return [
        f"{n} {tag}" if alike[n.casefold()] > 1 else n for n, tag in zip(names, tags, strict=True)
    ]


def names_of(people: Sequence[tuple[int | None, str]]) -> list[str]:
    """For a message, from ids and names. Namesakes get a mention, which shows who it is."""
    tags = [f"(<@{user}>)" if user else "" for user, _ in people]
    return [text.rstrip() for text in told_apart([name(text) for _, text in people], tags)]


def within(lines: Sequence[str], length: int, between: str = "\n") -> str:
    """As many whole lines as fit, and how many did not."""
    text = ""
    for number, line in enumerate(lines):
        if len(text) + len(line) > length:
            return f"{text}…and {len(lines) - number} more."
        text += line + between
    return text.removesuffix(between)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def duration(seconds: int) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return count(round(seconds / length), unit)
    return count(seconds, "second")


def when(time: int) -> str:
    """A time that each reader's Discord shows as "in 3 hours"."""
    return f"<t:{time}:R>"


def link(server: int, channel: int, message: int | None = None) -> str:
    return f"https://discord.com/channels/{server}/{channel}" + (f"/{message}" if message else "")
