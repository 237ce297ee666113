"""People who mostly drive well, and otherwise press and type at random, through outages.

They find commands and controls by themselves, so a new feature is played as soon as it is listed.
Give it a weight here if it needs more than its share. They know a control by its custom id.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import discord
from discord import AppCommandOptionType as Kind
from simcord.backend.access import can_access_message
from simcord.results import ResponseMessage

from bot.driving.chat.pad import EMOJI
from bot.game.rules import Preset
from bot.trials.store import runs
from tests.support.monkey_secrecy import Secrecy
from tests.support.monkey_sums import Sums
from tests.support.paddock import query
from tests.support.world import DAY, HOUR, MINUTE, best_arrow, controls

DASH = "own-1"  # its key, as the server's first track
TYPED = ["Dash", "Dash", "Dash", "oval", "Ann", "1", "@everyone **", "10 6 3"]
FAVOURITES = {"race pause": 2, "race end": 2, "race replay": 2}
EAGER = {"vote": 8, "gp-agree": 8, "analyse": 4, "run-analyse": 4, "trial-replay": 8}
SLOW = {"track generate"}  # a second or so, and tested elsewhere
SKIP_SCHOOL = "daily-now", "drive-now"
SLIPS = 0.12  # the share of moves that are picked at random
RECOVERY = 2 * MINUTE  # after which all that an outage held up must have come
DEEDS = {
    "press": 36,
    "command": 14,
    "race": 16,
    "daily": 3,
    "trial": 12,
    "challenge": 2,
    "season": 1,
    "wait": 7,
    "delete": 1,
    "restart": 2,
    "fail": 2,
    "erase": 1,
}


def key_of(control):
    return control.get("custom_id", "").split(":")[0]


class Monkey:
    def __init__(self, world, seed, monkeypatch):
        self.world, self.dice, self.done = world, Random(seed), Counter()
        mod = world.member("**Mod** @everyone", manage_guild=True, manage_messages=True)
        self.people = [world.ann, world.bob, world.cat, mod]
        self.homes = [world.channel, world.guild.create_text_channel("other")]
        self.sums, self.secrecy = Sums(world), Secrecy(world, self.people, monkeypatch)

    @property
    def channels(self):
        return [channel for home in self.homes for channel in (home, *home.threads)]

    async def play(self, steps):
        # Each deed gets its share, so that no seed goes without an outage or a daily.
        deeds = list(Counter(DEEDS).elements())
        for step in range(steps):
            if not step % len(deeds):
                self.dice.shuffle(deeds)
            await self.do(deeds[step % len(deeds)])
            self.check_channels()
        for _ in range(2):  # whatever is open closes, and is scored
            await self.world.wait(DAY)
            self.secrecy.check()
        self.check_channels()
        await self.sums.check()

    async def do(self, deed):
        channel = self.dice.choice([*self.channels, *self.homes[:2] * 3])
        await getattr(self, deed)(self.dice.choice(self.people), channel)
        self.done[deed] += 1
        self.secrecy.check()

    # What someone sees, and their fingers.

    def messages(self, channel, who=None):
        """The bot's, oldest first: those that `who` can see, or else the public ones."""
        env = self.world.env
        return [
            message
            for message in env.backend.messages.get(channel.id, {}).values()
            if message.author_id == self.world.bot.user.id
            and (
                not message.is_ephemeral
                or (who and can_access_message(env, channel.id, message, who))
            )
        ]

    def offered(self, who, channel, *keys):
        """The live controls of these handlers with their messages, oldest first."""
        found = [(m, c) for m in self.messages(channel, who) for c in controls(m)]
        return [(m, c) for m, c in found if key_of(c) in keys and not c.get("disabled")]

    async def use(self, who, message, control, value=None):
        message, custom_id = ResponseMessage(self.world.env, message), control["custom_id"]
        if options := control.get("options"):
            value = value or self.dice.choice(options)["value"]
            self.heard(await who.select(message, [value], custom_id=custom_id))
        else:
            self.heard(await who.click(message, custom_id=custom_id))

    async def tap(self, who, channel, key, *, ending="", value=None):
        """Use the newest such control, and say whether there was one."""
        for message, control in reversed(self.offered(who, channel, key)):
            if control["custom_id"].endswith(ending):
                if value and value not in [option["value"] for option in control["options"]]:
                    return False
                await self.use(who, message, control, value)
                return True
        return False

    async def type(self, who, channel, command, **given):
        self.heard(await who.slash(channel, command, **given))

    def heard(self, result):
        assert result.acknowledged
        self.secrecy.check()

    def pick(self, race, seat):
        if self.dice.random() > SLIPS:
            with suppress(ValueError):  # no move is safe
                return EMOJI.index(best_arrow(race, seat))
        return self.dice.randrange(9)

    # Deeds at random.

    async def press(self, who, channel):
        seen = self.messages(channel, who)[-4:]
        offered = [(m, c) for m in seen for c in controls(m) if key_of(c) and not c.get("disabled")]
        if offered:
            weights = [EAGER.get(key_of(control), 1) for _, control in offered]
            await self.use(who, *self.dice.choices(offered, weights)[0])

    async def command(self, who, channel):
        commands = self.world.bot.tree.walk_commands()
        found = [c for c in commands if isinstance(c, discord.app_commands.Command)]
        found = [c for c in found if c.qualified_name not in SLOW]
        [command] = self.dice.choices(found, [FAVOURITES.get(c.qualified_name, 1) for c in found])
        wanted = [p for p in command.parameters if p.required or self.dice.random() < 0.6]
        given = {p.display_name: self.value_for(p, channel) for p in wanted}
        given = {name: value for name, value in given.items() if value is not None}
        await self.type(who, channel, command.qualified_name, **given)
        if self.dice.random() < 0.5:  # such as the answer to "Really?"
            await self.press(who, channel)

    def value_for(self, option, channel):
        if option.choices:
            return self.dice.choice(option.choices).value
        if option.type is Kind.integer:
            return self.dice.randint(option.min_value, min(option.max_value, option.min_value + 3))
        values = {Kind.string: TYPED, Kind.user: self.people, Kind.channel: self.homes}
        return self.dice.choice(values.get(option.type, [None]))

    # Deeds with a purpose. Each gives up quietly if the bot says no.

    async def race(self, who, channel):
        """Get a race going if there is none, and drive it for a while."""
        if not await self.world.heat(channel):
            await self.open_lobby(who, channel)
        if (heat := await self.world.heat(channel)) and not heat.race:
            for driver in self.dice.sample(self.people, self.dice.randint(1, 3)):
                await self.tap(driver, channel, "join")
            await self.tap(self.person(heat.host.user) or who, channel, "start")
        for _ in range(self.dice.choice([4, 12, 24])):
            heat = await self.world.heat(channel)
            if not (heat and heat.race and heat.awaited):
                break
            await self.move(heat, channel)

    async def open_lobby(self, who, channel):
        preset = self.dice.choice(list(Preset)).value
        if self.dice.random() < 0.5:
            track = self.dice.choice(["Dash"] * 5 + ["oval"])
            await self.type(who, channel, "race new", track=track, preset=preset)
            return
        await self.type(who, channel, "gp new", track="Dash", preset=preset)
        if await self.tap(who, channel, "rules"):
            for later in "fixture2", "fixture3":
                if await self.tap(who, channel, "option", value=later):
                    await self.tap(who, channel, "value", value=DASH)

    def person(self, user):
        return next((person for person in self.people if person.id == user), None)

    async def move(self, heat, channel):
        seat = self.dice.choice(heat.awaited)
        driver, pick = self.person(heat.seats[seat].user), self.pick(heat.the_race, seat)
        board = [m for m in self.messages(channel) if m.id == heat.board.message]
        if board and self.dice.random() < 0.3:
            await self.world.wait(2)  # any sooner, and the same arrow again would be a double tap
            if board[0] in self.messages(channel):
                await driver.react(ResponseMessage(self.world.env, board[0]), EMOJI[pick])
            after = await self.world.heat(channel)
            self.done["reaction"] += bool(after) and after.race != heat.race
        else:
            await self.tap(driver, channel, "move", ending=f":{heat.the_race.played}:{pick}")
        sure = f":{heat.the_race.played}:{pick}:{driver.id}"
        await self.tap(driver, channel, "crash", ending=sure)

    async def daily(self, who, channel):
        for driver in who, self.dice.choice(self.people):
            await self.type(driver, channel, "daily")
            await self.drive_run(driver, channel)

    async def trial(self, who, _):
        """Drive a challenge or a stage, and look at what it then offers."""
        posts = [(c, it) for c in self.channels for it in self.offered(None, c, "drive")[-2:]]
        if posts:
            channel, drive = self.dice.choice(posts)
            await self.use(who, *drive)
            await self.drive_run(who, channel)
            await self.press(who, channel)

    async def drive_run(self, who, channel):
        for message in [it for it in self.messages(channel, who) if it.is_ephemeral][-1:]:
            for skip in [c for c in controls(message) if key_of(c) in SKIP_SCHOOL][:1]:
                await self.use(who, message, skip)
        for _ in range(self.dice.choice([2, 60, 60, 60, 60])):
            private = [it for it in self.messages(channel, who) if it.is_ephemeral][-1:]
            pad = [c for it in private for c in controls(it) if key_of(c) == "run-move"]
            if not pad:
                return
            run_id = int(pad[0]["custom_id"].split(":")[1])
            if not query(self.world, "SELECT 1 FROM runs WHERE id = ? AND NOT over", run_id):
                return
            race = (await runs.load(self.world.bot.service.db, run_id)).race
            ending = f":{run_id}:{race.played}:{self.pick(race, 0)}"
            await self.tap(who, channel, "run-move", ending=ending)
            await self.tap(who, channel, "run-crash", ending=ending)

    async def challenge(self, who, channel):
        await self.type(who, channel, "race trial", track="Dash")

    async def season(self, who, _):
        """In a channel of its own, as a series of races would take any other."""
        channel = self.world.guild.create_text_channel("season")
        self.homes.append(channel)
        await self.world.env.settle()
        await self.type(who, channel, "gp new", format="daily", races=3)
        await self.tap(who, channel, "gp-season")
        for driver in self.dice.sample(self.people, 2):
            if await self.tap(driver, channel, "drive"):
                await self.drive_run(driver, channel)

    # Mishaps.

    async def wait(self, *_):
        await self.world.wait(self.dice.choice([MINUTE, MINUTE, MINUTE, HOUR, DAY]))

    async def delete(self, _, channel):
        for message in self.messages(channel)[-1:]:
            await self.people[-1].delete(ResponseMessage(self.world.env, message))

    async def restart(self, *_):
        await self.world.restart(down_for=self.dice.choice([0, MINUTE, HOUR, DAY]))

    async def fail(self, *_):
        """Discord takes the answers to presses, and for a while nothing else."""
        self.world.env.inject_error("*", "/channels/*", status=503, times=None)
        for deed in "race", "trial", "press":
            await self.do(deed)
        await self.world.wait(self.dice.choice([MINUTE, HOUR]))
        self.world.env.backend.faults.clear()
        await self.recover()

    async def recover(self):
        await self.world.wait(RECOVERY)
        held_up = "SELECT kind, subject FROM deadlines WHERE tries > 2"  # more than a passing wait
        assert query(self.world, held_up) == []

    async def erase(self, who, channel):
        await self.type(who, channel, "privacy")
        assert await self.tap(who, channel, "erase") and await self.tap(who, channel, "erase-now")
        for table in "seats", "runs", "entrants":
            assert not query(self.world, f"SELECT 1 FROM {table} WHERE user = ?", who.id)

    def check_channels(self):
        live = query(self.world, "SELECT channel FROM heats WHERE phase IN ('lobby', 'running')")
        ballots = query(self.world, "SELECT 1 FROM ballots")
        for channel in self.channels:
            boards = {message.id for message, _ in self.offered(None, channel, "join", "car")}
            assert len(boards) <= ((channel.id,) in live), "a board too many"
            assert not any("@everyone" in message.content for message in self.messages(channel))
            votes = [c["custom_id"] for _, c in self.offered(None, channel, "vote", "gp-agree")]
            assert len(votes) == len(set(votes)), "a vote has two messages"
            assert len(votes) <= len(ballots), "a dead vote"
