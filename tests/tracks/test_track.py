from fractions import Fraction

import pytest

from tracks.geometry import Road
from tracks.track import MAX_SIDE, TrackError, build_track


def test_beyond_a_short_row_and_the_sheet_is_wall():
    track = build_track(["S..F", "."])
    assert [track.square(p) for p in [(0, 0), (3, 0), (1, 1), (-1, 0), (0, 2)]] == list("SF###")
    assert (1, 1) not in track.road


def test_cars_start_on_the_line_or_up_to_two_clear_squares_behind():
    track = build_track(["...>.", "..#>."])
    assert track.starts == ((3, 0), (3, 1), (2, 0), (1, 0))
    assert track.front_row == ((3, 0), (3, 1))


@pytest.mark.parametrize(
    ("rows", "last"),
    [([".>."], (0, 0)), ([".<."], (2, 0)), ([".", "^", "."], (0, 2)), ([".", "v", "."], (0, 0))],
)
def test_behind_is_against_the_arrow(rows, last):
    track = build_track(rows)
    assert (track.starts[-1], track.line.past(last)) == (last, -1)


def test_the_line_ends_at_the_first_wall():
    line = build_track([".>.", ".#.", "..."]).line
    assert line.crossing((0, 0), (2, 0)) == Fraction(1, 2)
    assert line.crossing((0, 2), (2, 0)) is None


def test_the_line_ends_at_a_curved_wall_between_grid_points():
    road = Road(3, (9, 9), bytes(255 * (y < 4) for y in range(9) for _ in range(9)))
    line = build_track([".>.", "...", "..."], road).line
    assert (line.points, line.ends) == (((1, 0),), (Fraction(-1, 2), Fraction(5, 6)))


def test_checkpoints_go_by_rising_number_and_may_leave_outages():
    assert build_track(["S7272F"]).checkpoints == ({(2, 0), (4, 0)}, {(1, 0), (3, 0)})


def test_the_digest_follows_the_squares_and_walls_but_not_the_name():
    digest = build_track(["S.F"]).digest
    assert build_track(["S.F"], name="Dash").digest == digest
    assert build_track(["S~F"]).digest != digest
    assert build_track(["S.F"], Road(1, (3, 1), bytes([255, 0, 255]))).digest != digest


@pytest.mark.parametrize(
    ("rows", "message", "square"),
    [
        ([], "no grid", None),
        (["SF" + "." * (MAX_SIDE - 1)], "at most 200x200", None),
        (["..."], "no start", None),
        (["S.?F"], "not a square", (2, 0)),
        ([".S."], "no finish", (1, 0)),
        ([".F."], "no start", (1, 0)),
        ([".>F"], "not both", (2, 0)),
        ([".>.", ".<."], "same way", (1, 1)),
        ([".>>"], "one straight run", (2, 0)),
        ([".>.", ".#.", ".>."], "one straight run", (1, 2)),
        ([".>.", "..."], "wall to wall", (1, 1)),
    ],
)
def test_a_bad_grid_is_refused_at_the_square_at_fault(rows, message, square):
    with pytest.raises(TrackError, match=message) as error:
        build_track(rows)
    assert error.value.square == square


@pytest.mark.parametrize(
    ("rows", "road", "message"),
    [
        (["SF"], Road(2, (4, 2), b"\xff" * 8), "does not fit the grid"),
        (["SF"], Road(3, (3, 3), b"\xff" * 9), "does not fit the grid"),
        (["SF"], Road(1, (2, 1), b"\0\xff"), "inside a wall"),
        ([">."], Road(1, (2, 1), b"\0\xff"), "not on the road"),
    ],
)
def test_a_bitmap_must_fit_its_grid(rows, road, message):
    with pytest.raises(TrackError, match=message):
        build_track(rows, road)
