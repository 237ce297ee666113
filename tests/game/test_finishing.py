"""Starts, finishing moves, rounds and the result."""

from dataclasses import replace
from fractions import Fraction

import pytest

from bot.game.play import IllegalStart, OutOfTurn, RaceOver, play, retire, start
from bot.game.race import Pick
from bot.game.referee import Reason, judge, to_move
from bot.game.result import places, running_order, winners
from bot.game.rules import Rules
from tests.game.diagrams import (
    KEEP,
    LEFT,
    RIGHT,
    UP,
    assert_destinations,
    changed,
    drive,
    position,
    statuses,
    track_of,
)
from tracks.progress import Progress

GRID = track_of("""
    .  .  .  >  .
    .  .  .  >  .
    .  .  .  >  .
""")
LANES = """
    a  .  F  .  .
    b  .  F  .  .
    c  .  F  .  .
"""


def on_the_last_lap(diagram, *velocities, **rules):
    race = position(diagram, *velocities, **rules)
    for seat in range(len(race.cars)):
        race = changed(race, seat, progress=Progress())
    return race


def test_cars_start_at_rest_and_behind_unless_on_the_line():
    race = start(GRID, Rules(), [(3, 0), (2, 0), (1, 1)])
    assert [car.progress.behind for car in race.cars] == [False, True, True]
    assert {car.velocity for car in race.cars} == {(0, 0)}
    assert (race.round, to_move(race)) == (1, [0])


@pytest.mark.parametrize("starts", [[], GRID.starts, [(0, 0)], [(4, 0)], [(3, 0), (3, 0)]])
def test_one_to_eight_cars_each_need_a_start_point_of_their_own(starts):
    with pytest.raises(IllegalStart):
        start(GRID, Rules(), starts)


def test_a_sprint_has_one_lap():
    with pytest.raises(IllegalStart, match="one lap"):
        start(track_of("S . F"), Rules(laps=2), [(0, 0)])


def test_a_sprint_ends_at_the_finish_whatever_lies_beyond():
    diagram = """
        .  o  F* #*
        a  o  F* #*
        .  o  F* b*
    """
    for contact in ("block", "both"):
        assert_destinations(diagram, (2, 0), contact=contact)


def test_a_wall_at_the_very_moment_of_finishing_counts():
    assert_destinations("""
        o  o  *
        o  ao F*
        x  #x Fx
    """)


def test_a_car_inside_the_finish_is_beyond_it_but_one_before_it_is_not():
    assert judge(position("a . Fb", (2, 0)), 0, Pick(KEEP)).safe
    assert judge(position("a b F", (2, 0), contact="both"), 0, Pick(KEEP)).reason is Reason.CAR


def test_the_finish_counts_only_after_the_last_checkpoint():
    diagram = """
        .  o  F* *
        a  1o F* *
        .  o  F* *
    """
    assert_destinations(diagram, (2, 0))
    assert judge(position("a F . 1", (3, 0)), 0, Pick(KEEP)).after.running


def test_a_sprints_overshoot_is_the_length_left_over():
    diagram = """
        a  .  .  .  .
        .  .  F  .  .
    """
    car = drive(position(diagram, (4, 3)), KEEP).cars[0]
    assert car.position == (4, 3)
    assert car.overshoot == (5 * Fraction(5, 8)) ** 2


@pytest.mark.parametrize(
    ("diagram", "contact", "reason"),
    [
        ("a > . #", "block", Reason.WALL),
        ("a > . b", "block", Reason.BLOCKED),
        ("a > b .", "mover", Reason.CAR),
    ],
)
def test_a_circuits_finishing_move_must_be_safe_beyond_the_line_too(diagram, contact, reason):
    race = on_the_last_lap(diagram, (2, 0), contact=contact)
    assert judge(race, 0, Pick(RIGHT)).reason is reason
    assert not judge(race, 0, Pick(LEFT)).after.running


def test_a_circuits_overshoot_is_at_right_angles_to_the_line():
    diagram = """
        a  >  .  .
        b  >  .  .
        c  >  .  .
        .  >  .  .
    """
    race = drive(on_the_last_lap(diagram, (2, 3), (2, 0), (3, 0)), KEEP, KEEP, KEEP)
    assert places(race) == [2, 2, 1]


def test_in_turns_only_the_first_due_car_moves():
    with pytest.raises(OutOfTurn, match="car 0 is to move"):
        play(position(LANES), 1, Pick(KEEP))


def test_in_open_order_any_due_car_moves_once_a_round():
    race, _ = play(position(LANES, order="open"), 2, Pick(KEEP))
    assert (race.round, to_move(race)) == (1, [0, 1])
    with pytest.raises(OutOfTurn):
        play(race, 2, Pick(KEEP))
    race = drive(race, KEEP, KEEP)
    assert (race.round, to_move(race)) == (2, [0, 1, 2])


def test_rounds_in_which_all_sit_out_pass_at_once():
    race = drive(position("a b", crash="respawn", penalty=5), UP, UP)
    assert (race.round, race.due) == (7, [0, 1])


def test_level_finishers_share_a_place_and_places_skip():
    race = drive(position(LANES, (3, 0), (2, 0), (3, 0)), KEEP, KEEP, KEEP)
    assert statuses(race) == "finished finished finished"
    assert (places(race), winners(race)) == ([1, 3, 1], [0, 2])


def test_a_win_is_settled_at_the_end_of_its_round_and_the_others_race_on():
    race = drive(position(LANES, (2, 0)), KEEP, RIGHT)
    assert winners(race) == []
    race = drive(race, KEEP)
    assert (winners(race), race.over) == ([0], False)
    race = drive(race, RIGHT, KEEP)
    assert race.cars[1].overshoot > race.cars[0].overshoot
    assert (statuses(race), places(race)) == ("finished finished survived", [1, 2, 3])


@pytest.mark.parametrize(
    ("reply", "crash", "status", "expected"),
    [
        (RIGHT, "eliminate", "finished", [2, 1]),
        (KEEP, "eliminate", "finished", [1, 1]),
        (LEFT, "eliminate", "survived", [1, 2]),
        ((-1, 1), "eliminate", "out", [1, 2]),
        ((-1, 1), "respawn", "survived", [1, 2]),
    ],
)
def test_the_last_runner_takes_its_turn_in_a_finishers_round(reply, crash, status, expected):
    diagram = """
        a  .  F  .
        b  .  F  .
    """
    race = drive(position(diagram, (2, 0), (2, 0), crash=crash), KEEP, reply)
    assert (race.over, race.round, statuses(race)) == (True, 1, f"finished {status}")
    assert places(race) == expected


def test_a_last_runner_that_has_had_its_turn_gets_no_other():
    race = drive(position("a b F"), KEEP, RIGHT)
    assert (race.over, race.round, statuses(race)) == (True, 1, "survived finished")


def test_a_finish_in_an_earlier_round_gives_the_last_runner_no_turn():
    race = drive(position(LANES, (2, 0)), KEEP, KEEP, KEEP, LEFT)
    assert (race.over, race.round, statuses(race)) == (True, 2, "finished out survived")


def test_outlasting_everyone_wins_without_a_move():
    race = drive(position("a b"), UP)
    assert (statuses(race), places(race), winners(race)) == ("out survived", [2, 1], [1])
    with pytest.raises(RaceOver):
        play(race, 1, Pick(KEEP))


def test_a_lone_car_is_no_survivor():
    race = drive(position("a . F"), KEEP)
    assert not race.over
    assert (drive(race, UP).over, winners(drive(race, UP))) == (True, [])


def test_nobody_wins_when_the_last_two_collide():
    race = drive(position("a b", contact="both"), RIGHT)
    assert (race.over, places(race), winners(race)) == (True, [1, 1], [])


def test_out_and_retired_cars_come_last_by_round():
    race = drive(position("a b c d"), UP, KEEP, KEEP, KEEP)
    race, _ = retire(race, 3)  # not its turn
    race = drive(race, UP)
    assert (statuses(race), places(race)) == ("out out survived retired", [4, 2, 1, 2])


def test_only_a_running_car_can_retire():
    with pytest.raises(OutOfTurn):
        retire(drive(position("a b c"), UP), 0)


def test_the_race_is_called_off_after_round_500():
    race = drive(replace(position("a b . c F"), round=499), KEEP, KEEP, KEEP, KEEP, KEEP)
    assert (race.over, race.round) == (False, 500)
    off, won = drive(race, KEEP), drive(race, RIGHT)
    assert (off.over, off.round, statuses(off)) == (True, 500, "retired retired retired")
    assert winners(off) == []
    assert (won.over, places(won), winners(won)) == (True, [2, 2, 1], [2])


def test_a_penalty_does_not_run_past_round_500():
    race = drive(replace(position("a", crash="respawn"), round=499), UP)
    assert (race.over, race.round, statuses(race)) == (True, 500, "retired")


def test_the_running_order_follows_the_route_and_not_the_crow():
    diagram = """
        a  #  F
        .  #  .
        c  .  b
    """
    assert running_order(position(diagram)) == [1, 2, 0]
