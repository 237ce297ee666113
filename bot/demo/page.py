"""Our additions to simcord's page, which is a workbench for one channel on a wide screen.

simcord has no public way to add to it, so this reaches into its classes. That is why
pyproject.toml holds it to one minor release.
"""

import asyncio
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, cast

import simcord
from aiohttp import web
from cachetools import LRUCache
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.chat.client import RacetrackClient
from bot.demo.language import Speech, preferred
from bot.demo.menu import send_menu
from words import Language, languages

# Each of ours is served on the end of one of simcord's.
ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    preview: "DemoPage"

    async def _pages(self, request: web.Request) -> Any:
        if self._authorized(request):
            await self.preview.greet(preferred(request.headers.get("Accept-Language", "")))
        return await super()._pages(request)

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := ADDITIONS.get(request.path):
            addition = files("bot.demo").joinpath(name).read_text(encoding="utf-8")
            response.text = f"{response.text}\n{addition}"
        return response


class DemoPage(Preview):
    """A channel and its threads, as any of `people` sees them."""

    def __init__(
        self, env: simcord.Env, home: simcord.ChannelHandle, people: Sequence[simcord.MemberActor]
    ) -> None:
        super().__init__(
            env,
            home,
            tuple(people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self.home, self.speech = home, Speech(env, people[0].guild.id)
        self._menu = 0  # its message
        self._server = _Server(self)
        self._turn = asyncio.Lock()  # simcord fails an operation that overlaps another
        # The messages that each browser tab was sent, by tab and revision.
        self._sent: LRUCache[tuple[str, int], dict[str, Any]] = LRUCache(32)

    @property
    def channels(self) -> dict[str, simcord.ChannelHandle]:
        return {str(channel.id): channel for channel in (self.home, *self.home.threads)}

    async def greet(self, browser_language: Language) -> None:
        """Get ready for a tab that is being opened."""
        async with self._turn:
            if browser_language != self.speech.language and not self.speech.was_chosen:
                await self._speak(browser_language)

    async def _speak(self, language: Language) -> None:
        self.speech.change_to(language)
        self.locale = self.speech.locale
        await self.show_menu()

    async def show_menu(self) -> None:
        """Bring the menu to the foot of the channel."""
        if self._menu in self.env.backend.messages.get(self.home.id, ()):
            self.env.backend.delete_message(self.home.id, self._menu)
        chat = cast("RacetrackClient", self.env.bot).chat
        self._menu = await send_menu(chat, self.home.id, self.speech.language)
        await self.env.settle()

    async def refresh(self) -> None:
        async with self._turn:
            await super().refresh()

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **_: object
    ) -> tuple[str, bytes, str]:
        """Serve a picture as the bot made it. simcord would start a process to check each one."""
        return await super()._prepare_asset(context_id, asset_id, download=True)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        payload = super()._page_payload(page)
        self._sent[page.id, page.revision] = payload["messages"]
        channels = [[key, channel.name] for key, channel in self.channels.items()]
        payload["demo"] = self.speech.for_page() | {"channels": channels}
        return payload

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page, body = self._get_page(context_id), dict(body)
            if self._still_means_the_same(page, body):
                body["published_revision"] = page.revision
            if body.get("kind") == "run_command":
                body["options"] = {k: self._with_mentions(v) for k, v in body["options"].items()}
            # page.js sends its own requests along with a choice of viewer, which redraws it all.
            if body.get("language") in languages():
                self.speech.was_chosen = True
                await self._speak(body["language"])
            elif body.get("menu"):
                await self.show_menu()
            self.channel = self.channels.get(
                body.get("channel_id", str(page.channel_id)), self.home
            )
            page.channel_id = self.channel.id
            try:
                return await super()._action(context_id, body)
            finally:
                self.channel = self.home
                for other in list(self._pages.values()):  # someone else's tab, in a race for two
                    if other is not page and other is not self._python:
                        self._publish(other)

    def _still_means_the_same(self, page: _Page, body: Mapping[str, Any]) -> bool:
        """simcord refuses whatever was done on a page that has changed since, in any way.

        It names a control by its position, so only a change to the pressed message's matters.
        """
        if body.get("kind") not in ("click", "select"):
            return True
        seen = self._sent.get((page.id, body["published_revision"]), {}).get(body["target_id"])
        now = page.snapshot["messages"].get(body["target_id"])
        return bool(seen and now and seen["components"] == now["components"])

    def _with_mentions(self, typed: object) -> object:
        """Discord's own client turns an @name in a command into a mention."""
        if not isinstance(typed, str):
            return typed
        mentions = {person.name.casefold(): person.mention for person in self.viewers}
        return re.sub(r"@(\w+)", lambda name: mentions.get(name[1].casefold(), name[0]), typed)
