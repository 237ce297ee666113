"""The yardstick for how much planning a track takes."""

from functools import cache

from bot.drivers.solution import Solution
from bot.drivers.steering import onward
from bot.game.rules import Rules
from tracks.geometry import STILL, Point, Vector, plus
from tracks.progress import Progress, advance, at_start
from tracks.route import squares_to_go
from tracks.track import Track

SIGHT = 3  # moves
_HOPELESS = 3  # times par, after which the count stops

State = tuple[Point, Vector, Progress]


def short_sighted_moves(track: Track, solution: Solution) -> int:
    """The moves of a driver who never crashes, and goes for the most road gained in three moves.

    It drives one lap under the standard rules, from where par is driven. Of moves that look
    equally good, it takes the one that gains its road soonest.
    """
    assert solution.start and solution.par
    rules = Rules()

    @cache
    def after(position: Point, velocity: Vector, progress: Progress) -> State | None:
        """Where a move leads, or None if a crash must follow."""
        if not solution.has_move(position, velocity):
            return None
        onwards, finish = advance(track, progress, position, velocity, 1)
        if finish is None:
            safe = solution.moves_after(position, velocity, onwards) is not None
        else:  # the solution lists a sprint's last moves even where a wall comes first
            wall = track.road.wall_met(position, velocity)
            safe = wall is None or (not track.line and wall > finish)
        return (plus(position, velocity), velocity, onwards) if safe else None

    @cache
    def options(state: State) -> list[State]:
        position, velocity, progress = state
        picks = onward(track.square(position), velocity, rules.speed_cap, rules.stopping)
        return [then for pick in picks if (then := after(position, pick, progress))]

    @cache
    def road_left(state: State, moves: int) -> int:
        """The least that so many more moves can leave. Moves to spare count as less than none."""
        position, _, progress = state
        if progress.laps:
            return -1 - moves
        if not moves:
            return squares_to_go(track, position, progress, 1)
        return min(road_left(then, moves - 1) for then in options(state))

    state, moves = (solution.start, STILL, at_start(track, solution.start)), 0
    while not state[2].laps and moves < _HOPELESS * solution.par:
        state = min(options(state), key=lambda it: [road_left(it, n) for n in range(SIGHT)][::-1])
        moves += 1
    return moves
