from fractions import Fraction

import pytest

from tracks.progress import Progress, advance, at_start
from tracks.track import build_track


def across(row, progress, laps=2):
    """Drive the whole of a one-row track, from left to right, in one move."""
    return advance(build_track([row]), progress, (0, 0), (len(row) - 1, 0), laps)


@pytest.mark.parametrize(
    ("row", "taken"), [("S123#F", 3), ("S2.1.3#F", 1), ("S2.1.2.3#F", 3), ("S1.3.2#F", 2)]
)
def test_one_move_takes_as_many_checkpoints_as_it_touches_in_order(row, taken):
    track = build_track([row])
    assert advance(track, Progress(), (0, 0), (len(row) - 3, 0), 1) == (Progress(0, taken), None)


def test_checkpoints_touched_at_one_moment_all_count_even_by_a_corner():
    track = build_track(["S2", "1F"])
    assert advance(track, Progress(), (0, 0), (1, 1), 1) == (Progress(laps=1), Fraction(1, 2))


def test_the_square_that_a_path_leaves_is_touched_until_it_is_left():
    track = build_track(["21#SF"])
    assert advance(track, Progress(), (0, 0), (1, 0), 1)[0].checkpoints == 2


def test_a_sprint_finishes_at_the_first_touch_after_its_last_checkpoint():
    assert across("SF.1.F", Progress(), laps=1) == (Progress(laps=1), Fraction(9, 10))
    assert across("SF.1..", Progress(), laps=1) == (Progress(checkpoints=1), None)


def test_a_start_behind_the_line_must_first_be_cancelled():
    track = build_track([".>."])
    assert at_start(track, (1, 0)) == Progress()
    assert at_start(track, (0, 0)) == Progress(behind=True)
    assert across(".>.", Progress(behind=True), laps=1) == (Progress(), None)


def test_reaching_the_line_crosses_it_and_leaving_it_forwards_does_not():
    assert across(".>", Progress()) == (Progress(laps=1), None)
    assert across(">.", Progress()) == (Progress(), None)


def test_backing_onto_the_line_does_not_cross_it_but_backing_off_it_does():
    assert across(".<", Progress()) == (Progress(), None)
    assert across("<.", Progress()) == (Progress(behind=True), None)


def test_behind_is_a_flag_and_not_a_count():
    twice, _ = across(".<.", across(".<.", Progress())[0])
    assert across(".>.", twice) == (Progress(), None)


def test_checkpoints_count_while_behind_and_survive_the_cancelling():
    assert across(".1.>.2", Progress(behind=True)) == (Progress(checkpoints=2), None)


def test_a_crossing_with_a_checkpoint_missing_does_nothing():
    assert across(".1.>.2", Progress()) == (Progress(checkpoints=2), None)


def test_checkpoints_start_over_from_the_moment_of_a_lap():
    assert across(".2.>.1", Progress(checkpoints=1)) == (Progress(1, 1), None)
    assert across(".12>..", Progress()) == (Progress(1, 0), None)


def test_a_car_finishes_with_its_last_lap():
    assert across(".>..", Progress(laps=1)) == (Progress(laps=2), Fraction(1, 3))
