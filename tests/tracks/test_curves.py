import math

import numpy as np
import pytest

from tracks.editing.curves import Bend, curve, widen
from tracks.track import SMOOTH_SAMPLES

STADIUM = [Bend(30, 10, 6), Bend(10, 10, 6)]


def samples(road):
    return np.asarray(road.image()) > 0


def test_a_loop_runs_clockwise_round_right_hand_bends():
    x, y = curve(STADIUM).points.T
    area = (x * np.roll(y, -1) - np.roll(x, -1) * y).sum() / 2
    assert area == pytest.approx(20 * 12 + math.pi * 36, rel=0.02)


def test_an_open_line_keeps_its_ends_and_goes_left_round_a_negative_radius():
    points, _ = curve([Bend(3, 20, 0), Bend(20, 15, -5), Bend(3, 10, 0)], closed=False)
    assert points[[0, -1]] == pytest.approx(np.array([[3, 20], [3, 10]]))
    assert points[:, 0].max() == pytest.approx(25, abs=0.2)


def test_the_road_narrows_at_an_apex_and_nowhere_else():
    points, widths = curve([Bend(30, 10, 6, 4), Bend(10, 10, 6)], 6)
    assert widths[points[:, 0].argmax()] == pytest.approx(4, abs=0.25)
    assert widths[points[:, 0] < 20] == pytest.approx(6)


def test_overlapping_bends_are_named():
    with pytest.raises(ValueError, match=r"\(10, 10\) and \(18, 10\)"):
        curve([Bend(10, 10, 5), Bend(18, 10, -5)])


@pytest.mark.parametrize("width", [4, 5, 5.2, 5.21, 6.8])
def test_a_straight_has_straight_walls_the_same_way_from_its_centre(width):
    road = widen([(5, 5), (25, 5)], width, (31, 11), closed=False)
    straight = samples(road)[:, 6 * SMOOTH_SAMPLES : 24 * SMOOTH_SAMPLES]
    assert (straight == straight[::-1, :1]).all()
    assert straight[:, 0].sum() == pytest.approx(width * SMOOTH_SAMPLES, abs=1)


def test_only_a_closed_line_joins_its_ends():
    corners = [(4, 4), (20, 4), (20, 20)]
    assert (12, 12) in widen(corners, 4)
    assert (12, 12) not in widen(corners, 4, closed=False)


def test_the_sheet_leaves_a_wall_beyond_the_road():
    road = samples(widen(*curve(STADIUM)))
    assert not road[-SMOOTH_SAMPLES:].any() and not road[:, -SMOOTH_SAMPLES:].any()
    assert road[-3 * SMOOTH_SAMPLES :].any() and road[:, -3 * SMOOTH_SAMPLES :].any()


def test_a_road_that_leaves_the_sheet_is_cut_off():
    road = widen([(-9, 1), (19, 1)], 4, (10, 6), closed=False)
    assert all(((x, y) in road) == (y < 3) for x in range(10) for y in range(6))
