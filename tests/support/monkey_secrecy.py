"""Nobody who could still make a counted run on a layout may see a line, ghost or replay of it."""

import asyncio
import json
import sys
from dataclasses import replace

from simcord.backend.access import can_access_message

from bot.core.workers import Painter
from renderers.boards import board
from renderers.scene import Replay, Stroke
from tests.support.paddock import query


class Secrecy:
    """Notes what is in each picture as it is drawn, and then who can see its message."""

    def __init__(self, world, people, monkeypatch):
        self.world, self.people = world, people
        self.answers = {}  # the pictures that give a layout away, and its digest
        self.seen, self.could_run = set(), set()
        self.shown = 0  # how many such pictures were delivered
        self.leaks = []
        draw, run = board.draw, world.workers.slow.run

        def draw_and_note(scene, *rest, **named):
            picture = draw(scene, *rest, **named)
            if any(trail.stroke in (Stroke.BEST, Stroke.GHOST) for trail in scene.trails):
                self.answers[picture] = scene.track.digest
            return picture

        async def run_and_note(work, *arguments):
            if not (arguments and isinstance(replay := arguments[0], Replay)):
                return await run(work, *arguments)
            opening = replace(replay, legs=replay.legs[:1])  # the whole of it takes a second
            picture = await asyncio.to_thread(work, opening, *arguments[1:])
            self.answers[picture] = replay.track.digest
            return picture

        for module in [board, *(it for name, it in sys.modules.items() if name.startswith("bot."))]:
            for name in [name for name, value in vars(module).items() if value is draw]:
                monkeypatch.setattr(module, name, draw_and_note)
        monkeypatch.setattr(world.workers.slow, "run", run_and_note)
        # Another process would draw unwatched.
        monkeypatch.setattr(Painter, "ready", False)
        monkeypatch.setattr(Painter, "run", lambda _, work, *rest: asyncio.to_thread(work, *rest))

    def check(self):
        """Call this after every deed. What held both before and after one held during it."""
        before, self.could_run = self.could_run, self._could_run()
        env = self.world.env
        for channel, messages in env.backend.messages.items():
            for message in messages.values():
                for upload in message.attachments:
                    if upload["url"] in self.seen:
                        continue
                    self.seen.add(upload["url"])
                    layout = self.answers.get(env.backend.cdn.get(upload["url"]))
                    self.shown += bool(layout)
                    self.leaks += [
                        (person.name, upload["filename"], message.content)
                        for person in self.people
                        if (person.id, layout) in before & self.could_run
                        and can_access_message(env, channel, message, person)
                    ]

    def _could_run(self):
        find = """SELECT value, layout FROM json_each(?), trials WHERE closes > ? AND NOT EXISTS (
                      SELECT 1 FROM runs WHERE trial = trials.id AND user = value
                      AND worth != 'practice' AND (over OR worth != 'counted'))"""
        people = json.dumps([person.id for person in self.people])
        return set(query(self.world, find, people, self.world.bot.service.now()))
