"""Bring every catalogue up to date with the source, or start one: `python -m words.update it`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from words import catalogues
from words.text import KINDS

ROOT = Path(__file__).parent.parent
PACKAGES = "bot", "renderers", "tracks", "words"
HINT = "# Translators:"  # a comment that begins so, on the line above a phrase, goes with it


def template() -> Catalog:
    """Every phrase in the source, in order."""
    found = Catalog()
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        source, where = file.read_text("utf-8"), file.relative_to(ROOT).as_posix()
        for line, place, forms in sorted(_phrases(source, where)):
            above = source.split("\n")[line - 2].strip()
            hints = [above.removeprefix(HINT).strip()] if above.startswith(HINT) else []
            key = forms if len(forms) > 1 else forms[0]
            found.add(key, None, [(where, 0)], auto_comments=hints, context=place)
    return found


def _phrases(source: str, where: str) -> Iterator[tuple[int, str, tuple[str, ...]]]:
    nodes = list(ast.walk(ast.parse(source)))
    imports = (node for node in nodes if isinstance(node, ast.ImportFrom))
    ours = (node for node in imports if (node.module or "").partition(".")[0] == "words")
    kinds = {
        it.asname or it.name: KINDS[it.name] for n in ours for it in n.names if it.name in KINDS
    }
    for call in nodes:
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in kinds:
            forms = tuple(getattr(form, "value", None) for form in call.args)
            if not all(isinstance(form, str) for form in forms):
                raise ValueError(f"{where}:{call.lineno}: a phrase must be written out in full")
            yield call.lineno, kinds[call.func.id].PLACE, tuple(map(str, forms))


def update(language: str, phrases: Catalog) -> None:
    """A phrase whose English has changed is left empty, to be translated afresh."""
    file = catalogues.FOLDER / f"{language}.po"
    if file.exists():
        with file.open("rb") as old:
            catalogue = read_po(old, language)
    else:
        catalogue = Catalog(language, project="Racetrack", header_comment="", fuzzy=False)
    catalogue.update(phrases, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as new:
        write_po(new, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    every_phrase = template()
    for each in sys.argv[1:] or catalogues.languages()[1:]:
        update(each, every_phrase)
