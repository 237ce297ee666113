from functools import partial, reduce

import numpy as np
import pytest

from bot.drivers.solver import solve
from bot.game.rules import Rules
from tests.tracks.circuits import EIGHT_ISLANDS, drawn, laid_out, squares, windings
from tracks import edit
from tracks.checks import check
from tracks.geometry import Road
from tracks.library import library
from tracks.marks import marked
from tracks.route import route
from tracks.survey import Survey
from tracks.text import read_track, write_track
from tracks.track import HILLS, OIL, TrackError, build_track

BOX = drawn("""
    .......>..................
    .......>..................
    .......>..................
    .......>..................
    ....##################....
    ....##################....
    ....##################....
    ..........................
    ..........................
    ..........................
    ..........................
""")
SPRINT = drawn("S.......1.......2......F " * 4)
EDITS = [
    edit.reverse,
    edit.move_start,
    edit.add_oil,
    edit.add_hill,
    partial(edit.rescale, factor=1.2),
    partial(edit.rescale, factor=1 / 1.2),
]


@pytest.mark.parametrize("change", EDITS)
def test_an_edit_is_repeatable_and_gives_a_sound_track_with_the_same_names(change):
    edited = change(BOX)
    assert edited == change(BOX) != BOX
    assert (edited.name, edited.author) == ("Drawn", "Ada")
    assert solve(edited, Rules()).par


@pytest.mark.parametrize("slug", ["wishbone", "eight"])
def test_edits_pile_up_on_a_library_track(slug):
    track = reduce(lambda track, change: change(track), EDITS, library()[slug])
    check(track)
    assert solve(track, Rules()).par
    assert read_track(write_track(track)) == track


def test_reversing_turns_both_loops_of_a_figure_of_eight():
    track = laid_out("eight")
    assert windings(edit.reverse(track), EIGHT_ISLANDS) == [1, -1]
    assert edit.reverse(edit.reverse(track)) == track


def test_reversing_a_sprint_swaps_its_ends():
    assert edit.reverse(SPRINT).rows[0] == "F.......2.......1......S"


def test_moving_the_start_again_and_again_tours_both_loops_and_keeps_the_way():
    track, visited = laid_out("eight"), set()
    for _ in range(5):
        track = edit.move_start(track)
        x, y = np.mean(track.line.points, axis=0)
        visited.add((x < 26, y < 13))
        assert windings(track, EIGHT_ISLANDS) == [-1, 1]
    assert len(visited) == 4


def test_the_start_moves_on_in_the_direction_of_the_race():
    moved = edit.move_start(BOX)
    assert moved.line.direction == (1, 0)
    assert moved.line.points[0][0] > 7
    assert squares(moved, ">") == set(moved.line.points)


def test_a_sprint_has_no_line_to_move():
    with pytest.raises(TrackError, match="sprint"):
        edit.move_start(SPRINT)


def test_the_shape_and_what_lies_on_it_survive_several_presses():
    track = scaled = edit.add_oil(edit.add_hill(laid_out("eight")))
    for factor in [1.2] * 3 + [1 / 1.2] * 4 + [1.2]:
        scaled = edit.rescale(scaled, factor)
    before = np.asarray(track.road.image()) > 0
    after = np.asarray(scaled.road.image().resize(track.road.size)) > 127
    assert (before != after).sum() < 0.01 * before.sum()
    assert scaled.has_oil and scaled.has_hill
    assert windings(scaled, EIGHT_ISLANDS) == [-1, 1]


@pytest.mark.parametrize("factor", [1 / 1.2, 1.2])
def test_checkpoints_still_reach_from_wall_to_wall_at_another_scale(factor):
    track = edit.rescale(laid_out("eight"), factor)
    for area in track.checkpoints:
        image, size = track.road.image(), track.road.samples
        for x, y in area:
            image.paste(0, (x * size, y * size, (x + 1) * size, (y + 1) * size))
        # Walled off, it joins an island to the outside, and leaves one island of the two.
        assert len(Survey(Road.from_image(image, size)).girths()) == 2


def test_a_square_track_stays_square_and_scales_back_to_itself():
    bigger = edit.rescale(BOX, 1.2)
    assert (bigger.smooth, bigger.width, bigger.height) == (False, 31, 13)
    assert edit.rescale(bigger, 1 / 1.2).road == BOX.road


@pytest.mark.parametrize(("factor", "reason"), [(8, "208x88.*200x200"), (0.1, "close up")])
def test_a_scale_that_cannot_work_is_refused(factor, reason):
    with pytest.raises(TrackError, match=reason):
        edit.rescale(BOX, factor)


@pytest.mark.parametrize("track", [BOX, SPRINT], ids=["circuit", "sprint"])
def test_oil_lies_away_from_the_start_with_a_dry_way_past(track):
    oily = edit.add_oil(track)
    puddle = squares(oily, OIL)
    assert len(puddle) >= 4
    assert min(abs(x - sx) + abs(y - sy) for x, y in puddle for sx, sy in track.starts) >= 3
    assert route(build_track(marked(oily.rows, dict.fromkeys(puddle, "#"))))


def test_a_hill_climbs_the_longest_straight_from_wall_to_wall():
    hilly = edit.add_hill(BOX)
    columns = [x for x, _ in squares(hilly, "L")]
    assert len(set(columns)) >= 5
    assert squares(hilly, HILLS) == {
        (x, y) for x in range(min(columns), max(columns) + 1) for y in range(7, 11)
    }


def test_taking_a_hazard_away_gives_the_track_back():
    track = laid_out("oval")
    both = edit.add_oil(edit.add_hill(track))
    assert (both.has_oil, both.has_hill) == (True, True)
    dry = edit.remove_oil(both)
    assert (dry.has_oil, dry.has_hill) == (False, True)
    assert edit.remove_hill(dry) == track


@pytest.mark.parametrize("add", [edit.add_oil, edit.add_hill])
def test_a_hazard_needs_room(add):
    with pytest.raises(TrackError, match="bigger"):
        add(drawn("S....F"))
