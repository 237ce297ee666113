"""A server to play in, seen as its members see it."""

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.results import InteractionResult

from bot.app import create_client
from bot.drivers.options import options
from bot.drivers.solver import solve
from bot.driving.chat.pad import ARROWS, EMOJI
from bot.game.referee import picks
from bot.races import store as heats

UP_LEFT, UP, UP_RIGHT, LEFT, KEEP, RIGHT, DOWN_LEFT, DOWN, DOWN_RIGHT = ARROWS
MINUTE, HOUR, DAY = 60, 3600, 86400

_solved = {}


def controls(message):
    """A message's buttons and menus, as dictionaries."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def control(message, text):
    """The button with this label or emoji, or the menu whose placeholder starts with it."""
    for found in controls(message):
        if text in (found.get("label"), (found.get("emoji") or {}).get("name")):
            return found
        if found.get("placeholder", "").startswith(text):
            return found
    raise AssertionError(f"no {text!r} on {message.content!r}")


def answer(result):
    """The last message that an interaction was answered with."""
    return result.followups[-1] if result.followups else result.response


async def said(world, who, command, channel=None, **given):
    return answer(await world.slash(who, command, channel, **given)).content


class World:
    def __init__(self, database, workers):
        self.database, self.workers = database, workers

    def new_bot(self):
        self.bot = create_client(self.database, workers=self.workers, clock=self._now)
        return self.bot

    def _now(self):
        return self.env.now().timestamp() if hasattr(self, "env") else 1_767_225_600

    async def enter(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("racing")
        self.ann, self.bob, self.cat = map(self.member, ("Ann", "Bob", "Cat"))
        await env.settle()

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return guild.add_member(self.env.create_user(name), roles=roles if permissions else [])

    async def restart(self, down_for=0):
        await self.bot.close()
        if down_for:
            await self.env.advance_time(down_for)
        await self.env.restart_bot(self.new_bot())

    async def wait(self, seconds):
        # Each call has one timeout in all, which weeks of retries could outlast.
        for gone in range(0, seconds, DAY):
            await self.env.advance_time(min(DAY, seconds - gone))

    # What people do. Every interaction must be answered.

    async def slash(self, who, command, channel=None, **given):
        return self._answered(await who.slash(channel or self.channel, command, **given))

    async def press(self, who, text, message=None):
        message = message or self.board()
        return self._answered(
            await who.click(message, custom_id=control(message, text)["custom_id"])
        )

    async def choose(self, who, placeholder, value, message=None):
        message = message or self.board()
        custom_id = control(message, placeholder)["custom_id"]
        return self._answered(await who.select(message, [value], custom_id=custom_id))

    async def taps(self, *taps):
        """Presses that all arrive before any is answered, each (who, button, message as seen)."""
        return await self._send(
            *((who, control(message, text)["custom_id"], message) for who, text, message in taps)
        )

    async def replay(self, who, custom_id):
        """A press on a button that the board had a moment ago."""
        [result] = await self._send((who, custom_id, self.board()))
        return result

    async def _send(self, *taps):
        backend, results = self.env.backend, []
        for who, custom_id, message in taps:
            record, payload = interactions.base_payload(
                backend,
                type=3,
                channel_id=message.channel.id,
                guild_id=who.guild.id,
                user_id=who.id,
                data={"custom_id": custom_id, "component_type": 2},
            )
            stored = backend.get_message(message.channel.id, message.id)
            payload["message"] = dict(serializers.message_payload(backend, stored))
            record.source_message_id = message.id
            backend.emit("INTERACTION_CREATE", payload)
            results.append(InteractionResult(self.env, record))
        await self.env.settle()
        return [self._answered(result) for result in results]

    async def deny(self, *permissions):
        """Take these permissions from the bot in the channel, and give back all others."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.bot.user.id, OverwriteType.MEMBER, deny=denied)
        self.env.backend.set_overwrite(self.channel.id, overwrite)
        await self.env.settle()

    @staticmethod
    def _answered(result):
        assert result.acknowledged
        return result

    # What they see.

    def posts(self, channel=None):
        """The bot's public messages, oldest first."""
        history = (channel or self.channel).history()
        return [m for m in history if m.author.bot and not m.flags.ephemeral]

    def boards(self, channel=None):
        """The live lobbies and boards in a channel. There should never be more than one."""
        labels = {"Join", "My car"}
        return [m for m in self.posts(channel) if labels & {c.get("label") for c in controls(m)}]

    def board(self, channel=None):
        [board] = self.boards(channel)
        return board

    def result(self, channel=None):
        return [m for m in self.posts(channel) if "Analyse" in str(controls(m))][-1]

    def calls(self, channel=None):
        """The pings that are up in a channel."""
        return [m for m in self.posts(channel) if "Drive" in [c.get("label") for c in controls(m)]]

    def pings(self, who):
        """How many messages the bot has sent that notified this person by mention."""
        sends = [r.json for r in self.env.http_requests if r.method == "POST" and r.json]
        allowed = [(sent.get("data") or sent).get("allowed_mentions") or {} for sent in sends]
        return sum(str(who.id) in map(str, mentions.get("users", ())) for mentions in allowed)

    async def heat(self, channel=None):
        """The channel's live heat as it is stored, or None."""
        heat_id = await heats.live_in(self.bot.service.db, (channel or self.channel).id)
        return heat_id and await heats.load(self.bot.service.db, heat_id)

    # Whole steps.

    async def start_race(self, *drivers, channel=None, computers=0, rules=(), **given):
        given = {
            key: value
            for key, value in ({"track": "oval", "preset": "Standard"} | given).items()
            if value
        }
        await self.slash(drivers[0], "race new", channel, **given)
        for _ in range(computers):
            await self.press(drivers[0], "Add computer", self.board(channel))
        for option, value in dict(rules).items():
            panel = answer(await self.press(drivers[0], "Rules", self.board(channel)))
            await self.choose(drivers[0], "What to change", option, panel)
            await self.choose(drivers[0], "Now:", value, panel)
        for driver in drivers[1:]:
            await self.press(driver, "Join", self.board(channel))
        await self.press(drivers[0], "Start", self.board(channel))

    async def pick_start(self, who, letter):
        panel = answer(await self.press(who, "Start point"))
        return await self.choose(who, "Choose where", letter, panel)

    async def in_seat_order(self, *drivers, channel=None):
        heat = await self.heat(channel)
        return sorted(drivers, key=lambda driver: heat.seat_of(driver.id))

    async def car(self, driver, channel=None):
        heat = await self.heat(channel)
        return heat.the_race.cars[heat.seat_of(driver.id)]

    async def to_move(self, *drivers, channel=None):
        """The first of `drivers` who is awaited and their best arrow, or None."""
        heat = await self.heat(channel)
        for driver in drivers if heat else ():
            if (seat := heat.seat_of(driver.id)) in heat.awaited:
                return driver, best_arrow(heat.the_race, seat)
        return None

    async def drive(self, *drivers, channel=None, moves=1000, react=False):
        """Drive well until none of `drivers` is awaited, and return the moves made."""
        made = 0
        while made < moves and (due := await self.to_move(*drivers, channel=channel)):
            if react:
                await self.wait(2)  # any sooner, and the same arrow again would be a double tap
                await due[0].react(self.board(channel), due[1])
            else:
                await self.press(*due, self.board(channel))
            made += 1
        return made


def best_arrow(race, seat):
    key = race.track.digest, race.rules.solo
    if key not in _solved:
        _solved[key] = solve(race.track, race.rules)
    best = min(options(race, seat, _solved[key]), key=lambda option: option.to_go)
    return EMOJI[picks(race.track, race.cars[seat]).index(best.pick)]
