"""A made-up language, longer than English and with no Latin letter, to show what is left out."""

import re

LANGUAGE = "el"  # Greek lends it letters, lists and dates
LETTER = re.compile("[α-ω]")

_KEPT = re.compile(r"(\{\w+\}|`[^`]*`|<t:[^>]*>|\bRacetrack\b)")
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_GREEK = "αβψδεφγηιξκλμνοπθρστυωςχύζ"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _GREEK + _GREEK.upper())


def translate(english):
    parts = _KEPT.split(english)
    parts[::2] = (re.sub("[aeiou]", r"\g<0>\g<0>", it).translate(_LETTERS) for it in parts[::2])
    return "".join(parts)


class Translations:
    def pgettext(self, _, english):
        return translate(english)

    def npgettext(self, _, one, many, number):
        return translate(one if number == 1 else many)
