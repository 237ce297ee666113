import pickle
import tracemalloc

import pytest

from benchmarks.solver import open_road, plain_par, ring, snake
from bot.drivers.solver import TooHard, best_line, solve
from bot.game.play import start
from bot.game.race import Car, Race
from bot.game.referee import rulings
from bot.game.rules import PRESETS, Rules
from tests.drivers.test_solver_agrees import check
from tracks.library import library
from tracks.progress import at_start
from tracks.track import TrackError, build_track


def track_of(picture):
    return build_track(picture.split())


@pytest.mark.parametrize(
    ("picture", "par"),
    [
        ("S......F", 4),
        ("S....F#", 3),  # the path ends at the finish, so the wall beyond does not count
        ("S.123F", 3),  # the last move takes three areas
        ("S.21.F", 3),  # where two squares meet, a path is on both at once
        ("S~~~~~F", 6),
        ("SRRRRRF", 6),
        ("SLLLLLLLLF", 3),  # rolling gains two a move
        ("S# #F", None),  # a corner is wall
        ("S.#.F", None),
    ],
)
def test_par(picture, par):
    assert solve(track_of(picture), Rules(stopping=True)).par == par


def test_a_dead_end_needs_the_stopping_rule_to_turn_in():
    track = track_of("F.S.1")
    assert solve(track, Rules(stopping=False)).par is None
    assert solve(track, Rules(stopping=True)).par == 6


@pytest.mark.parametrize("laps", [1, 4])
def test_checkpoints_on_either_side_of_the_line(laps):
    check(track_of(".2>1.. .####. ......"), Rules(laps=laps, stopping=True))


def test_counts_go_past_what_a_byte_holds():
    track, rules = snake(60, 19, 1, 0), Rules(speed_cap=2)
    solution = solve(track, rules)
    race = start(track, rules, [solution.start])
    line = best_line(race, race.cars[0], solution)
    assert len(line) == solution.par > 256
    assert not line[-1].after.running


def test_the_benchmark_compares_searches_that_agree():
    track = ring(20, 14, 3)
    assert solve(track, Rules()).par == plain_par(track) == 19


@pytest.mark.parametrize("slug", library())
def test_every_library_track_can_be_finished_from_every_start_under_every_preset(slug):
    track = library()[slug]
    for rules in {rules.solo for rules in PRESETS.values()}:
        solution = solve(track, rules)
        for point in track.starts:
            assert solution.moves_to_go(Car(point, progress=at_start(track, point))), (rules, point)


def test_the_best_line_has_the_greatest_overshoot_of_all_the_shortest():
    track, rules = library()["bus-stop"], Rules()
    solution = solve(track, rules)
    race = start(track, rules, [solution.start])
    cars = set(race.cars)
    for left in reversed(range(solution.par)):
        onward = {r.after for car in cars for r in rulings(race.alone(car), 0) if r.after}
        cars = {car for car in onward if solution.moves_to_go(car) == left}
    overshoots = {car.overshoot for car in cars}
    assert len(overshoots) > 1
    assert best_line(race, race.cars[0], solution)[-1].after.overshoot == max(overshoots)


def test_the_best_line_does_not_wander_where_it_has_moves_to_spare():
    track = track_of("........# S.......F ........#")
    race = start(track, Rules(speed_cap=2), track.starts)
    line = best_line(race, race.cars[0], solve(track, race.rules))
    assert len(line) == 5
    assert [ruling.landing[1] for ruling in line[:-1]] == [1, 1, 1, 1]


def test_a_doomed_car_has_no_line():
    track, car = track_of("S...... ######F"), Car((6, 0), (3, 0))
    solution = solve(track, Rules())
    assert solution.moves_to_go(car) is None
    assert best_line(Race(track, Rules(), (car,)), car, solution) == []


def test_a_solution_pickles_without_its_track_and_knows_its_size():
    solution = solve(library()["eight"], Rules(laps=5))
    pickled = pickle.dumps(solution)
    tracemalloc.start()
    copy = pickle.loads(pickled)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert b"tracks." not in pickled
    assert copy.moves_to_go(Car(solution.start)) == solution.par
    assert copy.nbytes == pytest.approx(size, rel=0.25)


def test_a_solve_keeps_within_the_memory_that_it_is_given():
    track, enough = open_road(60, 60, 2, lap=True), 50_000_000
    solve(library()["oval"], Rules())  # so that imports are not counted
    tracemalloc.start()
    assert solve(track, Rules(), enough).par
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < enough
    with pytest.raises(TooHard):
        solve(track, Rules(), peak // 2)


@pytest.mark.parametrize(("side", "cap", "par"), [(200, 5, 38), (115, None, 14)])
def test_the_largest_open_sheets_that_a_release_saved_are_solved(side, cap, par):
    assert solve(open_road(side, side, 0, lap=False), Rules(speed_cap=cap)).par == par


def test_the_worst_case_is_refused_with_what_to_change():
    with pytest.raises(TooHard, match="A speed cap may help") as refusal:
        solve(open_road(200, 200, 9, lap=True), Rules(laps=5))
    from_worker = pickle.loads(pickle.dumps(refusal.value))
    assert isinstance(from_worker, TrackError)
    assert str(from_worker) == str(refusal.value)
