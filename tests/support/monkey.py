"""People who press and type at random. It finds commands and controls by itself, so a new feature
is played as soon as it is listed; give it a weight here if it needs more than its share.
"""

from collections import Counter
from random import Random

import discord
from discord import AppCommandOptionType as Kind

from tests.support.paddock import add_dash, query
from tests.support.world import DAY, HOUR, MINUTE, answer, controls

TYPED = ["Dash", "Dash", "Dash", "oval", "Ann", "1", "@everyone **", "10 6 3"]
FAVOURITES = {"race new": 4, "gp new": 2, "race pause": 2, "race end": 2}
EAGER = {"Join": 6, "Start": 6, "Agree": 8, "Yes": 8, "➡️": 12}
SLOW = {"track generate", "race replay"}  # a second or so each, and tested elsewhere


class Monkey:
    def __init__(self, world, seed):
        self.world, self.dice, self.done = world, Random(seed), Counter()
        mod = world.member("**Mod** @everyone", manage_guild=True, manage_messages=True)
        self.people = [world.ann, world.bob, world.cat, mod]
        self.channels = [world.channel, world.guild.create_text_channel("other")]
        self.private = {}  # each person's latest private message

    async def play(self, steps):
        await add_dash(self.world, self.world.ann)
        deeds = {self.press: 70, self.command: 22, self.wait: 5, self.delete: 2, self.restart: 1}
        for _ in range(steps):
            [deed] = self.dice.choices(list(deeds), list(deeds.values()))
            await deed(self.dice.choice(self.people), self.dice.choice(self.channels))
            self.done[deed.__name__] += 1
            self.check()

    async def press(self, who, channel):
        seen = [*self.world.posts(channel)[-3:], *self.private.get(who.id, ())]
        offered = [(m, c) for m in seen for c in controls(m) if not c.get("disabled")]
        if not offered:
            return await self.command(who, channel)
        labels = (c.get("label") or (c.get("emoji") or {}).get("name") for _, c in offered)
        [(message, control)] = self.dice.choices(offered, [EAGER.get(it, 1) for it in labels])
        if options := control.get("options"):
            value = self.dice.choice(options)["value"]
            result = await who.select(message, [value], custom_id=control["custom_id"])
        else:
            result = await who.click(message, custom_id=control["custom_id"])
        self.heard(who, result)
        return None

    async def command(self, who, channel):
        commands = self.world.bot.tree.walk_commands()
        found = [c for c in commands if isinstance(c, discord.app_commands.Command)]
        found = [c for c in found if c.qualified_name not in SLOW]
        [command] = self.dice.choices(found, [FAVOURITES.get(c.qualified_name, 1) for c in found])
        wanted = [p for p in command.parameters if p.required or self.dice.random() < 0.6]
        given = {p.display_name: self.value_for(p, channel) for p in wanted}
        given = {name: value for name, value in given.items() if value is not None}
        self.heard(who, await who.slash(channel, command.qualified_name, **given))

    def value_for(self, option, channel):
        if option.choices:
            return self.dice.choice(option.choices).value
        if option.type is Kind.integer:
            return self.dice.randint(option.min_value, min(option.max_value, option.min_value + 3))
        values = {Kind.string: TYPED, Kind.user: self.people, Kind.channel: [channel]}
        return self.dice.choice(values.get(option.type, [None]))

    async def wait(self, *_):
        await self.world.wait(self.dice.choice([MINUTE, MINUTE, HOUR, DAY]))

    async def delete(self, _, channel):
        for message in self.world.posts(channel)[-1:]:
            await self.people[-1].delete(message)

    async def restart(self, *_):
        await self.world.restart()

    def heard(self, who, result):
        assert result.acknowledged
        if message := answer(result):
            assert "Something went wrong" not in message.content
            if message.ephemeral:
                self.private[who.id] = [message]

    def check(self):
        live = query(self.world, "SELECT channel FROM heats WHERE phase IN ('lobby', 'running')")
        for channel in self.channels:
            posts = self.world.posts(channel)
            assert len(self.world.boards(channel)) <= ((channel.id,) in live)
            assert not any("@everyone" in post.content for post in posts)
            agrees = [
                c["custom_id"] for p in posts for c in controls(p) if c.get("label") == "Agree"
            ]
            assert len(agrees) == len(set(agrees)), "a vote has two messages"
            assert len(agrees) <= len(query(self.world, "SELECT 1 FROM ballots")), "a dead Agree"
