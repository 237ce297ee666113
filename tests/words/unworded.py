"""Finds English in the source that is in no catalogue. Run it as a module, on any folders."""

import ast
import re
import sys
from pathlib import Path

from words.text import KINDS

# Two words running, a capitalised word by itself, or a word beside a blank of an f-string.
ENGLISH = re.compile(r"[A-Za-z]{2,}[,.:!]? [A-Za-z]|^\W*[A-Z][a-z]+\W*$|^ [a-z]{2,}|[A-Za-z]{2,} $")
SQL = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|REPLACE|PRAGMA|WHERE|IN|IS|AND|FROM|BEGIN|DROP)\b"
)
COMMAND = re.compile(r"`[^`]*`")
# What they are given is in the catalogue, or is for programmers and hosts.
NOT_FOR_PLAYERS = {
    *KINDS,
    *("debug", "info", "warning", "error", "exception", "add_note"),
    *("RuntimeError", "ValueError", "StorageError", "TypeVar", "cast", "compile", "Random"),
}
MARK = "# not for players"


def unworded(file):
    source = file.read_text("utf-8")
    lines = source.split("\n")
    for node in _strings(ast.parse(source)):
        text = COMMAND.sub("`", node.value)
        marked = any(MARK in line for line in lines[node.lineno - 1 : node.end_lineno])
        if ENGLISH.search(text) and not SQL.search(text) and not marked:
            yield f"{file}:{node.lineno}: {node.value[:70]!r}"


def _strings(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if isinstance(node, ast.Subscript) and ast.unparse(node.value).endswith(("locks", "Literal")):
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call):
        called = getattr(node.func, "id", getattr(node.func, "attr", ""))
        if called in NOT_FOR_PLAYERS:
            children = node.keywords
    for child in children:
        if not _is_annotation(node, child):
            yield from _strings(child)


def _is_annotation(parent, child):
    return child in (getattr(parent, "annotation", None), getattr(parent, "returns", None))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        for each in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for found in unworded(each):
                print(found)
