"""The solver against a plain search, its worst cases, and the time for a computer move."""

import pickle
import resource
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from typing import TypeVar

from benchmarks.drivers import run
from bot.drivers.computer import Level, choose
from bot.drivers.solver import TooHard, best_line, solve
from bot.game.play import rewind, start
from bot.game.referee import ADJUSTMENTS
from bot.game.rules import PRESETS, Preset, Rules
from tracks.geometry import Point, Vector, walk
from tracks.library import library
from tracks.track import Track, build_track

T = TypeVar("T")


def ring(width: int, height: int, road: int, checkpoints: int = 0) -> Track:
    """A rectangular circuit. Its checkpoints lie across the far straight."""
    grid = [
        ["." if min(x, y, width - 1 - x, height - 1 - y) < road else "#" for x in range(width)]
        for y in range(height)
    ]
    for y in range(road):
        grid[y][width // 2] = ">"
        for n in range(checkpoints):
            grid[-1 - y][width - road - 1 - n * (width - 2 * road) // 9] = str(n + 1)
    return build_track(["".join(row) for row in grid])


def open_road(width: int, height: int, checkpoints: int, lap: bool) -> Track:
    """A sheet with no walls but the two that end a circuit's line."""
    grid = [["."] * width for _ in range(height)]
    for y in range(10, 16):
        grid[y][10], grid[-y][-10] = (">", ".") if lap else ("S", "F")
    grid[9][10] = grid[16][10] = "#"
    for n in range(checkpoints):
        grid[20 + n * 53 % (height - 40)][20 + n * 71 % (width - 40)] = str(n + 1)
    return build_track(["".join(row) for row in grid])


def snake(width: int, height: int, road: int, checkpoints: int) -> Track:
    """A circuit that fills its sheet: to and fro all the way down, then back up the left side."""
    lanes = (height + 1) // (road + 1) // 2 * 2
    grid = [["."] * width for _ in range(lanes * (road + 1) - 1)]
    for row in grid[road:-road]:
        row[road] = "#"
    for lane in range(1, lanes):
        left, right = (road, width - road) if lane % 2 else (2 * road + 1, width)
        grid[lane * (road + 1) - 1][left:right] = "#" * (right - left)
    for n in range(checkpoints + 1):
        for y in range(road):
            grid[n * lanes // (checkpoints + 1) * (road + 1) + y][width // 2] = str(n or ">")
    return build_track(["".join(row) for row in grid])


def plain_par(track: Track) -> int | None:
    """Breadth-first over tuples, for one lap of a text circuit with no surfaces or checkpoints.

    It is given every fair help: a set for the road, cached paths, no referee, an early exit, and
    no creeping route or states after a crash, which the solver has to provide.
    """
    line = track.line
    assert line
    road = {(x, y) for y in range(track.height) for x in range(track.width) if (x, y) in track.road}
    path: Callable[[Vector], tuple[Point, ...]] = cache(walk)
    line_x = line.points[0][0]
    queue = deque(((x, y, 0, 0, False), 0) for x, y in track.front_row)
    seen = {state for state, _ in queue}
    while queue:
        (x, y, old_x, old_y, behind), moves = queue.popleft()
        for more_x, more_y in ADJUSTMENTS:
            dx, dy = old_x + more_x, old_y + more_y
            crosses = (x < line_x) != (x + dx < line_x)
            crosses = crosses and line.crossing((x, y), (dx, dy)) is not None
            finishes = crosses and dx > 0 and not behind
            state = x + dx, y + dy, dx, dy, dx < 0 if crosses else behind
            if not (dx or dy) or (state in seen and not finishes):
                continue
            for i, j in path((dx, dy)):
                if (x + i, y + j) not in road:
                    break
            else:
                if finishes:
                    return moves + 1
                seen.add(state)
                queue.append((state, moves + 1))
    return None


def cold(work: Callable[[], T], repeats: int) -> tuple[float, T]:
    """The least processor time of some runs, each with no paths cached, and the result."""
    times = []
    for _ in range(repeats):
        walk.cache_clear()
        began = time.process_time()
        result = work()
        times.append(time.process_time() - began)
    return min(times), result


def ratios() -> None:
    for width, height, road in ((60, 40, 6), (190, 126, 19)):
        track = ring(width, height, road)
        plain, par = cold(partial(plain_par, track), 3 if width < 100 else 1)
        ours, solution = cold(partial(solve, track, Rules()), 5)
        assert solution.par == par
        print(
            f"{width}x{height} circuit, par {par}: plain {plain * 1000:.0f} ms, "
            f"solver {ours * 1000:.1f} ms, {plain / ours:.0f}x"
        )


def best_lines() -> None:
    for road in (8, 18):
        track = ring(180, 120, road)
        solving, solution = cold(partial(solve, track, Rules()), 3)
        assert solution.start
        race = start(track, Rules(), [solution.start])
        lining, _ = cold(partial(best_line, race, race.cars[0], solution), 3)
        print(
            f"180x120 circuit {road} wide: solver {solving * 1000:.0f} ms, best line "
            f"{lining * 1000:.0f} ms, solution {solution.nbytes / 1e6:.2f} MB"
        )


HARD: dict[str, tuple[Callable[[], Track], Rules]] = {
    "200x200 open, 9 checkpoints, 5 laps": (partial(open_road, 200, 200, 9, True), Rules(laps=5)),
    "the same, speed cap 2": (partial(open_road, 200, 200, 9, True), Rules(laps=5, speed_cap=2)),
    "200x200 open sprint, speed cap 4": (
        partial(open_road, 200, 200, 0, False),
        Rules(speed_cap=4),
    ),
    "200x200 ring 5 wide, 9 checkpoints, 5 laps": (partial(ring, 200, 200, 5, 9), Rules(laps=5)),
    "200x200 snake 5 wide, 5 laps": (partial(snake, 200, 200, 5, 0), Rules(laps=5)),
    "200x200 snake 1 wide, 9 checkpoints, 5 laps": (partial(snake, 200, 200, 1, 9), Rules(laps=5)),
    "137x158 snake 8 wide, 9 checkpoints": (partial(snake, 137, 158, 8, 9), Rules()),
    "137x158 ring 30 wide, 9 checkpoints": (partial(ring, 137, 158, 30, 9), Rules()),
}


def hard_case(name: str) -> str:
    make, rules = HARD[name]
    track, began = make(), time.process_time()
    try:
        solution = solve(track, rules)
    except TooHard:
        solution = None
    took = time.process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    outcome = "refused"
    if solution:
        pickling, _ = cold(lambda: pickle.loads(pickle.dumps(solution)), 1)
        outcome = f"par {solution.par}, {solution.nbytes / 1e6:.1f} MB, pickled in {pickling:.3f} s"
    return f"{name}: {took:.2f} s, peak {peak:.0f} MB, {outcome}"


def move_times() -> None:
    for preset in (Preset.STANDARD, Preset.FULL_CONTACT):
        rules = PRESETS[preset]
        times: dict[Level, list[float]] = {level: [] for level in Level}
        for track in library().values():
            solution = solve(track, rules)
            race, events = run(track, rules, solution, ["champion", "club"] * 4, seed=1)
            for event in reversed(events):
                race = rewind(race, [event])
                for level in Level if event.pick else ():
                    began = time.process_time()
                    choose(race, event.seat, solution, level, 1)
                    times[level].append(1000 * (time.process_time() - began))
        for level, taken in times.items():
            taken.sort()
            print(
                f"{preset}, {level} move among eight cars: median {taken[len(taken) // 2]:.1f} ms, "
                f"99th percentile {taken[len(taken) * 99 // 100]:.1f} ms, worst {taken[-1]:.1f} ms"
            )


if __name__ == "__main__":
    # A process each, and before this one grows, so that peak memory is the case's own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for result in pool.map(hard_case, HARD):
            print(result, flush=True)
    ratios()
    best_lines()
    move_times()
