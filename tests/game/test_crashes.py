"""Other cars, crashes, penalties and stuck cars."""

import pytest

from bot.game.play import OutOfTurn, play
from bot.game.race import Outcome, Pick, Status
from bot.game.referee import Reason, judge, to_move
from tests.game.diagrams import (
    KEEP,
    RIGHT,
    UP,
    assert_destinations,
    changed,
    drive,
    position,
    statuses,
)
from tracks.progress import Progress


def test_block_refuses_only_landing_on_a_running_car():
    diagram = """
        .  o  o  o
        a  o  b- o
        .  wo o  o
    """
    assert_destinations(diagram, (2, 0))


@pytest.mark.parametrize("contact", ["both", "mover"])
def test_a_path_through_a_car_or_a_wreck_crashes_and_a_near_miss_does_not(contact):
    diagram = """
        a  o  bx x
        .  wx o  o
        .  o  x  o
    """
    assert_destinations(diagram, (2, 1), contact=contact)


def test_ghosts_ignore_each_other():
    diagram = """
        .  o  o  o
        a  o  bo o
        .  wo o  o
    """
    assert_destinations(diagram, (2, 0), contact="ghost")


def test_a_wall_on_the_way_to_a_blocked_point_is_a_crash():
    assert judge(position("a # b", (2, 0)), 0, Pick(KEEP)).reason is Reason.WALL


@pytest.mark.parametrize("contact", ["block", "both", "mover"])
@pytest.mark.parametrize("status", [Status.FINISHED, Status.RETIRED])
def test_finished_and_retired_cars_leave_the_track(contact, status):
    race = changed(position("a b", contact=contact), 1, status=status)
    assert judge(race, 0, Pick(RIGHT)).safe


@pytest.mark.parametrize(
    ("diagram", "contact", "expected"),
    [
        ("a c b . d", "both", "out running out running"),
        ("a c b . d", "mover", "out running running running"),
        ("a b # . c d", "both", "out out running running"),
        ("a # b . c d", "both", "out running running running"),
        ("a w b . c", "both", "out running running out"),
    ],
)
def test_a_crash_is_at_whatever_the_path_meets_first(diagram, contact, expected):
    assert statuses(drive(position(diagram, (3, 0), contact=contact), KEEP)) == expected


def test_a_crashed_car_stays_where_it_was_at_rest_with_no_progress():
    car = drive(position("a 1 . #", (2, 0)), RIGHT).cars[0]
    assert (car.position, car.velocity, car.progress) == ((0, 0), (0, 0), Progress())
    assert car.status is Status.OUT


def test_a_hit_stops_the_other_car_where_it_is():
    race = position("a b . . c", KEEP, RIGHT, contact="both", crash="respawn")
    race, events = play(race, 0, Pick(RIGHT))
    assert [(e.seat, e.outcome, e.other) for e in events] == [
        (0, Outcome.CRASHED, 1),
        (1, Outcome.HIT, 0),
    ]
    assert (race.cars[1].position, race.cars[1].velocity) == ((1, 0), (0, 0))
    assert [car.round for car in race.cars] == [4, 4, 1]


@pytest.mark.parametrize("penalty", range(6))
def test_a_respawned_car_moves_next_after_its_penalty(penalty):
    race = drive(position("a . b", crash="respawn", penalty=penalty), KEEP, KEEP, UP)
    while to_move(race) != [0]:
        race = drive(race, KEEP)
    assert race.round == 2 + penalty + 1


def test_a_hit_costs_a_due_car_its_move_even_with_no_penalty():
    race = drive(position("a b c", contact="both", crash="respawn", penalty=0), RIGHT)
    assert (race.round, race.due) == (1, [2])


def test_a_car_sitting_out_still_blocks_and_may_not_move():
    race = drive(position("a b", crash="respawn"), UP)
    assert judge(race, 1, Pick((-1, 0))).reason is Reason.BLOCKED
    with pytest.raises(OutOfTurn, match="not due until round 4"):
        play(race, 0, Pick(KEEP))


def test_a_crashed_car_cannot_be_hit_until_it_has_moved_safely():
    race = position("b a", contact="both", crash="respawn", penalty=1, order="open")
    race = drive(race, UP, KEEP, KEEP)
    assert (race.round, race.due) == (3, [0, 1])  # the penalty is over, but not the immunity

    def rammed(race):
        return [event.outcome for event in play(race, 1, Pick(RIGHT))[1]]

    assert rammed(race) == [Outcome.CRASHED]
    assert rammed(drive(race, KEEP)) == [Outcome.CRASHED, Outcome.HIT]


def test_a_stuck_car_crashes_as_its_turn_comes_and_hits_nobody():
    race = position("b c . . a", KEEP, (3, 0), contact="both")
    race, events = play(race, 0, Pick(KEEP))
    assert [(e.seat, e.outcome) for e in events] == [(0, Outcome.MOVED), (1, Outcome.STUCK)]
    assert statuses(race) == "running out running"
    assert (race.cars[1].position, race.cars[1].moves) == ((0, 0), 0)


@pytest.mark.parametrize(
    ("order", "status"), [("turns", Status.OUT), ("rotating", Status.OUT), ("open", Status.RUNNING)]
)
def test_only_in_open_order_does_a_stuck_car_wait_for_its_way_to_clear(order, status):
    race = drive(position("~b . c . a", KEEP, (2, 0), order=order), KEEP, RIGHT)
    assert race.cars[1].status is status


def test_in_open_order_a_stuck_car_makes_no_move_so_it_cannot_ram():
    race = position("~a . b . c", (2, 0), order="open", contact="both")
    assert (race.due, to_move(race)) == ([0, 1, 2], [1, 2])
    with pytest.raises(OutOfTurn, match="stuck"):
        play(race, 0, Pick(KEEP))
    assert statuses(drive(race, KEEP)) == "running running running"
    assert statuses(drive(race, KEEP, KEEP)) == "out running running"


def test_when_all_due_cars_are_stuck_the_first_crashes_and_the_rest_are_judged_afresh():
    race = position("~a . ~b . c", (2, 0), (-2, 0), order="open")
    race = drive(race, KEEP)
    assert statuses(race) == "out running running"
    assert (race.round, to_move(race)) == (1, [1])  # a wreck does not block
