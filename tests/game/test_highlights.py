import pytest

from benchmarks.drivers import run
from bot.drivers.solver import solve
from bot.game.highlights import Block, LastBend, NarrowEscape, NewLeader, PhotoFinish, highlight
from bot.game.play import play, rewind
from bot.game.race import Car, Pick, Race
from bot.game.referee import to_move
from bot.game.rules import Rules
from tests.game.diagrams import DOWN, KEEP, LEFT, RIGHT
from tracks.library import library
from tracks.track import build_track

STRAIGHT = ["S" + "." * 38 + "F"] * 3


def told(rows, cars, *adjustments, round=10, **rules):
    """The highlight after each pick. A car is a position and a velocity."""
    cars = tuple(Car(position, velocity, round=round) for position, velocity in cars)
    race, events, found = Race(build_track(rows), Rules(**rules), cars, round), [], []
    for adjust in adjustments:
        race, more = play(race, to_move(race)[0], Pick(adjust))
        events += more
        found.append(highlight(race, events))
    return found


def test_moving_first_is_not_taking_the_lead():
    cars = [((5, 0), (2, 0)), ((6, 2), (2, 0))]
    assert told(STRAIGHT, cars, *[KEEP] * 6) == [None] * 6


def test_a_pass_is_told_once_it_is_clear_and_for_one_round():
    cars = [((5, 0), (2, 0)), ((6, 2), (1, 0))]
    passed = NewLeader(0, passed=1)
    assert told(STRAIGHT, cars, *[KEEP] * 6) == [None, None, None, passed, passed, None]
    assert told(STRAIGHT, cars, *[KEEP] * 6, round=1) == [None] * 6


def test_a_block_needs_a_rival_straight_ahead_and_a_car_that_brakes():
    cars = [((8, 1), (1, 0)), ((6, 1), (3, 0))]
    assert told(STRAIGHT, cars, KEEP, LEFT) == [None, Block(0, blocked=1)]
    assert told(STRAIGHT, cars, KEEP, DOWN) == [None, None]
    assert told(STRAIGHT, cars, RIGHT, LEFT) == [None, None]
    assert told(STRAIGHT, cars, KEEP, LEFT, contact="ghost") == [None, None]


def test_one_safe_pick_is_an_escape_only_with_room_after_it():
    chute = ["S......F", *["........"] * 3, *["###.####"] * 4]
    assert told(chute, [((3, 7), (0, -5))], DOWN, speed_cap=4) == [NarrowEscape(0)]
    assert told(chute, [((3, 7), (0, -5))], DOWN) == [None], "it had a choice"
    assert told([chute[0], *chute[3:]], [((3, 5), (0, -5))], DOWN, speed_cap=4) == [None]


@pytest.mark.parametrize(
    ("last", "expected"), [(RIGHT, PhotoFinish(1, 0, False)), (KEEP, PhotoFinish(0, 1, True))]
)
def test_a_photo_finish_names_who_went_further(last, expected):
    cars = [((38, 0), (2, 0)), ((38, 2), (2, 0))]
    assert told(STRAIGHT, cars, KEEP, last) == [None, expected]


def test_a_straight_has_no_last_bend_and_a_clear_win_no_photo():
    cars = [((30, 0), (2, 0)), ((20, 2), (2, 0))]
    assert told(STRAIGHT, cars, *[KEEP] * 10) == [None] * 10


def test_whole_races_have_few_highlights_and_each_stands_for_its_round():
    track, rules = library()["oval"], Rules(order="rotating", laps=2)
    solution, bends = solve(track, rules), 0
    for seed in range(3):
        end, events = run(track, rules, solution, ["club"] * 4, seed)
        by_round = {}
        for played in (n for n, event in enumerate(events) if event.pick):
            race = rewind(end, events[played:])
            found = highlight(race, events[:played][-24:])
            assert found == highlight(race, events[:played])
            assert by_round.setdefault(race.round, found) == found
            if isinstance(found, LastBend):
                assert race.cars[found.seat].progress.laps >= 1
        found = list(filter(None, by_round.values()))
        assert 0 < len(found) < len(by_round) / 3
        bends += sum(isinstance(it, LastBend) for it in found)
    assert 1 <= bends <= 3
