"""One car's picks: the paper, the verdict table and the surfaces."""

import pytest

from bot.game.play import IllegalMove, PickRefused, forced_pick, play
from bot.game.race import Pick
from bot.game.referee import Reason, base, is_stuck, judge
from tests.game.diagrams import KEEP, LEFT, RIGHT, assert_destinations, position


def test_a_car_at_rest_may_step_any_way_or_stay():
    assert_destinations("""
        o  o  o
        o  ao o
        o  o  o
    """)


def test_the_nine_points_surround_the_last_move_repeated():
    diagram = """
        a  .  .  .  .
        .  .  o  o  o
        .  .  o  o  o
        .  .  o  o  o
    """
    assert_destinations(diagram, (3, 2))
    car = judge(position(diagram, (3, 2)), 0, Pick((1, -1))).after
    assert (car.position, car.velocity, car.moves) == ((4, 1), (4, 1), 1)


def test_touching_the_corner_of_a_wall_crashes():
    assert_destinations("""
        x  #x x
        o  ao o
        o  o  o
    """)


def test_a_fast_car_clears_a_corner_only_by_missing_it():
    # (3, 1) runs exactly through the wall's top right corner, and (4, 1) just above it.
    diagram = """
        a  .  o  o  o
        .  #  x  x  o
        .  .  x  x  x
    """
    assert_destinations(diagram, (3, 1))


def test_a_wall_cannot_be_jumped():
    diagram = """
        .  #  x  x  x
        a  #  x  x  x
        .  #  x  x  x
    """
    assert_destinations(diagram, (3, 0))


def test_outside_the_sheet_is_wall():
    race = position("a . .")
    assert judge(race, 0, Pick(LEFT)).reason is Reason.WALL
    assert judge(race, 0, Pick((1, -1))).reason is Reason.WALL


def test_a_moving_car_may_not_stop():
    diagram = """
        o  o  o
        a- o  o
        o  o  o
    """
    assert_destinations(diagram, RIGHT)
    assert_destinations(diagram.replace("-", "o"), RIGHT, stopping=True)


def test_the_speed_cap_holds_on_each_axis_and_comes_before_a_crash():
    diagram = """
        -  -  -  .
        #- o  o  .
        -  o  o  .
        .  .  .  a
    """
    assert_destinations(diagram, (-2, -2), speed_cap=2)


def test_a_refused_pick_is_an_error_that_gives_the_reason():
    with pytest.raises(PickRefused, match="may not stop") as refusal:
        play(position("a . .", RIGHT), 0, Pick(LEFT))
    assert refusal.value.ruling.reason is Reason.STOPPING


def test_there_are_only_nine_adjustments():
    with pytest.raises(IllegalMove, match="-1, 0 or 1"):
        play(position("a . ."), 0, Pick((2, 0)))


def test_oil_leaves_one_pick_and_refuses_even_a_crash():
    diagram = """
        .  -  -  #-
        ~a -  o  #-
        .  -  -  #-
    """
    assert_destinations(diagram, (2, 0))
    assert forced_pick(position(diagram, (2, 0)), 0) == Pick(KEEP)


def test_a_pick_is_not_forced_while_a_crash_is_allowed():
    assert forced_pick(position("a . #", (2, 0)), 0) is None


@pytest.mark.parametrize("diagram", ["~a . #", "~a . b"])
def test_a_car_on_oil_is_stuck_if_its_one_pick_is_not_safe(diagram):
    assert is_stuck(position(diagram, (2, 0)), 0)
    assert not is_stuck(position(diagram, (1, 0)), 0)


@pytest.mark.parametrize("surface", "~UDLR")
def test_a_car_at_rest_feels_no_surface(surface):
    assert_destinations(f"""
        o  o           o
        o  {surface}ao o
        o  o           o
    """)


def test_driving_over_or_onto_a_surface_does_nothing():
    diagram = """
        .  ~  ~o Ro o
        a  ~  Ro ~o o
        .  ~  ~o Lo o
    """
    assert_destinations(diagram, (3, 0))


def test_climbing_shrinks_both_components():
    diagram = """
        .  o  o  o
        .  o  o  o
        Ua o  o  o
    """
    assert_destinations(diagram, (3, -2))


@pytest.mark.parametrize(
    ("hill", "velocity", "expected"),
    [
        ("U", (-1, -3), (0, -2)),
        ("D", (0, 2), (0, 1)),
        ("L", (-2, 2), (-1, 1)),
        ("R", (1, -1), (0, 0)),
        ("R", (-2, 2), (-2, 2)),
    ],
)
def test_the_base_on_each_hill(hill, velocity, expected):
    race = position(f"{hill}a", velocity)
    assert base(race.track, race.cars[0]) == expected


def test_a_hill_is_no_excuse_for_stopping():
    diagram = """
        o  o   o
        o  Ua- o
        o  o   o
    """
    assert_destinations(diagram, (0, -1))


def test_descending_offers_twelve_points():
    diagram = """
        .  o  o  o  o
        La o  o  o  o
        .  o  o  o  o
    """
    assert_destinations(diagram, (2, 0))
    assert judge(position(diagram, (2, 0)), 0, Pick((1, -1), roll=True)).after.velocity == (4, -1)


def test_a_roll_may_go_with_any_adjustment():
    assert judge(position("La . . .", (2, 0)), 0, Pick(LEFT, roll=True)).after.velocity == (2, 0)


def test_a_roll_obeys_the_speed_cap():
    diagram = """
        .  Ua .
        o  o  o
        o  o  o
        o  o  o
        -  -  -
    """
    assert_destinations(diagram, (0, 2), speed_cap=3)


def test_a_roll_can_be_the_one_safe_pick():
    assert not is_stuck(position("La b c d .", (2, 0)), 0)
    assert is_stuck(position("a b c d .", (2, 0)), 0)


def test_straight_across_a_slope_nothing_happens():
    diagram = """
        .  o  o  o
        Ua o  o  o
        .  o  o  o
    """
    assert_destinations(diagram, (2, 0))


@pytest.mark.parametrize(
    ("square", "velocity"), [(".", RIGHT), ("~", RIGHT), ("R", RIGHT), ("U", RIGHT), ("L", KEEP)]
)
def test_a_roll_is_refused_unless_descending(square, velocity):
    race = position(f"{square}a . . .", velocity)
    assert judge(race, 0, Pick(KEEP, roll=True)).reason is Reason.NO_ROLL
