"""Computer drivers. Each prices its options in moves, and takes the cheapest."""

from enum import StrEnum
from random import Random

from bot.drivers.options import Cockpit, Option
from bot.drivers.solution import Solution
from bot.game.race import Pick, Race
from bot.game.referee import judge
from tracks.geometry import STILL

_COAST = Pick(STILL)


class Level(StrEnum):
    ROOKIE = "rookie"
    CLUB = "club"
    CHAMPION = "champion"


def choose(race: Race, seat: int, solution: Solution, level: Level, seed: int) -> Pick:
    """The same arguments always give the same pick, and one seed serves for a whole race."""
    dice = Random(f"{seed} {seat} {race.round}")
    drive = {Level.ROOKIE: _rookie, Level.CLUB: _club, Level.CHAMPION: _champion}[level]
    return drive(Cockpit(race, seat, solution), dice)


def _champion(cockpit: Cockpit, dice: Random) -> Pick:
    """Alone it never gives up a move: all the other terms add up to less than one."""
    here = cockpit.route_left(cockpit.car)

    def cost(option: Option) -> float:
        if not option.after.running:
            return -float(option.after.overshoot)
        gained = max(-20, min(20, here - cockpit.route_left(option.after)))
        return option.to_go - 0.3 * cockpit.hindrance(option) - gained / 100 + dice.random() / 200

    if not cockpit.in_a_pack:  # against one rival, more care only loses races
        return cockpit.best(cost, caution=8)
    caution = 30 if cockpit.race.rules.crash == "eliminate" else 8
    return cockpit.best(cost, caution, foresight=2)


def _club(cockpit: Cockpit, dice: Random) -> Pick:
    """Knows the way round and watches the traffic, but lifts off early and drifts wide."""
    comfort = dice.uniform(3, 6)

    def cost(option: Option) -> float:
        return _amateur(cockpit, option, comfort) + dice.uniform(0, 1.6)

    return cockpit.best(cost, caution=8)


def _rookie(cockpit: Cockpit, dice: Random) -> Pick:
    """Timid on the straights, and apt to carry on when it should brake or turn."""
    if cockpit.car.velocity != STILL and _carries_on(cockpit, dice):
        return _COAST
    comfort = dice.uniform(1.2, 3.2)

    def cost(option: Option) -> float:
        return _amateur(cockpit, option, comfort) + dice.uniform(0, 1.5)

    return cockpit.best(cost, caution=4)


def _amateur(cockpit: Cockpit, option: Option, comfort: float) -> float:
    nerves = max(0, option.speed - comfort)
    effort = 0.25 * sum(map(abs, option.pick.adjust))
    return option.to_go + 0.3 * cockpit.route_left(option.after) + nerves + effort


def _carries_on(cockpit: Cockpit, dice: Random) -> bool:
    """A lapse usually costs a few moves. Rarely, and never early in the race, it costs the car."""
    to_go, par = cockpit.solution.moves_to_go(cockpit.car), cockpit.solution.par
    if to_go is None or par is None:
        return False
    for option in cockpit.options:
        if option.pick == _COAST:
            return option.to_go <= to_go + 2 and dice.random() < 0.35
    late = to_go < par / 2
    return late and dice.random() < 2 / par and judge(cockpit.race, cockpit.seat, _COAST).safe
