"""How long a Grand Prix in heats takes, and the requests that starting a race costs.

Made-up people drive the real bot through three of the library's tracks in a simulated Discord, as
the computer's rookie and club drivers would. One joins and never drives. Live, they take up to 90
seconds to find their thread and 3 to 14 for a move. By post they look five times in their sixteen
waking hours, and queue no moves. The standings are checked against a sum made from the cars alone.

    python -m benchmarks.heats [DRIVERS [live|post [TRACK]]]

With a TRACK, all three races are on it.
"""

import asyncio
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from bot.core.times import DAY, HOUR, MINUTE
from bot.core.workers import Workers
from bot.drivers.computer import Level, choose
from bot.driving.chat.pad import EMOJI
from bot.game.race import Hand, Status
from bot.game.referee import judge, picks
from bot.game.rules import Preset
from bot.races.model.heat import Heat
from bot.races.service import heats
from tests.support import grand_prix as gp
from tests.support import simulation
from tests.support.world import World, answer, controls

TICKS = {"live": 3, "post": 30 * MINUTE}
LOOKS_A_DAY, WAKING = 5, 16 * HOUR
ABSENTEE = 1


class Club:
    def __init__(self, world: World, size: int, way: str) -> None:
        self.world, self.way, self.dice = world, way, random.Random(size)
        users = (world.env.create_user(f"Driver{number:02}") for number in range(size))
        self.people = [world.guild.add_member(user) for user in users]
        self._numbers = {person.id: number for number, person in enumerate(self.people)}
        self._wakes = [self.dice.uniform(0, 8 * HOUR) for _ in self.people]
        self._moves_at: dict[tuple[int, int, int], float] = {}

    async def drive(self) -> None:
        """Everyone who is awaited and looking makes a move."""
        for place, heat in await gp.racing(self.world):
            for seat, driver in enumerate(heat.seats):  # those whom it has gone on without
                number = self._numbers[driver.user]
                is_left = heat.waits_once and driver.timeouts and driver in heat.runners
                if is_left and number != ABSENTEE and self._is_ready(heat, seat, number):
                    await self.world.press(self.people[number], "My car", self.world.board(place))
            for seat in heat.awaited:
                number = self._numbers[heat.seats[seat].user]
                if number != ABSENTEE and self._is_ready(heat, seat, number):
                    await self._move(place, seat, number)

    def _is_ready(self, heat: Heat, seat: int, number: int) -> bool:
        now, turn = self.world.bot.service.now(), heat.the_race.round
        if self.way == "post":
            is_awake = (now - self._wakes[number]) % DAY < WAKING
            return is_awake and self.dice.random() < LOOKS_A_DAY * TICKS["post"] / WAKING
        takes = self.dice.uniform(10, 90) if turn == 1 else self.dice.uniform(3, 14)
        return now >= self._moves_at.setdefault((heat.id, seat, turn), now + takes)

    async def _move(self, place: Any, seat: int, number: int) -> None:
        world, heat = self.world, await self.world.heat(place)
        if not heat or seat not in heat.awaited:
            return
        race, level = heat.race, (Level.ROOKIE, Level.CLUB)[number % 2]
        solution = await world.bot.service.solutions.get(heat.track, heat.rules)
        pick = choose(race, seat, solution, level, heat.seed)
        arrow = EMOJI[picks(race.track, race.cars[seat]).index(pick)]
        pressed = await world.press(self.people[number], arrow, world.board(place))
        if not judge(race, seat, pick).safe and (asked := answer(pressed)) and controls(asked):
            await world.press(self.people[number], controls(asked)[0]["label"], asked)


def by_kind(requests: list[Any]) -> str:
    kinds = Counter(f"{it.method} {re.sub(r'[0-9]{6,}|%[^/]*', '*', it.path)}" for it in requests)
    return ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())


async def hold(world: World, size: int, way: str, track: str | None) -> None:
    club, service, log = Club(world, size, way), world.bot.service, world.env.http_requests
    host, preset = club.people[0], Preset.LIVE if way == "live" else Preset.BY_POST
    await world.slash(host, "gp new", preset=preset.value)
    for option in ("track", "fixture2", "fixture3") if track else ():
        await gp.set_option(world, host, option, track)
    for person in club.people[1:]:
        await world.press(person, "Join")
    began = service.now()
    await world.press(host, "Start")
    second_start: list[Any] = []
    while (series := await gp.stored(world)).live or series.owes_notice:
        was_between = series.done == 1 and not series.state.is_racing
        log.clear()
        await world.wait(MINUTE if was_between else TICKS[way])
        second_start += log if was_between else []
        await club.drive()

    assert await gp.bots_sum(world) == await gp.own_sum(world, series.state.points)
    assert len(series.champions) >= 1 and gp.files(gp.messages(world)[-1]) == ["podium.png"]
    raced = [await heats.load(service.db, h.heat) for it in series.calendar for h in it.heats]
    cars = [car for heat in raced for car in heat.the_race.cars]
    events = [event for heat in raced for event in await heats.events(service.db, heat)]
    missed = sum(event.hand is Hand.AUTOPILOT for event in events)
    took = service.now() - began
    print(
        f"{size} drivers, {way}: {len(raced)} heats, pars {[it.par for it in series.calendar]}, "
        + (f"{took / MINUTE:.0f} minutes" if way == "live" else f"{took / DAY:.1f} days")
        + f"; {sum(car.status is Status.FLAGGED for car in cars)} of {len(cars)} cars stopped by "
        f"the time limit; {missed} of {len(events)} moves missed; the standings agree"
    )
    if second_start:  # by post, it may fall within one tick
        print(f"  starting race 2 took {len(second_start)} requests: {by_kind(second_start)}")


async def measure(size: int, way: str, track: str | None, workers: Workers) -> None:
    random.seed(size)
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder) / "races.db", workers)
        env = simulation.Simulation(world.new_bot())
        try:
            await env.start()
            await world.enter(env)
            await hold(world, size, way, track)
        finally:
            await env.shutdown()
            await world.bot.close()
        env.raise_errors()


async def main(sizes: list[int], ways: list[str], track: str | None = None) -> None:
    simulation.MOMENT = 0.1  # or each press would run the clock on, while the others wait to move
    workers = Workers()
    try:
        for size in sizes:
            for way in ways:
                await measure(size, way, track, workers)
    finally:
        workers.close()


if __name__ == "__main__":
    sizes, ways = [int(it) for it in sys.argv[1:2]] or [20, 64], sys.argv[2:3] or list(TICKS)
    asyncio.run(main(sizes, ways, *sys.argv[3:4]))
