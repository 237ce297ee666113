import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from math import dist
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageDraw

from bot.game.race import Car, Race
from bot.game.referee import to_move
from bot.game.rules import Rules
from bot.scenes import (
    analysis_scene,
    board_scene,
    car_scene,
    lobby_scene,
    replay_scene,
    track_scene,
)
from renderers import palette
from renderers.boards import symbols
from renderers.boards.board import draw
from renderers.boards.closeup import BAR, draw_choice
from renderers.boards.layout import arrange
from renderers.boards.replay import draw_replay
from renderers.boards.view import View
from renderers.kit.canvas import Canvas
from renderers.kit.crowd import spread
from renderers.kit.page import HEADER, INNER, WIDTH
from renderers.palette import CAR_COLOURS, INDEX, Livery
from renderers.scene import Fate, Token
from tests.renderers.pictures import NAMES, STRAIGHT, cut, entries, painted, raced, rgb
from tracks.geometry import Road
from tracks.library import library
from tracks.track import build_track

SHAPES = {
    "tiny": ["SF"],
    "tall": ["SSS"] + ["~U1"] * 198 + ["FFF"],
    "wide": ["S" + "." * 198 + "F"],
    "largest": ["S" * 200] + ["D" * 100 + "~" * 100] * 198 + ["F" * 200],
    "scattered starts": ["S" + "." * 60 + "S"] + ["." * 62] * 40 + ["S" + "F" * 61],
}
WHITE_ROAD = [INDEX[palette.PAPER], INDEX[palette.PAPER_RULE]]


@pytest.mark.parametrize("slug", library())
def test_a_board_on_each_library_track_is_small_and_shows_every_car(slug):
    track = library()[slug]
    race, _ = raced(track, track.starts[:8], [])
    scene = board_scene(race, NAMES, [], [0])
    png = draw(scene)
    pixels = rgb(png)
    assert len(png) < 80_000
    assert pixels.shape[0] < 1.08 * WIDTH
    overview = cut(pixels, arrange(scene).overview)
    assert all(painted(overview, colour).sum() > 150 for colour in CAR_COLOURS)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_kind_of_picture_fits_a_track_of_any_shape(shape):
    track = build_track(SHAPES[shape], name="W" * 300)
    start = track.starts[0]
    race, events = raced(track, [start], [(0, -1)], crash="respawn")
    letters = dict(zip(track.starts, ascii_uppercase, strict=False))
    lobby = track_scene(track, caption="W" * 300, start_labels=letters)
    for scene in (
        board_scene(race, NAMES, events, [0]),
        board_scene(race, NAMES, events, []),
        car_scene(race, NAMES, events, 0),
        replace(lobby, tokens=(Token(0, start),)),
        analysis_scene(race, NAMES, events, 0, [start, *track.finish][:2], {start: "+2"}),
    ):
        pixels = rgb(draw(scene))
        assert pixels.shape[0] < 1.08 * WIDTH
        assert painted(cut(pixels, arrange(scene).overview), CAR_COLOURS[0]).sum() > 100


@settings(max_examples=20)
@given(
    st.tuples(st.integers(1, 28), st.integers(0, 7)),
    st.tuples(st.integers(-20, 20), st.integers(-6, 6)),
    st.integers(1, 3),
)
@example((8, 3), (0, 0), 3)
def test_each_close_up_shows_the_referees_verdicts_where_they_land(position, velocity, due):
    cars = tuple(Car(position, velocity) for _ in range(due))
    race = Race(STRAIGHT, Rules(order="open", contact="ghost"), cars)
    scene = board_scene(race, NAMES, [], to_move(race))
    pixels, layout = rgb(draw(scene)), arrange(scene)
    fills = {
        Fate.SAFE: palette.WHITE,
        Fate.CRASH: palette.DANGER,
        Fate.FINISH: palette.GOLD,
        Fate.DOOMED: palette.WARNING,
    }
    assert layout.scale * 0.9 * 400 / WIDTH > 19
    for box, focus in zip(layout.closeups, scene.focus, strict=True):
        panel = cut(pixels, box)[BAR:]
        for fate, fill in fills.items():
            wanted = [it for it in focus.landings if it.fate is fate]
            for landing in wanted:
                x = box.width // 2 + landing.sign[0] * layout.scale
                y = len(panel) // 2 + landing.sign[1] * layout.scale
                mark = panel[max(y - 26, 0) : y + 26, x - 26 : x + 26]
                assert painted(mark, fill).sum() > 150
        fates = {it.fate for it in focus.landings}
        if not fates & {Fate.CRASH, Fate.DOOMED} and not focus.brakes_too_late:
            assert not painted(panel, palette.DANGER).any()


@pytest.mark.parametrize("contact", ["block", "ghost"])
@pytest.mark.parametrize("scale", [56, 64, 80])
def test_rivals_never_cover_an_arrow(contact, scale):
    spots = [(10, 3), (10, 3), (10, 3), (11, 4), (9, 2), (9, 4), (11, 3)]
    cars = (Car((8, 3), (2, 0)), *(Car(spot, shaken=True) for spot in spots))
    scene = board_scene(Race(STRAIGHT, Rules(contact=contact), cars), NAMES, [], [0])
    crowded, alone = (Canvas.blank(500, 400, palette.INK) for _ in range(2))
    for canvas, tokens in (crowded, scene.tokens), (alone, ()):
        view = View.close(canvas, STRAIGHT, scale, (10, 3))
        draw_choice(view, scene.focus[0], tokens)
    ys, xs = np.nonzero(entries(crowded) != entries(alone))
    for landing in scene.focus[0].landings:
        x, y = view.pixel(landing.at)
        assert np.hypot(xs - x, ys - y).min() > 0.3 * scale  # an arrow's reach
    assert all(painted(rgb(crowded.png()), colour).sum() > 150 for colour in CAR_COLOURS)


@pytest.mark.parametrize(("speed", "named"), [(2, False), (3, True), (5, True)])
def test_the_key_names_the_end_of_braking_only_where_it_shows(speed, named):
    long = build_track(["S" + "." * 78 + "F"] * 8)
    scene = car_scene(Race(long, Rules(), (Car((8, 3), (speed, 0)),)), NAMES, [], 0)
    assert scene.focus[0].braking
    assert painted(cut(rgb(draw(scene)), arrange(scene).key), CAR_COLOURS[0]).any() == named


@pytest.mark.parametrize("velocity", [(0, 0), (1, 0)], ids=["at rest", "may not stop"])
def test_a_car_with_no_arrow_to_cover_is_drawn_on_its_own_point(velocity):
    cars = Car((8, 3), velocity), Car((8, 3))
    scene = board_scene(Race(STRAIGHT, Rules(contact="ghost"), cars), NAMES, [], [0])
    view = View.close(Canvas.blank(400, 400, palette.INK), STRAIGHT, 56, (9, 3))
    draw_choice(view, scene.focus[0], scene.tokens)
    x, y = view.pixel((8, 3))
    assert entries(view.canvas)[y, x - 15] == INDEX[CAR_COLOURS[0]]


def test_a_car_wears_its_livery_in_every_picture():
    race, events = raced(STRAIGHT, [(0, 3)], [(1, 0)] * 3)
    worn = {"liveries": [Livery(23, 4)]}
    for picture in (
        draw(board_scene(race, NAMES, events, [0], **worn)),
        draw(car_scene(race, NAMES, events, 0, **worn)),
        draw(analysis_scene(race, NAMES, events, 0, [(0, 0), (1, 0)], {}, **worn)),
        draw(lobby_scene(STRAIGHT, names=["Ann"], **worn)),
        draw(track_scene(STRAIGHT, start_labels={(0, 3): "A"}, parked={(0, 3): Livery(23, 4)})),
        draw_replay(replay_scene(race, NAMES, events, **worn)),
    ):
        assert painted(rgb(picture), CAR_COLOURS[4]).sum() > 300
        assert painted(rgb(picture), CAR_COLOURS[0]).sum() < 20


@pytest.mark.parametrize("due", [4, 8])
def test_with_more_than_three_cars_due_the_track_takes_most_of_the_board(due):
    track = library()["bus-stop"]
    race, _ = raced(track, track.starts[:8], [], order="open")
    scene = board_scene(race, NAMES, [], range(due))
    layout = arrange(scene)
    assert not layout.closeups
    assert layout.overview.width * layout.overview.height > 0.6 * WIDTH * len(rgb(draw(scene)))
    assert {it.seat for it in scene.standings if it.due} == set(range(due))


def test_the_winner_heads_the_result_and_ends_the_replay():
    race, events = raced(STRAIGHT, STRAIGHT.starts[:2], [(0, 0), (1, 0)] * 8)
    gif = Image.open(io.BytesIO(draw_replay(replay_scene(race, NAMES, events))))
    assert not painted(np.asarray(gif.convert("RGB"))[:HEADER], palette.GOLD).any()
    gif.seek(gif.n_frames - 1)
    scene = board_scene(race, NAMES, events, [])
    for band in cut(rgb(draw(scene)), arrange(scene).band), np.asarray(gif.convert("RGB"))[:HEADER]:
        assert painted(band, palette.GOLD).mean() > 0.6
        assert [painted(band, colour).sum() > 500 for colour in CAR_COLOURS[:2]] == [False, True]


def test_a_lobby_gives_the_track_the_whole_width():
    layout = arrange(lobby_scene(library()["oval"]))
    assert (layout.grid, layout.overview.width) == (None, INNER)


def test_drawing_needs_neither_numpy_nor_opencv():
    race, events = raced(library()["camelback"], library()["camelback"].starts[:2], [])
    scenes = board_scene(race, NAMES, events, [0]), replay_scene(race, NAMES, events)
    program = """
import pickle, sys
sys.modules.update(numpy=None, cv2=None)
from renderers.boards import board, replay
from renderers.posters import gallery, lesson, podium, table
scene, race = pickle.load(sys.stdin.buffer)
replay.draw_replay(race)
sys.stdout.buffer.write(board.draw(scene))
"""
    command = [sys.executable, "-c", program]
    drawn = subprocess.run(command, input=pickle.dumps(scenes), capture_output=True, check=True)
    assert drawn.stdout == draw(scenes[0])


def test_fates_differ_in_outline_alone():
    outlines = []
    for fate in Fate:
        canvas = Canvas.blank(64, 64, palette.GRASS)
        symbols.landing(canvas, (32, 32), 50, fate, (1, 0))
        outlines.append(entries(canvas) != INDEX[palette.GRASS])
    assert all((one != other).sum() > 150 for one, other in combinations(outlines, 2))


@pytest.mark.parametrize("slug", ["wishbone", "old-town"])
def test_walls_are_drawn_where_the_referee_has_them(slug):
    """To within one sample of a smooth road, and exactly for a square one."""
    track = library()[slug]
    canvas = Canvas.blank(track.width * 30, track.height * 30, palette.INK)
    View.close(canvas, track, 30, ((track.width - 1) / 2, (track.height - 1) / 2))
    road = np.asarray(track.road.image().resize(canvas.image().size, Image.Resampling.NEAREST)) > 0
    slack = 2 * track.smooth
    nearby = [np.roll(road, (x, y), (0, 1)) for x in (-slack, slack) for y in (-slack, slack)]
    assert not np.isin(entries(canvas)[~np.any([road, *nearby], axis=0)], WHITE_ROAD).any()
    assert not (entries(canvas)[np.all(nearby, axis=0)] == INDEX[palette.GRASS]).any()
    assert np.isin(entries(canvas)[road], WHITE_ROAD).mean() > 0.9


def test_a_wall_one_sample_thick_shows_far_and_near():
    bitmap = Image.new("L", (1500, 75), 255)
    ImageDraw.Draw(bitmap).line((750, 0, 750, 75), 0)
    track = build_track(["S" + "." * 98 + "F"] * 5, Road.from_image(bitmap, 15))
    far, near = Canvas.blank(400, 100, palette.INK), Canvas.blank(400, 100, palette.INK)
    for view in View.whole(far, track), View.close(near, track, 56, (50, 2)):
        x, y = view.pixel((49.53, 2.3))
        assert rgb(view.canvas.png())[y, x - 2 : x + 3].mean(axis=1).min() < 170


def test_only_the_next_checkpoint_is_lit():
    track = build_track(["S..1......2..F"] * 5)
    canvas = Canvas.blank(800, 400, palette.INK)
    view = View.whole(canvas, track)
    view.light(1)
    first, second = (entries(canvas)[view.pixel((x + 0.2, 2.2))[::-1]] for x in (3, 10))
    assert (first, second) == (INDEX[palette.GATE], INDEX[palette.NEXT])


def test_a_pile_of_cars_is_spread_round_the_one_to_move():
    spots = spread([(50, 50)] * 8, 24, pinned=1)
    assert spots[-1] == (50, 50)
    assert min(dist(one, other) for one, other in combinations(spots, 2)) > 20


def test_threads_draw_the_same_pictures():
    scenes = []
    for moves in range(8):
        race, events = raced(STRAIGHT, STRAIGHT.starts[:2], [(1, 0)] * moves)
        scenes.append(board_scene(race, [f"{moves}{n}" for n in NAMES], events, to_move(race)))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw, scenes * 2))
    assert together == [draw(scene) for scene in scenes] * 2
    assert len(set(together)) == 8


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("sight", SIGHTS)
def test_car_colours_stay_apart_for_colour_blind_players(sight):
    linear = (np.array([ImageColor.getrgb(colour) for colour in CAR_COLOURS]) / 255) ** 2.2
    seen = (linear @ np.transpose(SIGHTS[sight])).clip(0, 1) ** (1 / 2.2) * 255
    assert min(dist(one, other) for one, other in combinations(seen, 2)) > 45


def test_the_palette_leaves_its_transparent_entry_free():
    assert len(palette.PALETTE) == 768
    assert palette.PALETTE[3 * palette.CLEAR :] == bytes(3)
    assert all(palette.CLEAR not in palette.ramp(colour, palette.INK) for colour in INDEX)
