"""Where the other cars may be when a driver next moves, and the risk of being shut out."""

from collections.abc import Iterable
from math import dist, gcd, hypot
from typing import NamedTuple

from bot.drivers.options import Option, options
from bot.drivers.solution import Solution
from bot.drivers.steering import onward
from bot.game.race import Car, Race, Status
from bot.game.referee import opens_next_round
from tracks.geometry import Point, Vector, dot, plus

_STEERING = 5  # squares by which two cars can close on each other, beyond coasting
_TAKEN = 0.2  # a guess at the chance that a rival lands on a given point within one move's reach
_NEGLIGIBLE = 0.003

# A position and a velocity: all of a car that matters for getting in the way.
_Motion = tuple[Point, Vector]


class _Reach(NamedTuple):
    """The square of points to which a rival can steer."""

    centre: Point
    swing: int
    chance: float  # that it takes any given one of them


class Traffic:
    """The other cars, as one car sees them when it has a pick to make.

    `ahead` counts that car's picks after the one in hand, so 1 is its next.
    """

    def __init__(self, race: Race, seat: int, solution: Solution) -> None:
        self.race, self.seat, self.solution = race, seat, solution
        self.rivals = [other for other in range(len(race.cars)) if self._could_meet(other)]
        self._wrecks = []
        if race.rules.contact in ("both", "mover"):
            self._wrecks = [car.position for car in race.cars if car.status is Status.OUT]
        self._known_ways: dict[Car, list[Option]] = {}
        self._known_places: dict[int, list[set[Point]]] = {}
        self._known_reaches: dict[int, list[_Reach]] = {}
        self._known_squeezes: dict[tuple[_Motion, int, int], float] = {}

    def hindrance(self, after: Car) -> int:
        """The most moves that a rival would lose to a car standing here, three if it crashes."""
        if not after.running:
            return 0
        losses = [0]
        for rival in self.rivals:
            theirs = self._ways(self.race.cars[rival]) if any(self._moves(rival, 1)) else []
            left = [way.to_go for way in theirs if after.position not in self._needs(way.after)]
            if len(left) < len(theirs):
                losses.append(min(3, min(left) - min(way.to_go for way in theirs)) if left else 3)
        return max(losses)

    def danger(self, car: Car, ahead: int = 1) -> float:
        """From 0, if some way on stays open whatever the others do, to 1, if none is open."""
        if not car.running or not (self._wrecks or self.rivals):
            return 0
        places = self._places(ahead)
        standing = {point for points in places if len(points) == 1 for point in points}
        ways = [way.after for way in self._ways(car) if standing.isdisjoint(self._needs(way.after))]
        if ahead == 1 and opens_next_round(self.race, self.seat):
            return self._least_danger_after(ways)
        # A set of ways is an integer with a bit for each.
        bars: dict[Point, int] = {}
        for number, way in enumerate(ways):
            for point in self._needs(way):
                bars[point] = bars.get(point, 0) | 1 << number
        still_open = {(1 << len(ways)) - 1}  # after each choice of moves by the rivals
        for points in places:
            barred = {bars.get(point, 0) for point in points}
            still_open = {free & ~closed for free in still_open for closed in barred}
        return 0 if all(still_open) else 1 / (1 + len(ways))

    def squeeze(self, option: Option, foresight: int) -> float:
        """Roughly the chance of being shut out within so many moves, if rivals steer at random."""
        if not self.rivals:
            return 0
        motion = option.after.position, option.after.velocity
        return self._squeeze(motion, 1, horizon=min(foresight, option.to_go))

    def _least_danger_after(self, ways: Iterable[Car]) -> float:
        """A car with two moves running meets the rivals' answer only after the second."""
        least = 1.0
        for way in sorted(ways, key=lambda way: hypot(*way.velocity)):
            least = min(least, self.danger(way, ahead=2))
            if least == 0:
                break
        return least

    def _squeeze(self, motion: _Motion, ahead: int, horizon: int) -> float:
        if ahead > horizon:
            return 0
        if (motion, ahead, horizon) in self._known_squeezes:
            return self._known_squeezes[motion, ahead, horizon]
        ways, all_fail = [], 1.0
        for way in self._onward(motion):
            taken, later = self._taken(way[0], ahead), self._squeeze(way, ahead + 1, horizon)
            ways.append((later, taken))
            all_fail *= taken + (1 - taken) * later
            if all_fail < _NEGLIGIBLE:
                break
        # The car takes the safest way that is free, so each falls back on the next worse.
        risk = 1.0
        for later, taken in sorted(ways, reverse=True):
            risk = taken * risk + (1 - taken) * later
        if risk < _NEGLIGIBLE:
            risk = 0
        self._known_squeezes[motion, ahead, horizon] = risk
        return risk

    def _taken(self, point: Point, ahead: int) -> float:
        """The chance that a rival is on a point by then."""
        free = 1.0
        for (x, y), swing, chance in self._reaches(ahead):
            if abs(point[0] - x) <= swing and abs(point[1] - y) <= swing:
                free *= 1 - chance
        return 1 - free

    def _moves(self, rival: int, ahead: int) -> list[int]:
        """How many moves a rival may have made by then. Only an open order leaves any doubt."""
        race, round = self.race, self.race.round + ahead
        earlier = round - race.cars[rival].round
        if not race.order.one_at_a_time:
            return [max(0, earlier), max(0, earlier + 1)]
        sequence = race.order.sequence(len(race.cars), round)
        goes_first = sequence.index(rival) < sequence.index(self.seat)
        return [max(0, earlier + 1 if goes_first else earlier)]

    def _reaches(self, ahead: int) -> list[_Reach]:
        if ahead not in self._known_reaches:
            reaches = self._known_reaches[ahead] = []
            for rival in self.rivals:
                car, counts = self.race.cars[rival], self._moves(rival, ahead)
                for moves in counts:
                    centre = plus(car.position, (moves * car.velocity[0], moves * car.velocity[1]))
                    chance = _TAKEN / moves if moves else 1
                    reaches.append(_Reach(centre, moves * (moves + 1) // 2, chance / len(counts)))
        return self._known_reaches[ahead]

    def _places(self, ahead: int) -> list[set[Point]]:
        """For each wreck and rival, the points on which it may be by then."""
        if ahead not in self._known_places:
            places = self._known_places[ahead] = [{wreck} for wreck in self._wrecks]
            for rival in self.rivals:
                car, counts = self.race.cars[rival], self._moves(rival, ahead)
                places.append({point for moves in counts for point in self._landings(car, moves)})
        return self._known_places[ahead]

    def _landings(self, car: Car, moves: int) -> set[Point]:
        motions = {(car.position, car.velocity)}
        for _ in range(moves):
            # A car with no way on crashes where it stands.
            motions = {way for motion in motions for way in self._onward(motion)} or motions
        return {position for position, _ in motions}

    def _onward(self, motion: _Motion) -> list[_Motion]:
        """The moves worth making, slowest first. Rougher than `_ways`, and far quicker."""
        (position, velocity), rules = motion, self.race.rules
        surface = self.race.track.square(position)
        velocities = onward(surface, velocity, rules.speed_cap, rules.stopping)
        return [
            (plus(position, picked), picked)
            for picked in sorted(velocities, key=lambda picked: dot(picked, picked))
            if self.solution.has_move(position, picked)
        ]

    def _ways(self, car: Car) -> list[Option]:
        """The options that a car would have with the track to itself."""
        if car not in self._known_ways:
            self._known_ways[car] = options(self.race.alone(car), 0, self.solution)
        return self._known_ways[car]

    def _could_meet(self, other: int) -> bool:
        """Whether a car would be near, were both to coast to the end of this round."""
        car, rival = self.race.cars[self.seat], self.race.cars[other]
        if other == self.seat or not rival.running or self.race.rules.contact == "ghost":
            return False
        has_moved = rival.round > self.race.round
        theirs = rival.position if has_moved else plus(rival.position, rival.velocity)
        return dist(theirs, plus(car.position, car.velocity)) <= hypot(*car.velocity) + _STEERING

    def _needs(self, after: Car) -> set[Point]:
        """The points on which another car would be in the way of the move that led to `after`."""
        (x, y), (dx, dy) = after.position, after.velocity
        steps = gcd(dx, dy)
        if self.race.rules.contact == "block" or steps == 0:
            return {after.position}
        return {(x - dx // steps * n, y - dy // steps * n) for n in range(steps + 1)}
