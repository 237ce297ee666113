"""What import-linter cannot hold: no circle of modules, small folders, and worded refusals."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from string import Formatter

import grimp

from bot.app import FEATURES

ROOT = Path(__file__).parent.parent
PACKAGES = "bot", "renderers", "tracks", "words"
SOURCE = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(SOURCE)


def test_no_folder_has_much_over_fifteen_modules():
    sizes = Counter(file.parent for file in SOURCE if file.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > 16} == {}


def test_every_refusal_has_a_sentence_and_the_facts_for_its_blanks():
    sentences = {reason: words for f in FEATURES for reason, words in f.refusals.items()}
    raised = set()
    for file in (ROOT / "bot").rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            first = isinstance(call, ast.Call) and call.args and ast.unparse(call.args[0])
            if first and first.startswith("No."):
                module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
                reason = module.No[first.removeprefix("No.")]
                blanks = {
                    blank
                    for _, blank, _, _ in Formatter().parse(sentences[reason].english)
                    if blank
                }
                assert blanks <= {fact.arg for fact in call.keywords}, (file, reason)
                raised.add(reason)
    assert {reason for known in raised for reason in type(known)} == set(sentences)
