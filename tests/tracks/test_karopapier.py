import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracks.route import route
from tracks.text import read_track
from tracks.track import TrackError


def test_checkpoints_are_renumbered_along_the_shortest_route():
    assert read_track("SOO7OO2OO5OOF").rows == ("S..1..2..3..F",)


def test_the_order_is_the_best_tour_and_not_nearest_first():
    assert read_track("1OOOOSO2OOOOOOOF").rows == ("1....S.2.......F",)


def test_a_number_in_two_places_is_no_shortcut_between_them():
    assert read_track("1OOOOOOO2OOSOOO3OOOOOOOOOOO1OF").rows == ("3.......1..S...2...........3.F",)


def test_lettering_in_the_grass_does_not_count():
    track = read_track("""
        SOOO4OOOOF
        XYZWVLNGTP
        X12X4XSXFX
    """)
    assert track.rows == ("S...1....F", "##########", "##########")


@pytest.mark.parametrize(("top", "direction"), [("OOOFSOOOOO", (1, 0)), ("OOSOFOOOOO", (-1, 0))])
def test_a_finish_right_behind_the_start_is_a_lap_away_from_it(top, direction):
    track = read_track(f"{top}\n{top}\nOOXXXXXXOO\nOOXXXXXXOO\nOOOOOOOOOO")
    assert track.line.direction == direction
    assert track.line.points == ((top.index("F"), 0), (top.index("F"), 1))
    assert len(route(track)) > 18


def test_a_lap_takes_its_checkpoints_in_the_direction_of_driving():
    track = read_track("""
        OFSOO3O2O1
        OXXXXXXXXO
        OOOOOOOOOO
    """)
    assert track.rows[0] == ".>...1.2.3"


def test_a_slanting_finish_still_makes_a_lap_the_right_way_round():
    track = read_track("""
        OOOOOOFSOOOOOO
        OOOOOFSOOOOOOO
        OOOOFSOOOOOOOO
        OOXXXXXXXXXXOO
        OOXXXXXXXXXXOO
        OOOOOOOOOOOOOO
    """)
    way = route(track)
    assert track.line is None
    bottom = [x for x, y in way if y == 5]
    assert bottom == sorted(bottom, reverse=True)
    assert {2, 11} <= set(bottom)


def test_a_finish_in_a_dead_end_behind_the_start_is_not_a_one_move_race():
    track = read_track("""
        XXXXOOOOOOO
        FSOOOXXXXXO
        XXXXOOOOOOO
    """)
    assert max(x for x, _ in route(track)) >= 9


def test_a_short_sprint_stays_a_sprint():
    assert read_track("XSOOFX\nXSOOFX").rows == ("#S..F#", "#S..F#")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("....OO..\n..SOOF..\n........", "Line 1, column 1: This is a Karopapier night map"),
        ("SOOXXX\nXXXOOF", "Line 2, column 6: .* cannot be finished: .* wall's corner"),
        ("SOOOOOOOXF\nXXXXXXXOOO\nXXXXXO1XXX\nXXXXXXXXXX", "Line 3, column 7: .* wall's corner"),
        ("OOFSOOOO\nOXXXXXXO\nXOOOOOOO", "Line 1, column 2: .* wall's corner"),
        # The lap goes over a square that joins the rest only at its corners.
        ("OOFSOOOO\nOXXXXXXO\nOOOXOOOO\nXXXOXXXX", "Line 1, column 2: .* wall's corner"),
        ("SOOXOOF", "Line 1, column 7: .* no road leads"),
        ("XOOOFX", "no start"),
        ("XSOOOX", "no finish"),
        ("XSFX", "no road for a lap"),
    ],
)
def test_maps_that_cannot_be_raced_are_refused_with_the_reason(text, message):
    with pytest.raises(TrackError, match=message):
        read_track(text)


@settings(max_examples=100)
@given(st.lists(st.sampled_from("OOOOOOOOXXXSF127"), min_size=28, max_size=28), st.integers(0, 28))
def test_every_imported_map_can_be_finished(squares, at):
    squares.insert(at, "SF")
    text = "".join(squares)
    try:
        track = read_track("grid:\n" + "\n".join(text[n : n + 6] for n in range(0, 30, 6)))
    except TrackError as error:
        assert "cannot be finished" in str(error) or "no road for a lap" in str(error)
    else:
        assert route(track)
