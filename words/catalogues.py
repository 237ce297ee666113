"""The languages that there are: English, and one for each gettext file in `locale`."""

import gettext
import io
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Language = str  # as a catalogue's file is named: "de", "pt_BR"

ENGLISH: Language = "en"
FOLDER = Path(__file__).with_name("locale")


@cache
def languages() -> tuple[Language, ...]:
    return ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po"))


def language_for(locale: str) -> Language | None:
    """Ours for a locale of Discord's or a browser's, such as "es-419", if we have one."""
    return _nearest(locale.replace("-", "_"), languages())


@lru_cache(maxsize=128)  # asked at every press, and thousands of times as commands are registered
def _nearest(wanted: str, ours: tuple[Language, ...]) -> Language | None:
    related = [it for it in ours if it.partition("_")[0] == wanted.partition("_")[0]]
    return wanted if wanted in related else next(iter(related), None)


def name_of(language: Language) -> str:
    """What its own speakers call it."""
    name = Locale.parse(language).get_display_name() or language
    return name[0].upper() + name[1:]


@cache
def translations(language: Language) -> gettext.NullTranslations:
    """An entry that is missing, empty or marked fuzzy comes out in English."""
    if language not in languages()[1:]:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
