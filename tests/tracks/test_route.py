import heapq
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise
from math import dist, hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tracks.flood import SINGLE_STEPS
from tracks.geometry import Road, minus, plus
from tracks.progress import Progress, advance, at_start
from tracks.route import route, squares_to_go
from tracks.track import build_track, line_through

RING = build_track(
    [
        "......>.......",
        "......>.......",
        "......>.......",
        "...########111",
        "222########...",
        "..............",
        "..............",
    ]
)


def drive(track, way, laps=1):
    """Each point of a way, with the progress that the referee gives there."""
    progress = at_start(track, way[0])
    states = [(way[0], progress)]
    for point, then in pairwise(way):
        assert track.road.wall_met(point, minus(then, point)) is None
        progress, _ = advance(track, progress, point, minus(then, point), laps)
        states.append((then, progress))
    return states


def test_open_ground_is_measured_as_the_crow_flies():
    track = build_track(["F" + "." * 39, *["." * 40] * 38, "." * 39 + "S"])
    for point in [(39, 0), (39, 9), (39, 20), (30, 39), (39, 39), (1, 0)]:
        assert squares_to_go(track, point, Progress(), 1) == pytest.approx(hypot(*point), rel=0.04)


def test_checkpoints_count_in_order():
    track = build_track(["S..2..1..F"])
    assert [squares_to_go(track, (0, 0), Progress(checkpoints=n), 1) for n in range(3)] == [
        15,
        9,
        9,
    ]
    assert [x for x, _ in route(track)] == [0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize("laps", [1, 2, 5])
def test_the_distance_falls_steadily_from_behind_the_line_to_the_flag(laps):
    lap = route(RING)
    way = [minus(lap[0], (2, 0)), minus(lap[0], (1, 0)), lap[0], *lap[1:] * laps]
    left = [squares_to_go(RING, *state, laps) for state in drive(RING, way, laps)]
    assert all(0 <= before - after <= 2 for before, after in pairwise(left))
    assert left[-2:] == [1, 0]


def test_there_is_no_jump_at_the_line_in_any_lane():
    for y in range(3):
        before = squares_to_go(RING, (5, y), Progress(checkpoints=2), 3)
        assert 0 <= before - squares_to_go(RING, (6, y), Progress(laps=1), 3) <= 1


def test_reversing_over_the_line_or_missing_a_checkpoint_gains_nothing():
    on_the_line = squares_to_go(RING, (6, 2), Progress(), 1)
    assert squares_to_go(RING, (5, 2), Progress(behind=True), 1) == on_the_line + 1
    assert squares_to_go(RING, (5, 2), Progress(checkpoints=2), 1) == 1
    assert squares_to_go(RING, (5, 2), Progress(checkpoints=2, behind=True), 1) == on_the_line + 1
    assert squares_to_go(RING, (5, 2), Progress(checkpoints=1), 1) > 8


def test_a_thin_wall_between_grid_points_is_driven_round():
    image = Image.new("1", (15, 50), 1)
    ImageDraw.Draw(image).line((5, 0, 5, 44), fill=0)
    track = build_track(["S.F", *["..."] * 9], Road.from_image(image, 5))
    assert squares_to_go(track, (0, 0), Progress(), 1) == 19
    assert (0, 9) in route(track)


@pytest.mark.parametrize("rows", [["S.#F"], ["S#", "#F"], ["..>.."], ["S.F#1"]])
def test_no_way_ranks_last_and_has_no_route(rows):
    track = build_track(rows)
    assert route(track) is None
    assert squares_to_go(track, track.starts[0], Progress(), 3) > 10**6


def test_threads_agree():
    track = build_track(["S" + "." * 30 + "F"])
    with ThreadPoolExecutor(4) as pool:
        left = pool.map(lambda x: squares_to_go(track, (x, 0), Progress(), 1), range(32))
    assert list(left) == list(range(31, -1, -1))


def plain_shortest(track):
    """Dijkstra's search, asking the referee's own geometry about every step."""
    tick, seen = count(), set()
    queue = [(0, next(tick), point, Progress()) for point in track.front_row]
    while queue:
        far, _, point, progress = heapq.heappop(queue)
        if progress.laps:
            return far
        if (point, progress) not in seen:
            seen.add((point, progress))
            for step in SINGLE_STEPS:
                if track.road.wall_met(point, step) is None:
                    then, _ = advance(track, progress, point, step, 1)
                    heapq.heappush(queue, (far + hypot(*step), next(tick), plus(point, step), then))
    return None


@st.composite
def small_tracks(draw):
    grid = [[draw(st.sampled_from("." * 14 + "##12")) for _ in range(6)] for _ in range(5)]
    grid[2][2], grid[0][2], grid[4][5] = "#", "S", "F"
    if arrow := draw(st.sampled_from([">", "<", ""])):
        road = build_track(["".join(row) for row in grid]).road
        grid[4][5] = "."
        for x, y in line_through(road, (2, 0), (1, 0)).points:
            grid[y][x] = arrow
    return build_track(["".join(row) for row in grid])


@settings(max_examples=60)
@given(small_tracks())
def test_the_route_finishes_and_is_as_short_as_a_plain_search_finds(track):
    way, best = route(track), plain_shortest(track)
    assert (way is None) == (best is None)
    if way:
        assert all(minus(then, point) in SINGLE_STEPS for point, then in pairwise(way))
        assert any(progress.laps for _, progress in drive(track, way)[-2:])
        # The flood steps onto a checkpoint, where a car may only brush its corner.
        slack = 2 * len(track.checkpoints) + 0.05
        assert best - 0.01 <= sum(dist(*pair) for pair in pairwise(way)) <= best + slack
