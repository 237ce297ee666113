"""The one thing worth telling about the last round, if there is one.

Only a whole round is judged, so a highlight never comes of one car having moved before another,
and it stands until the next round ends. Nothing here asks the solver: anyone could see it all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist, hypot

from cachetools import LRUCache, cached

from bot.game.play import rewind
from bot.game.race import Event, Outcome, Race, Status
from bot.game.referee import judge, on_oil, picks
from bot.game.result import running_order, to_go
from tracks.geometry import Vector, dot, minus, plus
from tracks.route import route
from tracks.track import Track

_GETAWAY = 3  # rounds in which the starting grid still decides who is ahead
_MEMORY = 3  # rounds for which a leader is remembered while cars run level
_FAST = 3  # squares a move
_CHORD = 4  # steps of the route over which its heading is taken


@dataclass(frozen=True, slots=True)
class PhotoFinish:
    """The first two finished in the same round."""

    seat: int
    rival: int
    dead_heat: bool  # if not, `seat` won by going further past the line


@dataclass(frozen=True, slots=True)
class NewLeader:
    seat: int
    passed: int  # the seat that led before


@dataclass(frozen=True, slots=True)
class LastBend:
    """The leader has reached the last bend of the race."""

    seat: int
    chaser: int
    gap: int  # in squares; 0 if they are level


@dataclass(frozen=True, slots=True)
class Block:
    """A rival stood straight ahead of a fast car, which had to brake."""

    seat: int
    blocked: int


@dataclass(frozen=True, slots=True)
class NarrowEscape:
    """A fast car had one safe pick, made it, and has room again."""

    seat: int


Highlight = PhotoFinish | NewLeader | LastBend | Block | NarrowEscape


def highlight(race: Race, events: Sequence[Event]) -> Highlight | None:
    """`events` are the latest that led to `race`. Five rounds of them are enough."""
    last = race.round if race.over else race.round - 1
    then = _after_round(race, events, last)
    if any(car.status is Status.FINISHED for car in then.cars):
        return _photo_finish(then, last)
    if race.over or last <= _GETAWAY:
        return None
    earlier = [_after_round(race, events, last - back) for back in range(1, _MEMORY + 1)]
    moves = list(_fast_moves(earlier[0], [event for event in events if event.round == last]))
    return (
        _new_leader(then, earlier)
        or _last_bend(then, earlier[0])
        or next(filter(None, (_block(*move) for move in moves)), None)
        or next(filter(None, (_narrow_escape(*move) for move in moves)), None)
    )


def _after_round(race: Race, events: Sequence[Event], round: int) -> Race:
    return rewind(race, [event for event in events if event.round > round])


def _photo_finish(race: Race, round: int) -> PhotoFinish | None:
    if sum(car.status is Status.FINISHED for car in race.cars) < 2:
        return None
    seat, rival = running_order(race)[:2]
    first, second = race.cars[seat], race.cars[rival]
    if first.round == second.round == round:
        return PhotoFinish(seat, rival, dead_heat=first.overshoot == second.overshoot)
    return None


def _front_two(race: Race) -> list[tuple[int, int]]:
    """The squares to go and the seat of each of the first two running cars."""
    return sorted((to_go(race, car), s) for s, car in enumerate(race.cars) if car.running)[:2]


def _clear_leader(race: Race) -> int | None:
    match _front_two(race):
        case [(least, seat), (next_least, _)] if least < next_least:
            return seat
    return None


def _new_leader(race: Race, earlier: Sequence[Race]) -> NewLeader | None:
    seat = _clear_leader(race)
    passed = next((led for led in map(_clear_leader, earlier) if led is not None), None)
    if seat is None or passed is None or seat == passed:
        return None
    return NewLeader(seat, passed)


def _last_bend(race: Race, before: Race) -> LastBend | None:
    match _front_two(race), _front_two(before):
        case [(left, seat), (chaser_left, chaser)], [(was_left, _), _]:
            if left <= _last_bend_to_flag(race.track) < was_left:
                return LastBend(seat, chaser, gap=chaser_left - left)
    return None


@cached(LRUCache(1024), key=lambda track: track.digest)
def _last_bend_to_flag(track: Track) -> int:
    """In squares, from where the route last heads 60 degrees or more off the run to the flag.

    A track with no bend gives 0, which no running car reaches.
    """
    points = (route(track) or ())[::-1]
    headings = [minus(to, start) for to, start in zip(points, points[_CHORD:], strict=False)]
    for steps, heading in enumerate(headings, _CHORD):
        home = track.line.direction if track.line else headings[0]
        if 2 * dot(heading, home) <= hypot(*heading) * hypot(*home):
            return round(sum(map(dist, points[:steps], points[1:])))
    return 0


def _speed(velocity: Vector) -> int:
    return max(map(abs, velocity))


def _fast_moves(race: Race, events: Sequence[Event]) -> Iterator[tuple[Race, Event]]:
    """The safe moves that fast cars chose, each with the race as it stood just before."""
    for event in events:
        car = event.before
        is_fast = _speed(car.velocity) >= _FAST
        if event.outcome is Outcome.MOVED and is_fast and not on_oil(race.track, car):
            yield race, event
        race = race.with_car(event.seat, event.after)


def _block(race: Race, move: Event) -> Block | None:
    car = move.before
    ahead = plus(car.position, car.velocity)
    standing = {rival.position: seat for seat, rival in enumerate(race.cars) if rival.running}
    braked = _speed(move.after.velocity) < _speed(car.velocity)
    if race.rules.contact == "ghost" or ahead not in standing or not braked:
        return None
    return Block(standing[ahead], move.seat)


def _narrow_escape(race: Race, move: Event) -> NarrowEscape | None:
    if _has_safe_picks(race, move.seat, 2) or not _has_safe_picks(race.alone(move.after), 0, 3):
        return None
    return NarrowEscape(move.seat)


def _has_safe_picks(race: Race, seat: int, count: int) -> bool:
    for pick in picks(race.track, race.cars[seat]):
        count -= judge(race, seat, pick).safe
        if count == 0:
            return True
    return False
