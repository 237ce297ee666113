"""What a driver has to choose from, and what other cars may do about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from math import hypot, inf
from operator import itemgetter
from typing import NamedTuple

from bot.drivers.solution import Solution
from bot.game.race import Car, Pick, Race, Status
from bot.game.referee import Verdict, rulings
from tracks.geometry import STILL, Point, meets, minus

_NARROW = 2  # ways on: so few that a pack of cars may well take them all
_TAKEN = 0.2  # a guess at the chance that a point within a rival's reach is taken
_PATIENCE = 12  # times par, in moves, before a driver gives up on a road that wrecks have closed


class Option(NamedTuple):
    """A safe pick from which the car could still finish."""

    pick: Pick
    after: Car
    to_go: int

    @property
    def speed(self) -> float:
        return hypot(*self.after.velocity)


def options(race: Race, seat: int, solution: Solution) -> list[Option]:
    return [
        Option(ruling.pick, ruling.after, to_go)
        for ruling in rulings(race, seat)
        if ruling.after and (to_go := solution.moves_to_go(ruling.after)) is not None
    ]


class Cockpit:
    """One car's view of the race when it has a pick to make."""

    def __init__(self, race: Race, seat: int, solution: Solution) -> None:
        self.race, self.seat, self.solution, self.car = race, seat, solution, race.cars[seat]
        self._known_ways: dict[Car, list[Option]] = {}
        found = options(race, seat, solution)
        # Two cars that each stood waiting for the other's point would wait for ever.
        self.options = [o for o in found if (self.car.velocity, o.after.velocity) != (STILL, STILL)]
        self.options = self.options or found

    def best(self, cost: Callable[[Option], float], caution: float, foresight: int = 0) -> Pick:
        """The cheapest option, where being trapped on the next move costs `caution`.

        The risk of a narrow line through traffic counts too, for `foresight` moves ahead.
        """
        if not self.options or self._walled_in():
            return self._last_resort()
        least, chosen = inf, self.options[0]
        for price, option in sorted(((cost(o), o) for o in self.options), key=itemgetter(0)):
            if price >= least:
                break
            price += caution * self._squeeze(option.after, foresight)
            if price < least:
                price += caution * self._danger(option.after)
            if price < least:
                least, chosen = price, option
        return chosen.pick

    def route_left(self, car: Car) -> int:
        """About how many squares of the route are left from where a car is."""
        crawl, at_rest = self.solution.creep or self.solution, replace(car, velocity=STILL)
        left = crawl.moves_to_go(at_rest)
        return self.race.track.width * self.race.track.height if left is None else left

    def hindrance(self, option: Option) -> int:
        """The most moves that a rival would lose to a car standing here, three if it crashes."""
        losses = [0]
        for _, theirs in self._rivals if option.after.running else ():
            left = [o.to_go for o in theirs if not self._bars(option.after.position, o.after)]
            if len(left) < len(theirs):
                losses.append(min(3, min(left) - min(o.to_go for o in theirs)) if left else 3)
        return max(losses)

    @property
    def in_a_pack(self) -> bool:
        return len(self._rivals) > 1

    @cached_property
    def _rivals(self) -> list[tuple[Car, list[Option]]]:
        """The running cars that could get in the way, with their options."""
        if self.race.rules.contact == "ghost":
            return []
        cars = [car for seat, car in enumerate(self.race.cars) if seat != self.seat and car.running]
        reach = hypot(*self.car.velocity) + 5
        return [(car, self._ways(car)) for car in cars if self._gap(car) <= reach]

    def _ways(self, car: Car) -> list[Option]:
        """The options that a car would have with the track to itself."""
        if car not in self._known_ways:
            self._known_ways[car] = options(self.race.alone(car), 0, self.solution)
        return self._known_ways[car]

    def _gap(self, rival: Car) -> float:
        """How far apart the two cars would be after coasting for a move."""
        apart = minus(rival.position, self.car.position)
        return hypot(*minus(apart, minus(self.car.velocity, rival.velocity)))

    def _bars(self, point: Point, after: Car) -> bool:
        """Whether a car on a point would be in the way of the move that led to `after`."""
        if self.race.rules.contact == "block":
            return point == after.position
        (x, y), (dx, dy) = after.position, after.velocity
        in_line = (point[0] - x) * dy == (point[1] - y) * dx  # far quicker to ask than `meets`
        return in_line and meets((x - dx, y - dy), (dx, dy), point) is not None

    def _danger(self, after: Car) -> float:
        """From 0, if some way on stays open whatever the others do, to 1, if none is open."""
        race = self.race
        # Wrecks and cars sitting out will still be where they are.
        fixed = [
            car
            for car in race.cars
            if car.status is Status.OUT or (car.running and car.round > race.round + 1)
        ]
        if not after.running or not (fixed or self._rivals):
            return 0
        ways = self._ways(after)
        if any(self._bars(car.position, way.after) for car in fixed for way in ways):
            ways = options(replace(race, cars=(after, *fixed)), 0, self.solution)
        still_open = {frozenset(range(len(ways)))}  # after each choice of moves by the rivals
        for rival, theirs in self._rivals:
            points = [option.after.position for option in theirs if option.after.running]
            if not race.order.one_at_a_time or not points:  # it may not have moved by then
                points.append(rival.position)
            barred = {
                frozenset(i for i, way in enumerate(ways) if self._bars(point, way.after))
                for point in points
            }
            still_open = {free - closed for free in still_open for closed in barred}
        return 0 if all(still_open) else 1 / (1 + len(ways))

    def _squeeze(self, car: Car, foresight: int, ahead: int = 1) -> float:
        """Roughly the chance of being shut out, for as long as the car has hardly any choice."""
        if ahead > foresight or not car.running:
            return 0
        ways = [way.after for way in self._ways(car)]
        if len(ways) > _NARROW:
            return 0
        risk = _TAKEN ** len(ways) * all(self._contested(way.position, ahead) for way in ways)
        later = inf
        for way in ways:
            if later:  # once one way is free of risk, the other need not be looked down
                later = min(later, self._squeeze(way, foresight, ahead + 1))
        return risk + later

    def _contested(self, point: Point, moves: int) -> bool:
        """Whether some rival could steer to a point in so many moves."""
        swing = moves * (moves + 1) // 2
        return any(
            all(
                abs(goal - at - moves * speed) <= swing
                for goal, at, speed in zip(point, rival.position, rival.velocity, strict=True)
            )
            for rival, _ in self._rivals
        )

    def _walled_in(self) -> bool:
        """Wrecks never move, and the solution knows nothing of them."""
        race = self.race
        return (
            race.rules.contact in ("both", "mover")
            and any(car.status is Status.OUT for car in race.cars)
            and self.car.moves > _PATIENCE * (self.solution.par or 0)
        )

    def _last_resort(self) -> Pick:
        """With no way to the finish: brake, and once that is done with, crash rather than idle."""
        done = self.car.velocity == STILL or self._walled_in()
        first = Verdict.CRASH if done else Verdict.SAFE
        return min(
            rulings(self.race, self.seat),
            key=lambda ruling: (
                ruling.verdict is Verdict.REFUSED,
                ruling.verdict is not first,
                ruling.other is not None,
                ruling.landing == self.car.position and done,
                hypot(*minus(ruling.landing, self.car.position)),
            ),
        ).pick
