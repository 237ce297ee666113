"""For more seeds than the suite has time for: MONKEY_SEEDS=50 pytest tests/test_monkey.py"""

import os

import pytest

from tests.support.monkey import Monkey
from tests.support.paddock import query


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "1"))))
async def test_results_are_true_and_answers_secret_whatever_people_do(world, seed, monkeypatch):
    monkey = Monkey(world, seed, monkeypatch)
    await monkey.play(steps=120)
    assert query(world, "SELECT kind, subject FROM deadlines WHERE tries > 3") == []

    met = monkey.sums.checked + monkey.done
    for needed in "races", "dailies", "trial tables", "series", "seasons", "reaction":
        assert met[needed], f"there were no {needed} to check"
    assert monkey.secrecy.shown, "nobody was ever shown a line"
    assert monkey.secrecy.leaks == []
