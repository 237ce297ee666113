"""For more seeds than the suite has time for: MONKEY_SEEDS=50 pytest tests/test_monkey.py"""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.core.people import languages
from tests.support.monkey import Monkey
from tests.support.paddock import add_dash
from tests.support.speaking import speaks
from tests.words import pseudo
from words import catalogues


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "1"))))
async def test_results_are_true_and_answers_secret_whatever_people_do(world, seed, monkeypatch):
    monkey = Monkey(world, seed, monkeypatch)
    await add_dash(world, world.ann)
    await speak_a_made_up_language(world, monkey.people, monkeypatch)
    await monkey.play(steps=120)
    await monkey.recover()

    met = monkey.sums.checked + monkey.done
    for needed in "races", "dailies", "trial tables", "series", "seasons", "reaction":
        assert met[needed], f"there were no {needed} to check"
    assert monkey.secrecy.shown, "nobody was ever shown a line"
    assert monkey.secrecy.leaks == []
    assert any(pseudo.LETTER.search(post.content) for post in world.posts())
    with closing(sqlite3.connect(world.database)) as stored:
        assert [row for row in stored.iterdump() if pseudo.LETTER.search(row)] == []


async def speak_a_made_up_language(world, people, monkeypatch):
    """So that any logic which read the bot's own words would fail, and any stored word show."""
    known = *catalogues.languages(), pseudo.LANGUAGE
    monkeypatch.setattr(catalogues, "languages", lambda: known)
    await languages.save_server(world.bot.service.db, world.guild.id, pseudo.LANGUAGE)
    for person in people:
        speaks(world, person, pseudo.LANGUAGE)
