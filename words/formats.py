"""Lists, durations and dates, as each language writes them."""

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Literal

from babel import dates, lists

from words.catalogues import Language
from words.text import Later, Text, say, worded


def listed(
    items: Iterable[Text], *, most: int | None = None, word: Literal["and", "or"] = "and"
) -> Later:
    """Such as "Ann, Bob and Cat" or, with more than the `most`, "Ann, Bob and 3 more"."""
    named = list(items)
    if most is not None and len(named) > most:
        named[most - 1 :] = [say("{n} more", "{n} more", n=len(named) - most + 1)]
    return Later(_list, ("or" if word == "or" else "standard", *named))


def duration(seconds: int) -> Later:
    """In its largest unit up to days, such as "3 days"."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        if seconds >= length:
            return Later(_span, (round(seconds / length) * length, unit))
    return Later(_span, (0, "second"))


def day_of(day: date, *, year: bool = False) -> Later:
    """For a picture or a menu. A message can use Discord's timestamps for moments."""
    return Later(_date, ("yMMMd" if year else "MMMd", day))


def weekday_of(day: date) -> Later:
    return Later(_date, ("MMMEd", day))


def month_of(day: date) -> Later:
    """With its year."""
    return Later(_date, ("yMMMM", day))


def clock_time(hour: int) -> Later:
    return Later(_time, (hour,))


def _locale(language: Language) -> str:
    return "en_GB" if language == "en" else language  # as the game's own English is


def _list(language: Language, style: Literal["standard", "or"], *items: Text) -> str:
    return lists.format_list([worded(it, language) for it in items], style, _locale(language))


def _span(language: Language, seconds: int, unit: Literal["day", "hour", "minute"]) -> str:
    span = dates.format_timedelta(seconds, unit, threshold=float("inf"), locale=_locale(language))
    return span.replace(" ", "") if language == "ja" else span  # whose sentences have no spaces


def _date(language: Language, skeleton: str, day: date) -> str:
    return dates.format_skeleton(skeleton, datetime.combine(day, time()), locale=_locale(language))


def _time(language: Language, hour: int) -> str:
    return dates.format_time(time(hour), "short", locale=_locale(language))
