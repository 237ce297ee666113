import json

import pytest

from bot.game.play import OutOfTurn, play, retire
from bot.game.race import Outcome, Pick
from bot.game.record import IllegalRecord, read_record, referee_record
from bot.game.referee import opens_next_round, to_move
from tests.game.diagrams import KEEP, UP, changed, drive, position


def rounds(race, count):
    """Who moves in each round while all stand still. A capital also opens the next round."""
    moved = [""] * count
    while race.round <= count:
        [seat] = to_move(race)
        moved[race.round - 1] += ("ABCD" if opens_next_round(race, seat) else "abcd")[seat]
        race = drive(race, KEEP)
    return " ".join(moved)


@pytest.mark.parametrize(
    ("cars", "order", "expected"),
    [
        ("a b c", "turns", "abc abc abc abc"),
        ("a b c", "rotating", "abC caB bcA abC"),
        ("a b", "rotating", "aB bA aB bA"),
        ("a", "rotating", "a a a a"),
    ],
)
def test_who_moves_when(cars, order, expected):
    assert rounds(position(cars, order=order), 4) == expected


def test_an_empty_seat_keeps_its_place_in_the_rotation():
    race, _ = retire(position("a b c", order="rotating"), 2)
    assert rounds(race, 4) == "ab aB bA ab"


def test_a_car_sitting_out_is_passed_over():
    race = drive(position("a b c", order="rotating", crash="respawn"), KEEP, UP)
    assert rounds(race, 5) == "C ca cA abC caB"


def test_nobody_opens_a_round_in_open_order():
    race, _ = play(position("a b", order="open"), 1, Pick(KEEP))
    assert not opens_next_round(race, 0)


def test_a_move_out_of_turn_is_told_whose_turn_it_is():
    race = drive(position("a b c", order="rotating"), KEEP, KEEP, KEEP)
    with pytest.raises(OutOfTurn, match="car 2 is to move"):
        play(race, 0, Pick(KEEP))


def test_stuck_cars_crash_in_the_sequence_of_their_round():
    race = drive(position("a b c d", order="rotating"), *[KEEP] * 7)
    for seat in (0, 3):
        race = changed(race, seat, velocity=(0, 3))
    race = drive(race, KEEP)
    assert race.due == [2, 3, 0, 1], "both wait for their turn"
    _, events = play(race, 2, Pick(KEEP))
    assert [(e.seat, e.outcome) for e in events[1:]] == [(3, Outcome.STUCK), (0, Outcome.STUCK)]


def test_a_record_with_no_order_means_turns():
    record = {
        "format": 1,
        "track": "S..F\nS..F\n",
        "cars": [{"name": "Ada", "start": [0, 0]}, {"name": "Bo", "start": [0, 1]}],
        "moves": [{"car": car, "adjust": [0, 0]} for car in (0, 1, 1, 0)],
    }
    rotating = record | {"rules": {"order": "rotating"}}
    assert referee_record(read_record(json.dumps(rotating)))[0].round == 3
    with pytest.raises(IllegalRecord, match="out of turn") as refused:
        referee_record(read_record(json.dumps(record)))
    assert refused.value.move == 2
