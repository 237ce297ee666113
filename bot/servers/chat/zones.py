"""Finding a time zone from what people type: a city, a country, "CET" or "UTC+2"."""

import re
import unicodedata
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import get_timezone_location

from bot.core.times import DAY
from words import ENGLISH, Language, Later

UTC = "UTC"
# Offered first, and before anything is typed: 25 well-known cities from west to east.
_WELL_KNOWN = (
    "Pacific/Honolulu America/Los_Angeles America/Denver America/Mexico_City America/Chicago "
    "America/Bogota America/New_York America/Santiago America/Sao_Paulo UTC Europe/London "
    "Europe/Berlin Europe/Paris Europe/Madrid Europe/Athens Africa/Johannesburg Europe/Moscow "
    "Asia/Dubai Asia/Kolkata Asia/Jakarta Asia/Shanghai Asia/Singapore Asia/Tokyo "
    "Australia/Sydney Pacific/Auckland"
)
# Common names that the time zone database does not have.
_ALSO = {
    "Europe/London": ("UK", "England", "Scotland", "Wales", "Great Britain"),
    "Europe/Kyiv": ("Kiev",),
    "Asia/Kolkata": ("New Delhi", "Mumbai"),
    "Asia/Shanghai": ("Beijing",),
    "America/Los_Angeles": ("San Francisco", "California"),
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2}):?([0-9]{2})?")
_BEFORE_TIME = " · "


def city(zone: str) -> Later:
    return Later(_city, (zone,))


def with_time(zone: str, now: int) -> Later:
    """Such as "Berlin, Germany · 14:05"."""
    return Later(_place, (zone,)) + f"{_BEFORE_TIME}{_clock(zone, now):%H:%M}"


def well_known() -> list[str]:
    return _WELL_KNOWN.split()


def matching(typed: str, language: Language, now: int, *, guess: bool = False) -> list[str]:
    """The zones that fit best, in the reader's language or in English.

    With `guess`, so do those of which it is only a beginning or a misspelling.
    """
    typed = typed.partition(_BEFORE_TIME)[0]  # a suggestion may come back as its label
    if offset := _OFFSET.fullmatch("".join(typed.lower().replace("−", "-").split())):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        wanted_offset = -ahead if offset[1] == "-" else ahead
        return [zone for zone in _countries() if _clock(zone, now).utcoffset() == wanted_offset]
    if not (wanted := _folded(typed)):
        return []
    names = _names(language)
    found = names.get(wanted) or [it for it in _countries() if wanted in _short_names(it, now)]
    if guess and not found:
        begun = [name for name in names if f" {wanted}" in f" {name}"]
        near = begun or get_close_matches(wanted, names, cutoff=0.8)
        found = [zone for name in near for zone in names[name]]
    return list(dict.fromkeys(found))


def agree(zones: list[str], now: int) -> bool:
    """Whether there are any, and their clocks are the same all year, as Germany's two are."""
    weeks = range(now, now + 365 * DAY, 7 * DAY)
    return len({tuple(_clock(zone, it).utcoffset() for it in weeks) for zone in zones}) == 1


@cache
def _countries() -> dict[str, str]:
    """Every zone, with its country's code."""
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return dict.fromkeys(well_known(), "") | {zone: country for country, _, zone, *_ in rows}


@cache
def _names(language: Language) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for zone in _countries():
        own = {zone, zone.rpartition("/")[2], *_ALSO.get(zone, ())}
        own |= {name(it, zone) for it in (language, ENGLISH) for name in (_city, _country, _place)}
        for name in sorted({*map(_folded, own)} - {""}):
            names.setdefault(name, []).append(zone)
    return names


def _short_names(zone: str, now: int) -> set[str]:
    """Such as "cet" and "cest"."""
    return {f"{_clock(zone, now + days * DAY):%Z}".lower() for days in (0, 120, 240)}


def _clock(zone: str, time: int) -> datetime:
    return datetime.fromtimestamp(time, ZoneInfo(zone))


def _city(language: Language, zone: str) -> str:
    return UTC if zone == UTC else get_timezone_location(zone, language, return_city=True)


def _country(language: Language, zone: str) -> str:
    return str(Locale.parse(language).territories.get(_countries()[zone], ""))


def _place(language: Language, zone: str) -> str:
    return ", ".join(filter(None, dict.fromkeys((_city(language, zone), _country(language, zone)))))


def _folded(text: str) -> str:
    """Without case, accents or punctuation."""
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(bare).casefold()))
