from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from bot.drivers.analysis import Cause, Loss, Phase, Stake, analyse, lost_to_crashes, round_costs
from bot.drivers.computer import Level, choose
from bot.drivers.solver import solve
from bot.game.play import play, retire, start
from bot.game.race import Hand, Pick, Status
from bot.game.referee import Verdict, is_stuck, rulings, to_move
from bot.game.rules import Rules
from tracks.library import library
from tracks.track import build_track

GO, COAST, BRAKE, UP = map(Pick, [(1, 0), (0, 0), (-1, 0), (1, -1)])


def analysed(picture, picks, rules=None, seat=0, hand=Hand.DRIVER):
    track = build_track(picture.split())
    race, events = start(track, rules or Rules(), track.starts), []
    for pick in picks:
        race, more = play(race, to_move(race)[0], pick, hand)
        events += more
    if not race.over:
        race, more = retire(race, seat)
        events += more
    return analyse(race, events, seat, solve(track, race.rules))


def test_a_perfect_drive_loses_nothing():
    analysis = analysed("S.....F", [GO] * 3)
    assert (analysis.best, analysis.best_moves) == (((0, 0), (1, 0), (3, 0), (6, 0)), 3)
    assert analysis.losses == ()


@pytest.mark.parametrize(
    ("hand", "cause"), [(Hand.DRIVER, Cause.MISTAKE), (Hand.AUTOPILOT, Cause.AUTOPILOT)]
)
def test_a_slow_move_is_shown_with_a_better_one(hand, cause):
    analysis = analysed("S.....F", [GO, COAST, GO, GO], hand=hand)
    assert analysis.losses == (Loss(2, (1, 0), COAST, GO, 1, cause),)


def test_being_blocked_is_no_mistake():
    analysis = analysed("SS....F", [COAST, GO])
    assert analysis.losses == (Loss(1, (0, 0), COAST, None, 1, Cause.BLOCKED),)


def test_a_crash_is_traced_to_the_move_that_made_it_certain():
    analysis = analysed("S........ ########. ########F", [GO, GO, GO, BRAKE])
    [loss] = analysis.losses
    assert (loss.round, loss.pick, loss.cost, loss.crash) == (3, GO, None, True)
    assert loss.better in (COAST, BRAKE)


def test_driving_straight_into_a_wall_was_never_certain():
    analysis = analysed("S.....F", [GO, UP])
    assert analysis.losses == (Loss(2, (1, 0), UP, GO, None, Cause.MISTAKE, crash=True),)


def test_a_penalty_is_part_of_what_a_crash_costs():
    analysis = analysed("S.....F", [UP, GO, GO, GO], Rules(crash="respawn", penalty=2))
    assert analysis.losses == (Loss(1, (0, 0), UP, GO, 3, Cause.MISTAKE, crash=True),)


@pytest.mark.parametrize(
    ("mine", "theirs", "stake"),
    [
        (COAST, GO, Stake.PLACE),
        (COAST, UP, Stake.PLACE),
        (COAST, COAST, Stake.OUTRIGHT),
        (UP, UP, None),
        (COAST, BRAKE, None),
    ],
)
def test_a_short_finish_says_what_it_changed(mine, theirs, stake):
    analysis = analysed("S......F ######## S......F", [*[GO] * 6, mine, theirs])
    assert analysis.losses == ()
    short = analysis.short_finish
    expected = None if stake is None else (4, UP, stake)
    assert (short and (short.move.round, short.better, short.stake)) == expected


def test_a_short_finish_costs_nothing_against_a_car_from_another_round():
    lanes = "S......F ######## S....F## ######## S......F"
    analysis = analysed(lanes, [*[GO] * 9, COAST, BRAKE])
    assert analysis.short_finish is None and not analysis.outrun


@pytest.mark.parametrize("side", [-1, 1])
def test_the_best_line_takes_the_drivers_side_of_a_fork(side):
    fork = "..........F S.########F ..........F"
    analysis = analysed(fork, [Pick((1, side)), Pick((1, -side)), BRAKE, GO])
    [loss, *_] = analysis.losses
    assert analysis.best[:3] == ((0, 1), (1, 1 + side), (3, 1 + side)) and loss.round == 3
    assert analysis.best[3] == (5 + loss.better.adjust[0], 1 + side)
    assert len(analysis.best) == 1 + analysis.best_moves


@pytest.mark.parametrize("side", [-1, 1])
def test_a_perfect_drive_is_its_own_best_line(side):
    fork = "..........F S.########F ..........F"
    analysis = analysed(fork, [Pick((1, side)), Pick((1, -side)), GO, GO])
    assert analysis.best == ((0, 1), *((x, 1 + side) for x in (1, 3, 6, 10)))


@pytest.mark.parametrize(("picks", "moves"), [([], 6), ([COAST] * 9, 6), ([GO] * 3, 9)])
def test_the_best_line_goes_little_further_than_the_driver_did(picks, moves):
    analysis = analysed("S" + "." * 70 + "F", picks)
    assert analysis.best_moves == 12 and len(analysis.best) - 1 == moves


def test_being_hit():
    analysis = analysed("SS....F", [GO], Rules(contact="both"), seat=1)
    assert analysis.losses == (Loss(1, (1, 0), None, None, None, Cause.HIT, crash=True),)


def test_a_car_left_with_nowhere_to_go_was_blocked():
    analysis = analysed("S~S...F", [GO, COAST])
    assert [(it.round, it.cause) for it in analysis.losses if it.crash] == [(2, Cause.BLOCKED)]


def test_a_start_with_no_way_to_the_finish():
    analysis = analysed("S.#F", [GO])
    assert (analysis.best, analysis.best_moves, analysis.losses) == ((), None, ())


@pytest.mark.parametrize("seed", range(6))
def test_costs_add_up_to_the_rounds_lost(seed):
    dice, track = Random(seed), library()["oval"]
    rules = Rules(
        crash="respawn",
        penalty=seed % 3,
        contact=("block", "both")[seed % 2],
        order=("turns", "open")[seed // 3],
    )
    solution = solve(track, rules)
    race, events = start(track, rules, track.starts[:4]), []
    while not race.over:
        seat = dice.choice([seat for seat in to_move(race) if not is_stuck(race, seat)])
        pick = choose(race, seat, solution, Level.CLUB, seed)
        if dice.random() < 0.2:
            allowed = [r for r in rulings(race, seat) if r.verdict is not Verdict.REFUSED]
            pick = dice.choice(allowed).pick
        race, more = play(race, seat, pick)
        events += more
    assert any(event.crash for event in events)
    for seat, car in enumerate(race.cars):
        if car.status is Status.FINISHED:
            analysis = analyse(race, events, seat, solution)
            assert sum(loss.cost for loss in analysis.losses) == car.round - analysis.best_moves
            assert len(analysis.best) == 1 + analysis.best_moves
            assert not any(loss.better and loss.cost <= 0 for loss in analysis.losses)
            crashes = [loss.cost for loss in analysis.losses if loss.crash]
            assert len(crashes) == sum(e.crash and e.seat == seat for e in events)
            assert sum(crashes) == lost_to_crashes(race, events, seat, solution)


@pytest.mark.parametrize("penalty", [0, 2])
def test_a_solo_run_has_a_cost_for_each_round_and_they_make_its_gap_to_par(penalty):
    track, rules = library()["oval"], Rules(crash="respawn", penalty=penalty)
    solution, crashes = solve(track, rules), Counter()
    for seed in range(8):
        dice, race, events = Random(seed), start(track, rules, [solution.start]), []
        while not race.over:
            pick = choose(race, 0, solution, Level.CLUB, seed)
            if dice.random() < 0.2:
                allowed = [r for r in rulings(race, 0) if r.verdict is not Verdict.REFUSED]
                pick = dice.choice(allowed).pick
            race, more = play(race, 0, pick)
            events += more
        costs = round_costs(race, events, solution)
        assert sum(cost.lost for cost in costs) == len(costs) - solution.par
        crashed = [n for n, cost in enumerate(costs, 1) if cost.phase is Phase.CRASH]
        assert crashed == [event.round for event in events if event.crash]
        to_crashes = sum(cost.lost for cost in costs if cost.phase is not Phase.CLEAR)
        assert to_crashes == lost_to_crashes(race, events, 0, solution)
        for earlier, cost in pairwise(costs):
            assert earlier.phase is not Phase.DOOMED or cost.lost == 0
        crashes.update(cost.phase for cost in costs)
    assert crashes[Phase.CRASH] > 3 and crashes[Phase.DOOMED] > 3
    assert crashes[Phase.SAT_OUT] == penalty * crashes[Phase.CRASH]
