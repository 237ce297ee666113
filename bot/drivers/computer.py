"""Computer drivers. Each prices its options in moves, and takes the cheapest."""

from enum import StrEnum
from random import Random

from bot.drivers.options import Option
from bot.drivers.outlook import Outlook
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
    return drive(Outlook(race, seat, solution), dice)


def _champion(outlook: Outlook, dice: Random) -> Pick:
    """Alone it never gives up a move: all the other terms add up to less than one."""
    here = outlook.route_left(outlook.car)

    def cost(option: Option) -> float:
        if not option.after.running:
            return -float(option.after.overshoot)
        gained = max(-20, min(20, here - outlook.route_left(option.after)))
        hindrance = outlook.traffic.hindrance(option.after)
        return option.to_go - 0.3 * hindrance - gained / 100 + dice.random() / 200

    in_a_pack = len(outlook.traffic.rivals) > 1  # against one rival, more care only loses races
    caution = 30 if in_a_pack and outlook.race.rules.crash == "eliminate" else 8
    return outlook.best(cost, caution, foresight=3)


def _club(outlook: Outlook, dice: Random) -> Pick:
    """Knows the way round and watches the traffic, but lifts off early and drifts wide."""
    comfort = dice.uniform(3, 6)

    def cost(option: Option) -> float:
        return _amateur(outlook, option, comfort) + dice.uniform(0, 1.6)

    return outlook.best(cost, caution=8)


def _rookie(outlook: Outlook, dice: Random) -> Pick:
    """Timid on the straights, and apt to carry on when it should brake or turn."""
    if outlook.car.velocity != STILL and _carries_on(outlook, dice):
        return _COAST
    comfort = dice.uniform(1.2, 3.2)

    def cost(option: Option) -> float:
        return _amateur(outlook, option, comfort) + dice.uniform(0, 1.5)

    return outlook.best(cost, caution=4)


def _amateur(outlook: Outlook, option: Option, comfort: float) -> float:
    nerves = max(0, option.speed - comfort)
    effort = 0.25 * sum(map(abs, option.pick.adjust))
    return option.to_go + 0.3 * outlook.route_left(option.after) + nerves + effort


def _carries_on(outlook: Outlook, dice: Random) -> bool:
    """A lapse usually costs a few moves. Rarely, and never early in the race, it costs the car."""
    to_go, par = outlook.solution.moves_to_go(outlook.car), outlook.solution.par
    if to_go is None or par is None:
        return False
    for option in outlook.options:
        if option.pick == _COAST:
            return option.to_go <= to_go + 2 and dice.random() < 0.35
    late = to_go < par / 2
    return late and dice.random() < 2 / par and judge(outlook.race, outlook.seat, _COAST).safe
