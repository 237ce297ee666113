from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tests.tracks.circuits import EIGHT_ISLANDS, drawn, laid_out, windings
from tracks.checks.detours import Detours
from tracks.checks.narrows import narrow
from tracks.checks.shortcuts import check, secure
from tracks.editing import edit
from tracks.geometry import Road
from tracks.library import library
from tracks.marks import marked, remarked
from tracks.route import route
from tracks.track import CHECKPOINTS, TrackError, build_track, line_through

# Each with a point of the island that the best lap should go round, and does not.
SHORTCUTS = {
    "a line that ends at a bollard": (
        (10, 6),
        """
        .........>..........
        .........>..........
        .........#..........
        ....................
        ....................
        ...##############...
        ...##############...
        ...##############...
        ....................
        ....................
        """,
    ),
    "a figure of eight": (
        (13, 9),
        """
        ....>.....##########
        ....>.....##########
        ..######..##########
        ..######..##########
        ..######..##########
        ....................
        ....................
        ########..########..
        ########..########..
        ########..########..
        ########..########..
        ########............
        ########............
        """,
    ),
    "a gap that cuts off a hairpin": (
        (18, 3),
        """
        ....>.....................
        ....>.....................
        ..######..##############..
        ..######..##############..
        ..######..................
        ..######..................
        ..######..################
        ..........################
        ..........################
        """,
    ),
}
FAIR = {
    "a fork": """
        ####..............####
        ####..............####
        ......##########......
        ......##########......
        ..##..............##..
        ..##..............##..
        ..##################..
        ..##################..
        ..........<...........
        ..........<...........
        """,
    "bollards away from the line": """
        ...........>..............
        .#.........>........##....
        ...........>..............
        ...........>..............
        ....##################....
        ....##################....
        ..........................
        ........#.................
        ........................#.
        ..........................
        """,
    "dead ends into the infield": """
        .........>..........
        .........>..........
        ..################..
        ..#.#.#.#.#.#.#.##..
        ..#.#.#.#.#.#.#.##..
        ..#.#.#.#.#.#.#.##..
        ..#.#.#.#.#.#.#.##..
        ..#.#.#.#.#.#.#.##..
        ....................
        """,
    "a link road that a checkpoint closes": """
        ...>.............1......
        ...>.............1......
        ..#########..#########..
        ..#########..#########22
        ..#########..#########..
        .................3......
        .................3......
        """,
    "road that no car can reach": """
        ..................
        .###########.###..
        .#....>....#.###..
        .#.#######.#.###..
        .#.........#.###..
        .###########.###..
        ..................
        """,
    "a sprint": "S..#... ...#..F .......",
}


@pytest.mark.parametrize("case", SHORTCUTS)
def test_a_shortcut_that_the_solver_takes_is_refused_and_then_closed(case):
    island, diagram = SHORTCUTS[case]
    track = drawn(diagram)
    assert windings(track, [island]) == [0]
    with pytest.raises(TrackError, match="shortcut") as refusal:
        check(track)
    assert refusal.value.square in track.road
    assert refusal.value.square not in route(track)

    secured = secure(track)
    check(secured)
    assert (secured.name, secured.author, len(secured.checkpoints)) == ("Drawn", "Ada", 3)
    assert windings(secured, [island]) == [-1 if case == "a figure of eight" else 1]


@pytest.mark.parametrize("case", FAIR)
def test_a_fair_track_is_left_alone(case):
    track = drawn(FAIR[case])
    check(track)
    assert secure(track) is track


def test_the_library_is_fair_and_wide():
    for track in library().values():
        assert secure(track) is track
        assert narrow(track) == ()


def test_a_smooth_figure_of_eight_is_secured_straight_over_its_crossing():
    bare = remarked(laid_out("eight"), {}, without=CHECKPOINTS)
    assert 0 in windings(bare, EIGHT_ISLANDS)
    assert windings(secure(bare), EIGHT_ISLANDS) == [-1, 1]


def test_one_checkpoint_beside_the_crossing_is_not_enough():
    track = drawn(SHORTCUTS["a figure of eight"][1])
    with pytest.raises(TrackError, match="shortcut"):
        check(remarked(track, {(11, 5): "1", (11, 6): "1"}))


def test_a_slit_between_grid_points_is_a_shortcut_too():
    track = laid_out("oval")
    image = track.road.image()
    x, _ = track.road.centre((20, 0))
    ImageDraw.Draw(image).rectangle((x + 4, 60, x + 10, 300), fill=255)
    with pytest.raises(TrackError, match="shortcut"):
        check(build_track(track.rows, Road.from_image(image, track.road.samples)))


def smooth_ring(side, paint):
    """A square ring of road three wide, after `paint` has been at its samples."""
    samples = np.full((side * 15, side * 15), 255, np.uint8)
    samples[45:-45, 45:-45] = 0
    paint(samples)
    rows = marked(["." * side] * side, {(side // 2, y): ">" for y in range(3)})
    return build_track(rows, Road.from_image(Image.fromarray(samples), 15))


def test_a_speck_of_wall_inside_one_square_is_no_shortcut():
    check(smooth_ring(10, lambda samples: samples[17, 17:18].fill(0)))


def test_road_that_is_cut_off_from_the_line_is_not_cut_into_pieces():
    bare = smooth_ring(60, lambda _: None)
    dithered = smooth_ring(60, lambda samples: samples[50:-50:2, 50:-50:2].fill(255))
    assert np.array_equal(*(Detours(track, track.line).pieces for track in (bare, dithered)))
    check(dithered)


def threads(samples):
    samples[40:-50, 50:-50:3] = 255


def pinholes(samples):
    samples[48:-48, 48:-48] = samples[40:50, 100:105] = 255
    samples[50:-50:3, 50:-50:3] = 0


@pytest.mark.parametrize(("paint", "side"), [(threads, 125), (pinholes, 100)])
def test_a_road_in_shreds_is_refused(paint, side):
    with pytest.raises(TrackError, match="too speckled"):
        check(smooth_ring(side, paint))


def test_an_arena_with_only_a_bollard_cannot_be_secured():
    rows = marked(["." * 30] * 12, {(4, 0): ">", (4, 1): ">", (4, 2): "#"})
    with pytest.raises(TrackError, match="small island") as refusal:
        secure(build_track(rows))
    assert refusal.value.square == (4, 0)


def test_a_road_that_does_not_come_back_has_no_lap():
    with pytest.raises(TrackError, match="No lap is possible"):
        check(drawn("...>... ...>..."))


def test_each_narrow_stretch_is_pointed_out_once():
    track = drawn("""
        ......>.........####.........
        ......>......................
        ......>......................
        ...#######################...
        ...#######################...
        ...#######################...
        .............................
        .......#.....................
        .......#.....................
        ##################.##########
        ##################.##########
    """)
    (x, y), pinch = sorted(narrow(track), reverse=True)
    assert 16 <= x <= 19 and y in (1, 2)
    assert pinch == (7, 6)


def test_a_pinch_just_after_a_sprint_starts_is_pointed_out():
    ((x, _),) = narrow(drawn("S...#...........F S...............F S...............F"))
    assert x == 4


def test_corners_and_the_ends_of_a_sprint_are_not_narrow():
    assert narrow(drawn("S....... S....... S....... #####... #####... #####FFF")) == ()


@settings(max_examples=15)
@given(
    walls=st.sets(st.tuples(st.integers(0, 13), st.integers(0, 9)), max_size=25),
    x=st.integers(3, 10),
)
def test_any_circuit_gives_a_track_with_a_way_round_or_a_track_error(walls, x):
    infield = {(column, 4) for column in range(3, 11)}
    rows = marked(["." * 14] * 10, dict.fromkeys((walls | infield) - {(x, 3)}, "#"))
    road = Road(1, (14, 10), bytes(255 * (square == ".") for square in "".join(rows)))
    line = line_through(road, (x, 3), (1, 0))
    track = build_track(marked(rows, dict.fromkeys(line.points, ">")))
    for change in (secure, edit.move_start, edit.add_oil, edit.add_hill):
        with suppress(TrackError):
            assert route(change(track))
    for factor in (1.2, 0.8):
        with suppress(TrackError):
            assert all(point in track.road for point in narrow(track))
            assert route(edit.rescale(track, factor))
