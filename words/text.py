"""Phrases from the catalogue, and ways to put them together without wording them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self, cast

from babel import Locale
from babel.numbers import format_decimal

from words.catalogues import ENGLISH, Language, translations


class Unworded(ABC):
    """Add markup or users' text to one with `+`. An f-string would make it English for all."""

    @abstractmethod
    def in_(self, language: Language) -> str: ...

    def __add__(self, other: "Text") -> "Later":
        return joined("", (self, other))

    def __radd__(self, other: "Text") -> "Later":
        return joined("", (other, self))

    def __str__(self) -> str:
        """For logs and the command line, which are in English."""
        return self.in_(ENGLISH)


Text = str | Unworded  # a plain string is users' text, figures or markup, and is never translated
Blank = Text | int | float

_SPACE_AFTER_WIDE_STOP = re.compile("(?<=[。！？]) (?!http)")  # Japanese has none between sentences


def worded(text: Blank, language: Language) -> str:
    if isinstance(text, Unworded):
        return text.in_(language)
    return format_decimal(text, locale=language) if isinstance(text, float) else str(text)


@dataclass(frozen=True)
class Phrase(Unworded):
    """An entry of the catalogue. If it has a plural, its blank `n` chooses the form."""

    PLACE: ClassVar[str] = "message"  # its gettext context, which tells a translator the limit
    LIMIT: ClassVar[int] = 2000  # characters

    english: str
    plural: str | None = None
    blanks: tuple[tuple[str, Blank], ...] = ()

    def fill(self, **blanks: Blank) -> Self:
        """For a phrase that was written down before its facts were known."""
        return replace(self, blanks=(*self.blanks, *blanks.items()))

    def in_(self, language: Language) -> str:
        catalogue, blanks = translations(language), dict(self.blanks)
        if self.plural is None:
            form = catalogue.pgettext(self.PLACE, self.english)
        else:
            number = _counted_as(cast("float", blanks["n"]), language)
            form = catalogue.npgettext(self.PLACE, self.english, self.plural, number)
        return form.format_map({name: worded(it, language) for name, it in blanks.items()})


def _counted_as(number: float, language: Language) -> int:
    """gettext knows only whole numbers, so a fraction takes the form for one or for two."""
    if number == int(number):
        return int(number)
    return 1 if Locale.parse(language).plural_form(number) == "one" else 2


class Brief(Phrase):
    PLACE, LIMIT = "brief", 100


class Label(Brief):
    PLACE, LIMIT = "label", 45


class Caption(Phrase):
    PLACE, LIMIT = "picture", 200


def say(english: str, plural: str | None = None, /, **blanks: Blank) -> Phrase:
    """Whole sentences, for a message or alt text."""
    return Phrase(english, plural, tuple(blanks.items()))


def brief(english: str, plural: str | None = None, /, **blanks: Blank) -> Brief:
    """For a menu, a suggestion, a thread's name, or a command's description or choice."""
    return Brief(english, plural, tuple(blanks.items()))


def label(english: str, plural: str | None = None, /, **blanks: Blank) -> Label:
    """For a button, or a form's title or field."""
    return Label(english, plural, tuple(blanks.items()))


def caption(english: str, plural: str | None = None, /, **blanks: Blank) -> Caption:
    """For a picture, so with no markup or emoji."""
    return Caption(english, plural, tuple(blanks.items()))


KINDS: Mapping[str, type[Phrase]] = {
    "say": Phrase,
    "brief": Brief,
    "label": Label,
    "caption": Caption,
}


@dataclass(frozen=True)
class Later(Unworded):
    """Whatever `make(language, *facts)` gives."""

    make: Callable[..., str]
    facts: tuple[object, ...]

    def in_(self, language: Language) -> str:
        return self.make(language, *self.facts)


def joined(between: str, parts: Iterable[Text | None]) -> Later:
    """The parts that are there. Use it on whole sentences or items, never to build a sentence."""
    return Later(_join, (between, *(part for part in parts if part)))


def lines(*parts: Text | None) -> Later:
    return joined("\n", parts)


def dotted(*parts: Text | None) -> Later:
    return joined(" · ", parts)


def then(text: Text, change: Callable[[str], str]) -> Later:
    """`text` once it is worded and then changed, by escaping it for instance."""
    return Later(_change, (text, change))


def _join(language: Language, between: str, *parts: Text) -> str:
    whole = between.join(filter(None, (worded(part, language) for part in parts)))
    return _SPACE_AFTER_WIDE_STOP.sub("", whole) if between == " " else whole


def _change(language: Language, text: Text, change: Callable[[str], str]) -> str:
    return change(worded(text, language))
