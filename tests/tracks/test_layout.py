import math

import pytest

from tests.tracks.circuits import CENTRES, EIGHT_ISLANDS, drawn, laid_out, windings
from tracks.editing.curves import widen
from tracks.editing.layout import lay_out
from tracks.track import TrackError

# Clockwise round the infield, with a bollard in the top straight and a bay off the bottom one.
BOLLARD = drawn("""
    ..................>...........
    ..................>...........
    ..........##......>...........
    ..................>...........
    ..................>...........
    ....######################....
    ....######################....
    ....######################....
    ....######################....
    ..............................
    ..............................
    ..............................
    ..............................
    ############...###############
""").road
ROUND_IT = [(1.5, 3.5), (27.5, 3.5), (27.5, 10.5), (1.5, 10.5)]


def test_a_plain_loop_gets_a_full_grid_on_a_straight_and_no_checkpoints():
    track = laid_out("oval")
    assert (track.name, track.checkpoints) == ("oval", ())
    assert len(track.starts) >= 8
    assert track.line.direction[1] == 0
    assert windings(track, [(20, 12)]) == [1]


def test_the_line_points_the_way_that_the_centre_runs():
    track = lay_out(laid_out("oval").road, CENTRES["oval"][::-1].tolist())
    assert windings(track, [(20, 12)]) == [-1]


@pytest.mark.parametrize("start", [(20.3, 4.2), (35.6, 12.4), (12.0, 19.0), (4.0, 11.0)])
def test_a_drawn_start_is_snapped_to_the_grid_close_by(start):
    track = lay_out(laid_out("oval").road, CENTRES["oval"].tolist(), start)
    assert min(math.dist(start, point) for point in track.line.points) < 1.5


def test_a_start_drawn_at_a_bollard_moves_to_where_it_spans_the_road():
    line = lay_out(BOLLARD, ROUND_IT, (10.4, 3.6)).line
    assert line.points in [tuple((x, y) for y in range(5)) for x in (9, 12)]


def test_a_start_drawn_on_a_crossing_moves_off_it():
    track = lay_out(laid_out("eight").road, CENTRES["eight"].tolist(), (26, 13))
    assert windings(track, EIGHT_ISLANDS) == [-1, 1]


def test_the_best_lap_of_a_figure_of_eight_takes_both_loops_as_drawn():
    track = laid_out("eight")
    assert len(track.checkpoints) == 5  # and the line is the third on its own loop
    assert windings(track, EIGHT_ISLANDS) == [-1, 1]


def test_nine_checkpoints_are_enough_for_two_crossings():
    assert windings(laid_out("three lobes"), [(11, 14), (39, 14), (67, 14)]) == [1, -1, 1]


def test_a_road_that_is_no_loop_is_refused():
    there = [(4, 4), (30, 4)]
    with pytest.raises(TrackError, match="does not make a loop"):
        lay_out(widen(there, closed=False), [*there, (17, 5)])


def test_a_tangle_is_refused():
    turns = [step * math.tau / 600 for step in range(600)]
    centre = [(34 + 30 * math.cos(3 * t), 34 + 30 * math.sin(4 * t)) for t in turns]
    with pytest.raises(TrackError, match="too often"):
        lay_out(widen(centre, 3), centre)
