import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.refusal import Refusal
from bot.game import play
from bot.game.race import Pick
from bot.game.rules import Rules
from bot.grand_prix.chat.refusals import REFUSALS
from bot.grand_prix.model.fixtures import Fixture, Lineup
from bot.grand_prix.model.heats import MAX_FIELD, grouped, moves_taken, spread, total_moves
from bot.grand_prix.model.scoring import (
    CLASSIC,
    TOP_TEN,
    RaceScoring,
    StageScoring,
    champions,
    draw,
    in_turn,
    is_clinched,
    parted_by_moves,
    parted_by_wins,
    read_points,
    scoring_places,
    standings,
    suggested_points,
)
from tests.support.paddock import dash_in
from tracks.text import read_track


def table(*results, points=CLASSIC):
    return [
        (row.place, row.driver, row.points, row.wins)
        for row in standings(results, RaceScoring(points))
    ]


def raced(*adjustments):
    """Cars side by side, a square from the finish, with a wall behind them."""
    track = read_track("####\n" + "#SF#\n" * len(adjustments) + "####\n")
    race = play.start(track, Rules(), track.starts)
    for seat, adjust in enumerate(adjustments):
        if not race.over:
            race, _ = play.play(race, seat, Pick((adjust, 0)))
    return race


def test_finishers_and_survivors_have_a_place_and_wrecks_have_none():
    assert scoring_places(raced(1, 1, -1)) == [1, 1, None]
    assert scoring_places(raced(-1, -1, 0)) == [None, None, 1]


def test_a_shared_place_gives_each_car_that_places_points():
    assert table({0: 1, 1: 1, 2: 3}) == [(1, 0, 3, 1), (1, 1, 3, 1), (3, 2, 0, 0)]


def test_wins_break_a_tie_on_points():
    results = [{0: 2, 1: 1, 2: 3}, {0: 2, 1: None, 2: 1}, {0: 2, 1: 3, 2: 1}]
    assert table(*results) == [(1, 2, 6, 2), (2, 1, 3, 1), (3, 0, 3, 0)]


def test_drivers_level_on_points_and_wins_share_the_title():
    assert champions(standings([{0: 1, 1: 2, 2: 3}, {}, {0: 2, 1: 1}], RaceScoring(CLASSIC))) == [
        0,
        1,
    ]


def test_void_races_make_no_champion():
    assert champions(standings([{}, {}, {}], RaceScoring(CLASSIC))) == []


def test_the_hosts_table_reaches_further_down():
    assert table({0: 3, 1: 4}, points=(10, 6, 3)) == [(1, 0, 3, 0), (2, 1, 0, 0)]


@given(st.sets(st.integers(0, 30), min_size=1, max_size=8), st.integers(-1, 30))
def test_everyone_leads_once_in_as_many_races_as_there_are_drivers(drivers, led):
    leaders = []
    for _ in drivers:
        order = in_turn(drivers, after=led)
        assert sorted(order) == sorted(drivers)
        leaders.append(led := order[0])
    assert sorted(leaders) == sorted(drivers)


def test_the_rotation_carries_on_past_a_driver_who_has_gone():
    assert in_turn([0, 2, 3], after=1) == [2, 3, 0]


def test_a_draw_repeats_a_track_only_when_the_rest_are_used():
    tracks = {key: key.upper() for key in "abcde"}
    orders = [draw(tracks, {"a", "d"}, str(seed)) for seed in range(20)]
    assert all(sorted(order[3:]) == ["A", "D"] for order in orders)
    assert {order[0] for order in orders} == {"B", "C", "E"}


def test_a_big_field_is_offered_a_longer_table():
    assert [len(suggested_points(field)) for field in (2, 4, 5, 6, 8)] == [2, 2, 5, 5, 8]


@pytest.mark.parametrize("typed", ["10 6 3", "10-6-3-0", " 10, 6,3 ", "10 – 6 – 3", "１０ ６ ３"])
def test_a_table_is_read_as_people_type_it(typed):
    assert read_points(typed) == (10, 6, 3)


@pytest.mark.parametrize("typed", ["", "lots", "1 3", "0", "-3", "100", "2.5 1", "²", "1 " * 9])
def test_a_table_that_makes_no_sense_is_refused_with_an_example(typed):
    with pytest.raises(Refusal) as refused:
        read_points(typed)
    assert "10 6 3 1" in REFUSALS[refused.value.reason].english


def stage_table(field):
    return StageScoring(10).table_for({0: field})[:field]


@pytest.mark.parametrize("field", [1, 3, 30, 49, 50, 1000])
def test_every_finisher_of_a_stage_scores_and_a_small_field_loses_nothing(field):
    points = stage_table(field)
    assert len(points) == field and points[-1] >= 1 and list(points) == sorted(points)[::-1]
    assert points[:10] == TOP_TEN[:field]
    if field < 50:
        assert points == stage_table(49)[:field] and len(set(points)) == field


def test_a_missed_stage_is_the_first_to_be_dropped():
    first, second = standings([{0: 1}, {0: 3, 1: 1}, {0: 2, 1: 1}], StageScoring(3))
    assert (first.driver, first.points, first.dropped) == (1, 200, [0])
    assert (second.points, second.dropped, second.wins) == (185, [1], 0)


@pytest.mark.parametrize(("races_left", "clinched"), [(1, True), (2, False)])
def test_a_title_is_clinched_once_nobody_can_draw_level(races_left, clinched):
    two_wins = standings([{0: 1, 1: None}] * 2, RaceScoring(CLASSIC))
    assert is_clinched(two_wins, races_left, 3) == clinched


@pytest.mark.parametrize("field", range(1, MAX_FIELD + 1))
def test_more_than_eight_are_split_into_even_heats_of_four_to_six(field):
    for heats in spread(range(field)), grouped(range(field)):
        lengths = [len(heat) for heat in heats]
        assert sorted(driver for heat in heats for driver in heat) == list(range(field))
        if field <= 8:
            assert lengths == [field]
        else:
            assert 4 <= min(lengths) <= max(lengths) <= min(min(lengths) + 1, 6)


def test_the_first_race_spreads_the_best_and_later_ones_bring_them_together():
    assert spread(range(9)) == [[0, 3, 4, 7, 8], [1, 2, 5, 6]]
    assert grouped(range(9)) == [[0, 1, 2, 3, 4], [5, 6, 7, 8]]


def test_only_a_car_that_finished_has_its_moves_counted():
    assert moves_taken(dash_in(3, 6)[0]) == [3, None]
    assert moves_taken(raced(1, -1, 1)) == [1, None, 1]
    assert moves_taken(raced(-1, -1, 0)) == [None] * 3  # it outlasted the others


def test_a_tie_break_is_named_only_for_those_whom_it_parts():
    results = [{0: 1, 1: 2, 2: 3}, {3: 1, 4: 2, 1: 2}, {5: 2, 6: 3}]
    rows = standings(results, RaceScoring((2, 1)), moves_of=[9, 8, 5, 7, 6, 4, 5].__getitem__)
    assert parted_by_wins(rows) == {0, 1, 3} and parted_by_moves(rows) == {0, 3, 4, 5}


@given(st.integers(1, 100))
def test_it_never_pays_to_crash_out_or_stay_away(moves):
    heat = Lineup([0, 1], places=[1, None], moves=[moves, None])
    fixtures = [Fixture("", "", 20, [heat])]
    finished, out, absent = (total_moves(fixtures, driver) for driver in range(3))
    assert finished == min(moves, 40) and out == absent == 40
