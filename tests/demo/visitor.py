"""Someone at the demo in a real browser. They find controls by custom id, never by their words."""

import shutil
import time
from contextlib import asynccontextmanager
from fnmatch import fnmatch

from playwright.async_api import async_playwright
from simcord.components import walk_components

from bot.demo.simulation import demo
from tests.support.world import controls
from tests.wire.standin import until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 60  # real seconds, after which the page is taken to be stuck


class Visitor:
    def __init__(self):
        self.now = time.time()

    def clock(self):
        """It stands still, so that a slow machine misses no turn."""
        return self.now

    async def sit_until(self, moment):
        """Move the bot's clock and the browser's on, and let the timer ring."""
        self.now = moment
        await self.tab.clock.set_fixed_time(moment)
        self.service.timer.expect(moment)

    @property
    def service(self):
        return self.demo.env.bot.service

    @property
    def shown(self):
        """What the server last published for this tab."""
        return list(self.demo._pages.values())[-1].snapshot

    async def settle(self):
        """Wait until the tab has drawn all that was published."""
        revision = None
        while revision != self.shown["publishedRevision"]:
            revision = self.shown["publishedRevision"]
            await self.tab.wait_for_function(
                "revision => simcordPreview.ready && simcordPreview.publishedRevision >= revision",
                arg=revision,
                polling=25,
            )

    def controls(self, key):
        """The controls of one handler, oldest first."""
        messages = self.shown["messages"].values()
        found = [c for message in messages for c in walk_components(message["components"])]
        return [c for c in found if c.get("custom_id", "").split(":")[0] == key]

    async def find(self, key, last=None):
        """The newest control of this handler, or the newest whose id ends in `last`."""

        def matching():
            found = self.controls(key)
            return [c for c in found if last is None or c["custom_id"].endswith(f":{last}")]

        await until(matching, f"a {key} control")
        await self.settle()
        return self.tab.locator(f'button[data-control-key="{matching()[-1]["control_key"]}"]')

    async def press(self, key, last=None):
        await (await self.find(key, last)).click()
        await self.settle()

    async def press_elsewhere(self, person, key, last):
        """Someone else presses a public button on their own phone, which saves drawing a tab."""
        async with self.demo._turn:
            (message, custom_id), *_ = [
                (message, control["custom_id"])
                for message in self.demo.home.history(viewer=person)
                for control in controls(message)
                if fnmatch(control["custom_id"], f"{key}:*:{last}")
            ]
            await person.click(message, custom_id=custom_id)
        await self.demo.refresh()

    async def choose(self, key, value):
        await self.press(key)
        option = self.tab.locator(f'.is-open .select-option[data-value="{value}"]')
        assert await option.is_visible(), f"the {key} menu did not stay open"
        await option.click()
        await self.settle()

    async def start_typing(self, command):
        await self.settle()
        await self.tab.locator("#channel-composer-input").fill(f"/{command}")
        await self.tab.locator(".command-entry").first.click()

    async def send(self):
        await self.settle()
        await self.tab.locator("#send-message").click()
        await self.settle()

    async def switch(self, picker, value):
        await self.tab.select_option(picker, str(value))
        await self.settle()

    async def become(self, person):
        await self.switch("#viewer-picker", person.id)

    async def sees(self, locator):
        """Whether all of this is on the screen, between the toolbar and the composer."""
        box = await locator.bounding_box()
        sight = await self.tab.locator("#channel-timeline").bounding_box()
        return bool(box) and 0 <= box["y"] - sight["y"] <= sight["height"] - box["height"] + 1


@asynccontextmanager
async def visit(width, height, locale="en-US"):
    visitor, errors = Visitor(), []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        async with browser, demo(visitor.clock) as visitor.demo:
            size = {"width": width, "height": height}
            visitor.tab = await browser.new_page(viewport=size, locale=locale)
            visitor.tab.set_default_timeout(PATIENCE * 1000)
            visitor.tab.on("pageerror", lambda error: errors.append(error))
            await visitor.tab.clock.set_fixed_time(visitor.now)
            await visitor.tab.goto(visitor.demo.url)
            await visitor.tab.locator(".channel-message").wait_for()
            await visitor.settle()
            yield visitor
            await visitor.tab.close()
    assert not errors
