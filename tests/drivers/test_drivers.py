from dataclasses import replace
from functools import cache
from statistics import mean

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.drivers import DRIVERS, run
from bot.drivers.autopilot import autopilot
from bot.drivers.computer import Level, choose
from bot.drivers.options import options
from bot.drivers.solver import solve
from bot.game.play import play, rewind, start
from bot.game.race import Car, Outcome, Race, Status
from bot.game.referee import judge, to_move
from bot.game.rules import PRESETS, Rules
from tests.drivers.test_solver_agrees import random_race
from tracks.library import library
from tracks.track import build_track

FIELD = ["champion", "club", "rookie", "autopilot"]


@cache
def solved(slug, rules):
    return library()[slug], rules, solve(library()[slug], rules)


def drive(race, solution, driver):
    cars = []
    while not race.over:
        race, _ = play(race, 0, DRIVERS[driver](race, 0, solution, 1))
        cars.append(race.cars[0])
    return cars


@pytest.mark.parametrize("slug", library())
def test_the_champion_drives_par_on_an_empty_track(slug):
    track, rules, solution = solved(slug, Rules())
    car = drive(start(track, rules, [solution.start]), solution, "champion")[-1]
    assert (car.status, car.moves) == (Status.FINISHED, solution.par)


def test_the_levels_are_in_order():
    slugs = ["oval", "big-top", "black-gold", "camelback", "eight", "old-town"]

    def pace(name):
        races = [run(*solved(slug, Rules()), [name], 1)[0] for slug in slugs]
        return mean(
            race.round / solved(slug, Rules())[2].par
            for slug, race in zip(slugs, races, strict=True)
            if race.cars[0].status is Status.FINISHED
        )

    paces = [pace(name) for name in ("champion", "club", "beginner", "rookie", "autopilot")]
    assert paces == sorted(set(paces))
    assert paces[-1] > 2


def test_the_rookie_sometimes_crashes_but_not_early_and_not_often():
    track, rules, solution = solved("old-town", Rules())
    races = [run(track, rules, solution, ["rookie"], seed)[0] for seed in range(30)]
    crashes = [race.round for race in races if race.cars[0].status is Status.OUT]
    assert 0 < len(crashes) <= 6
    assert min(crashes) > solution.par / 2


def test_a_seed_decides_the_race():
    first, again, other = (run(*solved("oval", Rules()), FIELD, seed)[1] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("preset", PRESETS)
def test_a_full_grid_gets_to_the_end(preset):
    race, _ = run(*solved("oval", PRESETS[preset]), FIELD * 2, seed=3)
    assert race.round < 80
    assert sum(car.classified for car in race.cars) >= 6


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(list(PRESETS.values())), st.permutations(FIELD))
def test_races_on_cramped_random_tracks_end_with_no_refused_pick(seed, preset, field):
    track, rules = random_race(seed)
    rules = replace(preset, laps=rules.laps)
    solution = solve(track, rules)
    assume(solution.par and all(solution.moves_to_go(Car(p)) for p in track.starts))
    _, events = run(track, rules, solution, field[: len(track.starts)], seed)
    assert events[-1].outcome is not Outcome.CALLED_OFF


def test_the_champion_takes_the_point_that_a_rival_needs():
    track, rules, solution = solved("oval", Rules())
    chances = 0
    for seed in range(8):
        race, events = run(track, rules, solution, ["champion", "champion"], seed)
        race = rewind(race, events)
        for event in (event for event in events if event.pick):
            seat, rival = event.seat, race.cars[1 - event.seat]
            mine, theirs = options(race, seat, solution), options(race.alone(rival), 0, solution)
            needed = quickest(theirs) if rival.running else set()
            if len(needed) == 1 and needed < quickest(mine) and event.after.running:
                chances += 1
                assert {event.landing} == needed
            race, _ = play(race, seat, event.pick)
    assert chances


def test_champions_in_a_pack_seldom_crash_out():
    slugs = ["sandwich", "boomerang", "bus-stop"]
    races = [run(*solved(slug, Rules()), ["champion"] * 8, seed=0)[0] for slug in slugs]
    assert sum(car.status is Status.OUT for race in races for car in race.cars) <= 1


@pytest.mark.parametrize(
    ("slug", "seed"), [("sandwich", 102), ("black-gold", 6), ("eight", 109), ("old-town", 111)]
)
def test_champions_allow_for_a_rival_that_moves_twice(slug, seed):
    """In each of these races a champion that counts on one move a rival is shut out."""
    _, events = run(*solved(slug, Rules(order="rotating")), ["champion"] * 4, seed)
    assert not any(event.crash for event in events)


@pytest.mark.parametrize(("order", "is_wary"), [("turns", False), ("rotating", True)])
def test_the_autopilot_counts_the_moves_that_a_rival_has_before_its_own_next(order, is_wary):
    """Oil leaves one way on, to (4, 0), and the rival needs two moves to get there."""
    track, rules = (
        build_track(["S..~....F", "####.####", "####.####"]),
        Rules(order=order, stopping=True),
    )
    race = Race(track, rules, (Car((2, 0), (1, 0)), Car((4, 2))))
    landing = judge(race, 0, autopilot(race, 0, solve(track, rules))).landing
    assert (landing != (3, 0)) == is_wary


def quickest(found):
    least = min((option.to_go for option in found), default=0)
    return {option.after.position for option in found if option.to_go == least}


@pytest.mark.parametrize(("driver", "x"), [("champion", 2), ("autopilot", 3)])
def test_it_keeps_an_escape_open(driver, x):
    """Alone it goes for the lane at once. With a rival at its mouth, that would be fatal."""
    track = build_track(["S...#####", "........F", "....#####"])
    rules, car = Rules(), Car((x, 1), (1, 0))
    solution = solve(track, rules)
    alone = Race(track, rules, (car,))
    traffic = Race(track, replace(rules, contact="both"), (car, Car((5, 1))))
    keen, wary = (judge(r, 0, DRIVERS[driver](r, 0, solution, 1)) for r in (alone, traffic))
    assert keen.landing[0] == 4
    assert wary.safe
    assert wary.landing[0] < 4
    assert options(traffic.with_car(0, wary.after), 0, solution)


@pytest.mark.parametrize("slug", ["oval", "black-gold", "camelback", "eight"])
def test_the_autopilot_saves_a_fast_car_and_then_creeps_home(slug):
    track, rules, solution = solved(slug, Rules())
    race = start(track, rules, [solution.start])
    for car in drive(race, solution, "champion")[3:16:4]:
        cars = drive(race.alone(car), solution, "autopilot")
        assert cars[-1].status is Status.FINISHED
        assert len(cars) > solution.moves_to_go(car)
    speeds = {max(map(abs, car.velocity)) for car in drive(race, solution, "autopilot")}
    assert speeds == {1}


def test_the_autopilot_jumps_oil_that_cannot_be_crawled_through():
    track, rules = build_track(["S.~#########", "##..........", "##.........F"]), Rules()
    solution = solve(track, rules)
    cars = drive(start(track, rules, track.starts), solution, "autopilot")
    assert cars[-1].status is Status.FINISHED
    assert len(cars) > solution.par


@pytest.mark.parametrize("level", Level)
def test_a_road_closed_by_a_wreck_does_not_hold_the_race_up(level):
    track = build_track(["S...####", ".......F", "S...####", *["....####"] * 3])
    rules = Rules(contact="mover", stopping=True)
    race = Race(track, rules, (Car((0, 0)), Car((0, 2)), Car((5, 1), status=Status.OUT)))
    solution = solve(track, rules)
    while not race.over:
        seat = to_move(race)[0]
        pick = autopilot(race, 1, solution) if seat else choose(race, 0, solution, level, 1)
        race, _ = play(race, seat, pick)
    assert race.round < 100
