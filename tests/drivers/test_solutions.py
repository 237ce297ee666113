"""The bot's store of solved tracks."""

from bot.core import solutions
from bot.game.rules import Rules
from tracks.library import library


async def test_a_solution_larger_than_the_cache_is_solved_only_once(workers, monkeypatch):
    monkeypatch.setattr(solutions, "CACHE_BYTES", 1000)
    solved, oval = solutions.Solutions(workers), library()["oval"]
    first = await solved.get(oval, Rules())
    assert first.nbytes > 1000 and await solved.get(oval, Rules()) is first
