from functools import partial, reduce

import numpy as np
import pytest

from bot.drivers.solver import solve
from bot.game.rules import Rules
from tests.tracks.circuits import EIGHT_ISLANDS, drawn, laid_out, squares, windings
from tracks.checks.narrows import narrow
from tracks.checks.shortcuts import check
from tracks.checks.survey import Survey, middle_way
from tracks.editing import edit
from tracks.geometry import Road
from tracks.library import library
from tracks.marks import marked
from tracks.route import route
from tracks.text import read_track, write_track
from tracks.track import HILLS, OIL, TrackError, arrows_spot, build_track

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
    was, now = (each.road.image().crop(each.road.image().getbbox()) for each in (track, scaled))
    assert now.size == pytest.approx(was.size, rel=0.03)
    before, after = np.asarray(was) > 0, np.asarray(now.resize(was.size)) > 127
    assert (before != after).sum() < 0.08 * before.sum()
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
    assert (bigger.smooth, bigger.width, bigger.height) == (False, 30, 12)
    assert edit.rescale(bigger, 1 / 1.2).road == BOX.road


@pytest.mark.parametrize(("factor", "reason"), [(10, "2..x.*200x200"), (0.1, "close up")])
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


def usual_width(track):
    survey = Survey(track.road)
    return np.median(survey.narrowest(middle_way(track, survey), 12))


@pytest.mark.parametrize("slug", ["old-town", "sidewinder", "wishbone", "black-gold"])
def test_smaller_and_bigger_change_the_length_and_keep_the_width(slug):
    track = library()[slug]
    smaller, bigger = edit.rescale(track, 0.8), edit.rescale(track, 1.25)
    pars = [solve(each, Rules()).par for each in (smaller, track, bigger)]
    assert pars[0] + 2 <= pars[1] <= pars[2] - 2
    for resized in smaller, bigger:
        assert usual_width(resized) == pytest.approx(usual_width(track), abs=0.35)
        assert len(resized.starts) >= 8 and resized.has_oil == track.has_oil


def test_smaller_pushes_stretches_apart_where_it_would_wear_their_wall_through():
    track = edit.add_oil(edit.add_hill(library()["suzuka"]))
    smaller = edit.rescale(track, 0.8)
    assert smaller.has_oil and smaller.has_hill
    assert solve(smaller, Rules()).par < solve(track, Rules()).par - 4
    assert len(Survey(smaller.road).girths()) == 3 and narrow(smaller) == ()


def test_a_puddle_that_would_fall_between_the_new_squares_is_not_lost_in_silence():
    outcomes = set()
    for x in range(8, 14):
        oily = build_track(marked(BOX.rows, {(x, 9): OIL}))
        try:
            outcomes.add(edit.rescale(oily, 0.8).has_oil)
        except TrackError as refusal:
            outcomes.add(str(refusal)[:36])
    assert outcomes == {True, "That would wipe out some of the oil."}


@pytest.mark.parametrize("slug", ["boomerang", "eight", "old-town", "silverstone", "spa", "suzuka"])
def test_the_arrows_lie_on_the_road_either_way_round(slug):
    for track in library()[slug], edit.reverse(library()[slug]):
        for reach in (1.5, 3, 6):
            spot = np.array(arrows_spot(track, reach))
            corners = spot + 0.8 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
            assert Survey(track.road).on_road(corners).all()
            assert 1 <= track.line.past(spot) <= reach


def test_bigger_lets_a_road_that_is_too_narrow_grow():
    lane = drawn("S..................F " * 2)
    assert edit.rescale(edit.rescale(lane, 1.25), 1.25).height > lane.height


@pytest.mark.parametrize("slug", ["sandwich", "monza"])
def test_resizing_again_and_again_does_not_wear_the_oil_away(slug):
    track = edit.add_oil(library()[slug])
    resized = reduce(edit.rescale, [0.8, 1.25] * 2, track)
    before, after = ("".join(it.rows).count(OIL) for it in (track, resized))
    assert 0.8 * before <= after <= 1.5 * before
