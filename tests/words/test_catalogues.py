"""Every language has every phrase, as the source has it now, and each fits its place."""

import re
from copy import deepcopy
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from words import catalogues, language_for, say, update, worded
from words.text import KINDS

LIMITS = {kind.PLACE: kind.LIMIT for kind in KINDS.values()}
BLANK = 8  # characters allowed for a blank. A longer name is cut short, which is no fault.

template = cache(update.template)


def catalogue(language):
    with (catalogues.FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def forget():
    catalogues.languages.cache_clear()
    catalogues.translations.cache_clear()


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def blanks(form):
    return {name for _, name, _, _ in Formatter().parse(form) if name is not None}


def commands(form):
    return sorted(re.findall(r"`/[^`]*`|<t:[^>]*>|<#[^>]*>", form))


def faults_in(entry, plurals):
    english, own = forms(entry.id), forms(entry.string)
    if entry.fuzzy or not all(own) or len(own) != (plurals if entry.pluralizable else 1):
        yield "is not translated"
        return
    needed, known = set.intersection(*map(blanks, english)), set.union(*map(blanks, english))
    for form in own:
        if not needed <= blanks(form) <= known | ({"n"} if entry.pluralizable else set()):
            yield "has the wrong blanks"
        elif len(form.format_map(dict.fromkeys(blanks(form), "x" * BLANK))) > LIMITS[entry.context]:
            yield f"is over {LIMITS[entry.context]} characters"
        if commands(form) not in map(commands, english):
            yield "has other commands or timestamps"
        if form.count("**") % 2 or (entry.context != "message" and "**" in form):
            yield "has stray markup"


def faults_of(found):
    wanted = {(entry.context, *forms(entry.id)) for entry in template() if entry.id}
    entries = {(entry.context, *forms(entry.id)): entry for entry in found if entry.id}
    return [
        *(f"{key} is missing" for key in wanted - entries.keys()),
        *(f"{key} is stale" for key in entries.keys() - wanted),
        *(f"{key} {it}" for key in entries for it in faults_in(entries[key], found.num_plurals)),
    ]


@pytest.mark.parametrize("language", catalogues.languages()[1:])
def test_a_catalogue_is_whole_and_fits(language):
    faults = faults_of(catalogue(language))
    assert not faults, "\n".join(["Run `python -m words.update`, and then mend:", *faults])


def test_the_english_fits_too():
    english = deepcopy(template())
    for entry in english:
        entry.string = entry.id
    assert faults_of(english) == []


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    yield tmp_path
    monkeypatch.undo()
    forget()


def test_one_file_adds_a_language_and_what_it_lacks_is_english(folder):
    update.update("it", template())
    file, empty = folder / "it.po", 'msgctxt "message"\nmsgid "Done."\nmsgstr ""'
    text = file.read_text("utf-8")
    assert empty in text
    file.write_text(text.replace(empty, empty.replace('""', '"Fatto."')), "utf-8")
    forget()
    assert (language_for("it"), language_for("it-CH"), language_for("nl")) == ("it", "it", None)
    assert worded(say("Done.") + say("Nothing changed."), "it") == "Fatto.Nothing changed."


@pytest.mark.parametrize(
    ("english", "place", "translated", "fault"),
    [
        ("Nothing changed.", "message", "", "is not translated"),
        ("Nothing changed.", "message", "{who}", "has the wrong blanks"),
        ("Page {page} of {pages}", "brief", "{page}", "has the wrong blanks"),
        ("Next", "label", "x" * 46, "is over 45 characters"),
        ("Nothing changed.", "message", "`/rennen`", "has other commands"),
        ("Nobody says this.", "message", "x", "is stale"),
        ("Next", "label", None, "is missing"),
    ],
)
def test_a_fault_is_found(english, place, translated, fault):
    found = type(template())("it")
    if translated is not None:
        found.add(english, translated, context=place)
    assert any(it.startswith(f"{place, english} {fault}") for it in faults_of(found))
