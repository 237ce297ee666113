"""No sentence for a player is outside the catalogue, even on a path that no test takes."""

import ast
import re
from pathlib import Path

from words.text import KINDS

ROOT = Path(__file__).parents[2]
# What only the command line prints is in English, such as why a race record is illegal.
IN_ENGLISH = "bot/cli/", "bot/host/", "bot/demo/simulation.py", "bot/game/", "bot/drivers/line.py"
IN_ENGLISH += ("tracks/library/build.py",)
SENTENCE = re.compile(r"\b[A-Z][a-z]* [a-z]{2,}|[a-z]{2,} [a-z]+ [a-z]{2,}[ .,!?]")
SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|REPLACE|WHERE|AND|FROM)\b")
FOR_PROGRAMMERS = {"info", "warning", "error", "exception", "RuntimeError", "ValueError"}
FOR_PROGRAMMERS |= {"StorageError"}


def sentences(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
        if SENTENCE.search(text) and not SQL.search(text):
            yield text
        return
    called = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", ""))
    known = called in KINDS or called in FOR_PROGRAMMERS
    for child in node.keywords if known else ast.iter_child_nodes(node):
        yield from sentences(child)


def test_every_sentence_is_in_the_catalogue():
    files = (file for top in ("bot", "renderers", "tracks") for file in (ROOT / top).rglob("*.py"))
    assert [
        (file.relative_to(ROOT).as_posix(), text)
        for file in files
        if not any(part in file.as_posix() for part in IN_ENGLISH)
        for text in sentences(ast.parse(file.read_text("utf-8")))
    ] == []


def test_one_that_is_not_is_found():
    source = 'say("You won.", where="Your move"), log.info("It is up"), f"{n} of them are lost."'
    assert list(sentences(ast.parse(source))) == ["Your move", " of them are lost."]
