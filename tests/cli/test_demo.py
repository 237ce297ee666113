import logging
import re
import sys
import time
from importlib.resources import files

import aiohttp
from yarl import URL

from bot.demo.page import ADDITIONS
from bot.demo.simulation import demo
from tests.support.world import controls
from tests.wire.standin import until


async def test_one_press_opens_each_part_of_the_game_and_nothing_is_kept(caplog):
    async with demo() as preview:
        database = preview.env.bot.service.db.path
        player, *_ = preview.viewers
        [menu] = preview.home.history()
        opened = []
        for button in controls(menu):
            await player.click(menu, custom_id=button["custom_id"])
            message = preview.home.history(viewer=player)[-1]
            opened.append({control["custom_id"].split(":")[0] for control in controls(message)})
        school, race, daily, design = opened
        assert "run-move" in school & daily and "move" in race and "draft-race" in design
        assert preview.home.history()[0].content == menu.content
    assert not database.parent.exists()
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_the_page_keeps_real_time_and_has_all_that_our_additions_rely_on():
    began = int(time.time())  # a message's time is cut to the millisecond
    async with demo() as preview, aiohttp.ClientSession(raise_for_status=True) as browser:
        assert began <= preview.home.history()[0].created_at.timestamp() < time.time() + 1
        opened = time.time()
        await until(lambda: preview.env.now().timestamp() > opened, "the demo's clock")
        assert preview.env.now().timestamp() < time.time() + 1

        async def served(path):
            async with browser.get(URL(preview.url).with_path(path)) as response:
                assert response.url.host == "127.0.0.1"
                return await response.text()

        ours = ""
        for path, name in ADDITIONS.items():
            addition = files("bot.demo").joinpath(name).read_text(encoding="utf-8")
            assert (await served(path)).endswith(addition)
            ours += addition

    # A release of simcord that renamed one of these would silently undo an addition.
    static = files("simcord.preview") / "static"
    pages = [file for file in static.iterdir() if file.name.endswith((".js", ".html", ".json"))]
    theirs = "".join(file.read_text(encoding="utf-8") for file in pages)
    names = set(re.findall(r"""[#."]([a-z]+(?:-[a-z]+)+)""", ours))
    assert "channel-timeline" in names
    assert not [name for name in names if name not in theirs]


def test_without_its_extra_the_demo_says_how_to_get_it(racetrack, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert racetrack("demo").refused("`demo` extra")
