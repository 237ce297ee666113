import logging

import pytest

from bot.driving.chat.pad import EMOJI
from bot.game.race import Status
from bot.game.rules import Preset
from bot.races import store as heats
from bot.trials.store import runs
from tests.demo.visitor import CHROMIUM, visit
from tests.support.world import best_arrow
from tests.wire.standin import until
from words import catalogues, label, worded

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium to try the demo in")

PHONE = 390, 720


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, [caplog.handler.format(record) for record in errors]


async def open_lobby(visitor, *guests):
    await visitor.start_typing("race new")
    if guests:
        await visitor.tab.locator(
            "#command-suggestion-listbox [role=option]", has_text="with"
        ).click()
    for guest in guests:
        await visitor.tab.locator("#guests button", has_text=guest.name).click()
    await visitor.send()


async def test_on_a_phone_two_people_sit_through_a_timeout_and_finish_a_race():
    async with visit(*PHONE) as visitor:
        host, guest, *_ = people = visitor.demo.viewers
        assert len(people) == 4
        await open_lobby(visitor, guest)
        heat_id = await heats.live_in(visitor.service.db, visitor.demo.home.id)

        async def heat():
            return await heats.load(visitor.service.db, heat_id)

        await visitor.choose("preset", Preset.LIVE)
        await visitor.press("rules")
        await visitor.choose("value", "oval")
        await visitor.choose("option", "contact")
        await visitor.choose("value", "ghost")
        assert (await heat()).rules.contact == "ghost"

        await visitor.become(guest)
        await visitor.press("nudge")
        await visitor.become(host)
        await visitor.press("start")
        await visitor.press("car")
        await visitor.tab.set_viewport_size({"width": 390, "height": 480})
        await visitor.tab.locator("#notice").wait_for()  # as the board's own is out of sight
        await visitor.tab.set_viewport_size({"width": 390, "height": 720})

        await visitor.sit_until(max(seat.turn.deadline for seat in (await heat()).seats))

        def rounds_on_pads():
            return [move["custom_id"].split(":")[2] for move in visitor.controls("move")]

        await until(lambda: rounds_on_pads() == ["2"] * 18, "the board and My car to move on")

        while not (now := await heat()).the_race.over:
            seat = now.awaited[0]
            pick = EMOJI.index(best_arrow(now.the_race, seat))
            if now.seats[seat].user == host.id:
                await visitor.press("move", pick)
            else:
                await visitor.press_elsewhere(guest, "move", pick)
        assert any(car.status is Status.FINISHED for car in now.the_race.cars)
        assert await visitor.sees(await visitor.find("analyse"))


async def test_on_a_phone_the_daily_is_finished_at_par():
    async with visit(360, 640) as visitor:
        await visitor.press("daily-now")
        run_id = int(visitor.controls("run-move")[0]["custom_id"].split(":")[1])
        while not (run := await runs.load(visitor.service.db, run_id)).race.over:
            arrow = await visitor.find("run-move", EMOJI.index(best_arrow(run.race, 0)))
            assert await visitor.sees(arrow)
            await arrow.click()
            await visitor.settle()
        assert run.finished and run.race.cars[0].moves == run.trial.course.par
        assert await visitor.sees(await visitor.find("run-share"))


async def test_on_a_desktop_a_second_race_opens_in_a_thread():
    async with visit(1280, 720) as visitor:
        await visitor.press("demo-race")
        await open_lobby(visitor)
        await visitor.press("thread")
        [thread] = visitor.demo.home.threads
        await visitor.tab.locator(".mention", has_text=thread.name).click()
        await visitor.choose("preset", Preset.KIDS)
        await visitor.start_typing("race leave")
        await visitor.send()
        assert not await heats.live_in(visitor.service.db, thread.id)

        await visitor.tab.locator("#menu").click()
        assert await visitor.sees(await visitor.find("demo-race"))
        assert len(visitor.controls("demo-race")) == 1


async def test_it_follows_the_browser_s_language_until_that_is_switched():
    async with visit(*PHONE, locale="de-AT") as visitor:
        tab, chat = visitor.tab, visitor.demo.env.bot.chat
        newest = tab.locator(".channel-message").last

        async def read():
            """The page, the menu, a private answer, the commands and the server, each by itself."""
            found = [await tab.locator("#menu").inner_text(), await newest.inner_text()]
            await visitor.start_typing("privacy")
            await visitor.send()
            found.append(await newest.locator(".component-button").first.inner_text())
            await tab.locator("#channel-composer-input").fill("/privacy")
            found.append(await tab.locator(".command-entry-description").first.inner_text())
            await tab.locator("#channel-composer-input").fill("")
            server = await chat.language_in(visitor.demo.home.guild.id)
            return [*found, server]

        offered = await tab.locator("#languages option").all_inner_texts()
        assert len(offered) == len(catalogues.languages()) and {"Deutsch", "日本語"} < {*offered}
        german = await read()
        assert (german[2], german[-1]) == (worded(label("Download"), "de"), "de")
        await visitor.start_typing("race new")
        await tab.locator("#command-suggestion-listbox").wait_for()
        assert not await tab.get_by_text("OPTIONS", exact=True).is_visible()
        await visitor.switch("#languages", "en")
        await tab.reload()
        await newest.wait_for()
        await visitor.settle()
        english = await read()
        assert (english[2], english[-1]) == ("Download", "en")
        assert all(one != other for one, other in zip(german, english, strict=True))
