import logging
import sys

import aiohttp

from bot.demo import demo
from tests.support.world import KEEP, control


async def test_one_press_races_a_computer_in_place_and_nothing_is_kept(caplog):
    async with demo() as preview:
        async with aiohttp.request("GET", preview.url) as page:
            assert (page.status, page.url.host) == (200, "127.0.0.1")
        database = preview.env.bot.service.db.path
        player, _ = preview.viewers
        [lobby] = preview.channel.history()
        assert "Casual" in lobby.content and "🤖" in lobby.content
        for label in "Start", KEEP:
            [board] = preview.channel.history()
            await player.click(board, custom_id=control(board, label)["custom_id"])
        [board] = preview.channel.history()
        assert board.id == lobby.id and "round 2" in board.content
    assert not database.parent.exists()
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def test_without_its_extra_the_demo_says_how_to_get_it(racetrack, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert racetrack("demo").refused("`demo` extra")
